import { globSync, readFileSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { describe, test } from 'vitest'
import { runCase } from './run-case'

const files: string[] = process.env.SIBYL_CASES
  ? JSON.parse(process.env.SIBYL_CASES)
  : globSync('*.cqltest', { cwd: import.meta.dirname }).map((name) => resolve(import.meta.dirname, name))

for (const file of files.sort()) {
  describe(basename(file), () => {
    const text = readFileSync(file, 'utf8')
    test('plainly', () => runCase(text))
    test('reopened between statements', () => runCase(text, { reopen: true }))
  })
}
