import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { stripVTControlCharacters } from 'node:util'
import { expect, onTestFinished, vi } from 'vitest'
import { CLI } from './processes'

export const KEYS = { up: '\x1b[A', left: '\x1b[D', interrupt: '\x03', end: '\x04' }

/** Node cannot open a pseudo-terminal, and Python's standard library can, on Linux and macOS alike. */
const RELAY = 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))'

/** Runs `sibyl` on a pseudo-terminal of 20 lines by 100 columns. */
export function atTerminal(home: string, ...args: string[]) {
  const shell = ['sh', '-c', 'stty rows 20 cols 100; exec "$@"', 'sh']
  const child = spawn('python3', ['-c', RELAY, ...shell, process.execPath, CLI, ...args], {
    env: { ...process.env, SIBYL_HOME: home, TERM: 'xterm' },
  })
  onTestFinished(() => void child.kill('SIGKILL'))
  let unread = ''
  child.stdout.setEncoding('utf8').on('data', (text: string) => (unread += text))
  const plain = () => stripVTControlCharacters(unread).replaceAll('\r', '')
  return {
    status: once(child, 'close').then(([status]) => status),
    /** Sends the keys, waits for what is printed from then on to match, and gives that. */
    async type(keys: string, awaited: string | RegExp) {
      if (keys !== '') unread = ''
      child.stdin.write(keys)
      await vi.waitFor(() => expect(plain()).toMatch(awaited), { timeout: 60_000, interval: 10 })
      return plain()
    },
  }
}
