import { afterEach, expect, test, vi } from 'vitest'
import { KeyLayout, Memtable } from '../../src-engine/storage'
import { numbers, openInKeyspace, repeat, run } from './open-table'

afterEach(() => void vi.restoreAllMocks())

test.each(['', 'FLUSH;'])('trimming a queue does not read the rows that are deleted already: %s', async (flush) => {
  const db = await openInKeyspace()
  await run(
    db,
    `CREATE TABLE t (k int, c int, v int, PRIMARY KEY (k, c));
     CREATE MATERIALIZED VIEW u AS SELECT * FROM t WHERE k IS NOT NULL AND c IS NOT NULL AND v IS NOT NULL
     PRIMARY KEY (v, k, c);`,
  )
  await run(db, repeat(2000, (c) => `INSERT INTO t (k, c, v) VALUES (1, ${c}, 7);`) + flush)
  const trim = (below: number) => db.execute('DELETE FROM t WHERE k = 1 AND c < ?', [below])
  await trim(1990)
  await trim(1991)
  await run(db, `INSERT INTO t (k, c, v) VALUES (1, 5, 8); ${flush}`)

  // Every read of a row asks the memtable.
  const reads = vi.spyOn(Memtable.prototype, 'get')
  await trim(1992)
  expect(reads.mock.calls.length).toBeLessThan(20)
  expect(await numbers(db, 'SELECT count(*) FROM u')).toEqual([8])
})

test.each([
  ['set<int>', 'c', (i: number) => `{${i}}`, 'c CONTAINS 500'],
  ['list<int>', 'c', (i: number) => `[${i}]`, 'c CONTAINS 500'],
  ['map<int, int>', 'ENTRIES(c)', (i: number) => `{${i}: 1}`, 'c[500] = 1'],
])('adding to a %s derives index rows for the new element only', async (type, target, one, where) => {
  const db = await openInKeyspace()
  await run(db, `CREATE TABLE t (k int PRIMARY KEY, c ${type}); CREATE INDEX ON t (${target});`)
  const add = (i: number) => `UPDATE t SET c = c + ${one(i)} WHERE k = 1;`
  await run(db, repeat(500, add) + 'FLUSH;')
  const keys = vi.spyOn(KeyLayout.prototype, 'key')
  await run(db, add(500))
  expect(keys.mock.calls.length).toBeLessThan(10)
  expect(await numbers(db, `SELECT k FROM t WHERE ${where}`)).toEqual([1])
})
