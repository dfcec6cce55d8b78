import { execFileSync } from 'node:child_process'
import { appendFileSync, cpSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { withCompactTables } from '../../src-engine/query/import-sstables/statement-text'
import { scratchFolder } from '../support/scratch'
import { importer } from './importer'

const NAMES = ['manifest.json', 'nb_txn_flush_1.log', 'schema.cql']

/** The preview of a snapshot, as JSON, after a change to one of its files. */
async function previewAfter(name: string, change: (path: string) => void) {
  const folder = join(scratchFolder(), 'books')
  cpSync('src-engine/cassandra-files/testdata/books', folder, { recursive: true })
  change(join(folder, name))
  return JSON.stringify(await (await importer()).preview(folder))
}

test.skipIf(process.platform === 'win32').each(NAMES)('a pipe at %s is refused, and not waited for', async (name) => {
  const plan = await previewAfter(name, (path) => {
    rmSync(path, { force: true })
    execFileSync('mkfifo', [path])
  })
  expect(plan).toMatch(new RegExp(`${name}[^"]* is not an ordinary file`))
})

test.each(NAMES)('an oversized %s is refused unread', async (name) => {
  const plan = await previewAfter(name, (path) => {
    writeFileSync(path, '')
    truncateSync(path, 32 * 2 ** 20 + 1)
  })
  expect(plan).toMatch(new RegExp(`${name}[^"]* may have at most 32 MiB`))
})

test('a statement of a schema has the usual limit on tokens', async () => {
  const plan = await previewAfter('schema.cql', (path) => appendFileSync(path, ','.repeat(1_000_001)))
  expect(plan).toContain('at most 1,000,000 tokens')
})

test('comments that only resemble that of a compact table stay, however often they repeat its words', () => {
  const start = '/* Warning: Table t legacy API'
  for (const script of [`${start}${' legacy API'.repeat(100_000)} */`, start + ' CREATE TABLE'.repeat(100_000)])
    expect(withCompactTables(script) === script).toBe(true)
})
