import { existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { copyOf, fixture, within } from '../import-sstables/importer'
import { scratchFolder } from '../support/scratch'
import { sibyl } from './processes'

test('a dry run makes nothing, and a failed table leaves the others and the status 1', () => {
  const [directory, node] = [join(scratchFolder(), 'data'), copyOf('node')]
  const dry = sibyl('import-sstables', directory, node, '--dry-run', '--tables', 'orders', '--into', 'mine')
  expect(dry).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^shop\.orders: 2 SSTables \(oa\), \d+ B, 2 indexes, 1 view\n/),
  })
  expect(dry.stdout).toMatch(/^CREATE KEYSPACE mine [^]*CREATE TABLE mine\.orders [^]*USING 'sai';\n$/)
  expect(existsSync(directory)).toBe(false)

  rmSync(join(within(node, 'data/shop/visits-'), 'oa-1-big-Statistics.db'))
  const { status, stderr } = sibyl('import-sstables', directory, node, fixture('books'))
  expect(status).toBe(1)
  expect(stderr).toContain('26 rows imported into library.books; 1 tombstone kept\n')
  expect(stderr).toMatch(
    /Error: shop\.visits was not imported: .*oa-1-big-Statistics\.db is missing.*\n1 of 4 tables failed: shop\.visits\.\n$/,
  )
})

test('nothing is written among the files of Cassandra, and a command that is given them names the one to use', () => {
  const source = copyOf('books')
  const before = readdirSync(source)
  expect(sibyl('import-sstables', join(source, 'data'), source)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('lies within'),
  })
  expect(sibyl('cql', source, '-e', 'DESCRIBE KEYSPACES')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('sibyl import-sstables'),
  })
  expect(readdirSync(source)).toEqual(before)
})

test("no directory is made in a snapshot's table or behind a link, and the folders that are merged are listed", () => {
  const node = copyOf('node')
  const [orders, links] = [within(node, 'data/shop/orders-'), scratchFolder()]
  symlinkSync(orders, join(links, 'orders'), 'junction')
  for (const path of [join(orders, 'snapshots', 'early'), links])
    expect(sibyl('import-sstables', join(orders, 'data'), path).stderr).toContain('lies within')
  expect(existsSync(join(orders, 'data'))).toBe(false)

  const copy = copyOf('books')
  const { stderr } = sibyl('import-sstables', join(scratchFolder(), 'data'), copy, fixture('books'))
  expect(stderr).toContain(`\n  Merged from ${copy}\n  Merged from ${fixture('books')}\n`)
})
