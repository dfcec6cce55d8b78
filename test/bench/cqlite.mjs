import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { ROOT } from '../../scripts/set-up.mjs'

export const CQLITE_VERSION = '0.17.0'
const WINDOWS = process.platform === 'win32'
const VENV = join(ROOT, '.toolchain', 'cqlite')
const PYTHON = join(VENV, WINDOWS ? 'Scripts/python.exe' : 'bin/python')
const SCAN_MILLISECONDS = 600_000

/** Gives the program's `stdout`, or the `failure` in a line. */
function attempt(program, args, timeout) {
  const { status, signal, stdout, stderr, error } = spawnSync(program, args, { encoding: 'utf8', timeout })
  if (status === 0) return { stdout }
  if (error?.code === 'ETIMEDOUT') return { failure: `it had not finished after ${timeout / 60_000} minutes` }
  return { failure: error?.message ?? (stderr.trim().split('\n').at(-1) || `it ended with ${signal ?? status}`) }
}

/** Gives why it failed, if it did. */
function install() {
  const isThere = `import cqlite, sys; sys.exit(cqlite.__version__ != '${CQLITE_VERSION}')`
  if (!attempt(PYTHON, ['-c', isThere]).failure) return undefined
  console.error('CQLite goes from PyPI into .toolchain/cqlite.')
  const pip = ['-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', '--only-binary', ':all:']
  return (
    attempt(WINDOWS ? 'python' : 'python3', ['-m', 'venv', '--clear', VENV]).failure ??
    attempt(PYTHON, [...pip, `cqlite-py==${CQLITE_VERSION}`]).failure
  )
}

/** Gives the `seconds` of a scan with its `rows` and the sum of their `scores`, or the `failure` as a clause. */
export function scanWithCqlite(data, schema) {
  const refusal = install()
  if (refusal) return { failure: `could not be installed: ${refusal}` }
  const { stdout, failure } = attempt(
    PYTHON,
    [join(import.meta.dirname, 'cqlite-scan.py'), data, schema],
    SCAN_MILLISECONDS,
  )
  return failure ? { failure: `could not read the files: ${failure}` } : JSON.parse(stdout.trim().split('\n').at(-1))
}
