import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { askSibyl } from '../cassandra/pair'
import { cassandraAnswers } from '../support/cassandra-files'
import { fixture, importer, REPLICAS, schemaFile } from './importer'

const disguise = vi.hoisted(() => ({ partitioner: undefined as string | undefined }))
vi.mock('../../src-engine/cassandra-files/open-sstable', async (original) => {
  const { openSSTable } = await original<typeof import('../../src-engine/cassandra-files/open-sstable')>()
  return {
    openSSTable(...args: Parameters<typeof openSSTable>) {
      const sstable = openSSTable(...args)
      return {
        ...sstable,
        header: { ...sstable.header, partitioner: disguise.partitioner ?? sstable.header.partitioner },
      }
    },
  }
})

/** With so little memory every row is too large: merges are of two sources, and the output is many SSTables. */
const MEMORIES = { ample: {}, scant: { loadChunkBytes: 256 } }
const [FIRST, SECOND] = ['first', 'second'].map((node) => fixture(`replicas/${node}`))
const only = (...names: string[]) => ({ tables: names.map((name) => ({ keyspace: 'Odd', name })) })

describe.each(Object.entries(MEMORIES))('with %s memory', (memory, settings) => {
  test.each(memory === 'ample' ? ['four', 'nb', 'oa', 'da', 'books', 'node'] : ['oa'])(
    "%s gives Cassandra's answers, write times and TTLs",
    async (set) => {
      const { now, queries } = cassandraAnswers(set)
      const { db, load, values } = await importer({ now, settings })
      for (const { into, name, rows } of await load(fixture(set)))
        expect(await values(`SELECT count(*) FROM ${into}.${name}`)).toEqual([[BigInt(rows)]])
      for (const { cql, rows } of queries) expect((await askSibyl(db, cql)).rows, cql).toEqual(rows)
    },
  )

  test('another partitioner, COMPACT STORAGE, ranges and dropped columns give its answers', async () => {
    const { load, json } = await importer({ settings })
    const outcomes = await load(FIRST)
    for (const [table, rows] of Object.entries(REPLICAS.tables)) {
      expect(await json(`"Odd".${table}`), table).toEqual([...rows].sort())
      if (table !== 'by_age') expect(outcomes.find(({ name }) => table.includes(name))?.rows).toBe(rows.length)
    }
  })

  test("counters merge by shard: a node's own versions replace each other, and two nodes' add up", async () => {
    const { load, values } = await importer({ settings })
    await load([FIRST, SECOND], only('hits'))
    expect(await values('SELECT c, n, total FROM "Odd".hits')).toEqual([[1, 107n, 11n]])
  })
})

test('partitions that come out of order are sorted after all', async () => {
  const { load, json } = await importer()
  disguise.partitioner = 'Murmur3Partitioner'
  await load(FIRST, only('events')).finally(() => (disguise.partitioner = undefined))
  expect(await json('"Odd".events')).toEqual([...REPLICAS.tables.events].sort())
})

test('a snapshot has the statements of its compact tables in comments, and that of a view in its own folder', async () => {
  const { load, json } = await importer()
  const snapshots = ['flat-', 'bare-', 'People-', 'by_age-'].map((name) =>
    join(fixture(`replicas/first/Odd/${name}`), 'snapshots'),
  )
  const outcomes = await load(snapshots)
  expect(outcomes[0]).toMatchObject({ name: 'People', indexes: ['by_tag', 'by_name'], views: ['by_age'] })
  for (const table of ['flat', 'bare', '"People"', 'by_age'])
    expect(await json(`"Odd".${table}`)).toEqual([...REPLICAS.tables[table]].sort())
})

test('expired rows are counted, and the others expire when they would have', async () => {
  const { load, values, sleep } = await importer({ now: cassandraAnswers('nb').now })
  expect(await load(fixture('nb'))).toMatchObject([{ expiredRows: 1 }])
  const expiring = "SELECT ttl(a_int) FROM ks.kinds WHERE p = 'timed' AND q = 1 AND c = 2"
  const [[left]] = await values(expiring)
  sleep(Number(left) - 1)
  expect(await values(expiring)).toEqual([[1]])
  sleep(1)
  expect(await values(expiring)).toEqual([])
})

test('a list goes on at both ends, a counter from its total, and importing the same files again adds nothing', async () => {
  const { db, load, values } = await importer({ now: REPLICAS.now + 1000 })
  await load(FIRST, only('events', 'hits'))
  await db.execute('UPDATE "Odd".events SET steps = [-1] + steps WHERE k = 0 AND c = 0')
  await db.execute('UPDATE "Odd".events SET steps = steps + [4] WHERE k = 0 AND c = 0')
  await db.execute('UPDATE "Odd".hits SET n = n + 1 WHERE k = 1 AND c = 1')
  await load(FIRST, only('events'))
  expect(await values('SELECT steps FROM "Odd".events WHERE k = 0 AND c = 0')).toEqual([[[-1, 0, 1, 2, 3, 4]]])
  expect(await values('SELECT n FROM "Odd".hits')).toEqual([[8n]])
})

test('a table that has counters takes no more, until it is truncated', async () => {
  const { db, run, load, values } = await importer()
  await load(FIRST, only('hits'))
  const { tables } = await run([FIRST, SECOND], only('hits', 'notes'))
  expect(tables).toMatchObject([
    { state: 'failed', causes: [expect.stringContaining('has counters already')] },
    { state: 'loaded' },
  ])
  await db.execute('TRUNCATE "Odd".hits')
  await load([FIRST, SECOND], only('hits'))
  expect(await values('SELECT n FROM "Odd".hits')).toEqual([[107n]])
})

describe('nodes that are imported one after another', () => {
  const NOTES = 'CREATE TABLE "Odd".notes (k int, c int, v text, PRIMARY KEY (k, c)) WITH gc_grace_seconds = '
  const MERGED = ['{"k": 4, "c": 1, "v": null}', '{"k": 6, "c": 1, "v": "stale"}']
  const notes = (grace: number) => ({ ...only('notes'), schemaFile: schemaFile(NOTES + grace) })

  test('no compaction in the background lets a deleted or expired row return, however late', async () => {
    const first = await importer()
    await first.load(FIRST, notes(0))
    await first.db.close()
    const { db, load, json } = await importer({ now: REPLICAS.now + 1e10 }, first.directory)
    for (let flush = 0; flush < 4; flush++) {
      await db.execute('DELETE FROM "Odd".notes WHERE k = 99')
      await db.execute('FLUSH')
    }
    await vi.waitFor(async () => expect(await db.ask('backgroundWork', null)).toEqual([]))
    expect(db.executor.store.tables[0].sstables.length).toBeLessThan(4)
    await load(SECOND, notes(0))
    expect(await json('"Odd".notes')).toEqual(MERGED)
  })

  test('COMPACT purges only once gc_grace_seconds have passed since the last import', async () => {
    const { db, load, json, sleep } = await importer({ now: REPLICAS.now + 1e10 })
    const storedRows = () => db.executor.store.tables[0].sstables.reduce((sum, { rowCount }) => sum + rowCount, 0)
    await load(FIRST, notes(100))
    sleep(99)
    await db.execute('COMPACT')
    await load(SECOND, notes(100))
    expect(await json('"Odd".notes')).toEqual(MERGED)
    sleep(99)
    await db.execute('COMPACT')
    expect(storedRows()).toBe(6)
    sleep(1)
    await db.execute('COMPACT')
    expect(storedRows()).toBe(2)
  })

  test("the second node's tombstones reach the first one's index and view", async () => {
    const { load, values } = await importer()
    const view =
      'SELECT * FROM "Odd".notes WHERE v IS NOT NULL AND k IS NOT NULL AND c IS NOT NULL PRIMARY KEY (v, k, c)'
    await load(SECOND, {
      ...only('notes'),
      schemaFile: schemaFile(`${NOTES}9; CREATE MATERIALIZED VIEW "Odd".by_v AS ${view}`),
    })
    const [{ indexes }] = await load(FIRST, {
      ...only('notes'),
      schemaFile: schemaFile(`${NOTES}9; CREATE INDEX ON "Odd".notes (v)`),
    })
    expect(indexes).toEqual(['notes_v_idx'])
    for (const table of ['notes', 'by_v'])
      expect(await values(`SELECT k FROM "Odd".${table} WHERE v = 'stale'`)).toEqual([[6]])
  })
})
