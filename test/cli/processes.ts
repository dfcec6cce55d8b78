import { spawn, spawnSync } from 'node:child_process'
import { resolve } from 'node:path'
import { onTestFinished } from 'vitest'

export const ROOT = resolve(import.meta.dirname, '../..')
export const CLI = resolve(ROOT, 'out/main/cli.js')

export function node(args: string[], input: string | Buffer = '') {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: ROOT,
    input,
    encoding: 'utf8',
    maxBuffer: Infinity,
  })
  return { status, stdout, stderr }
}

export function sibyl(...args: string[]) {
  return node([CLI, ...args])
}

/** A process that does not outlive the test. It runs in the checkout, where the package can import itself by name. */
export function startNode(args: string[]) {
  const child = spawn(process.execPath, args, { cwd: ROOT })
  onTestFinished(() => void child.kill('SIGKILL'))
  return child
}
