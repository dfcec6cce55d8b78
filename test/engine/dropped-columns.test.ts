import { truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { splitScript } from '../../src-engine/cql'
import { openDatabase } from '../../src-engine/query'
import { scratchFolder } from '../support/scratch'
import { filesIn, openInKeyspace, run } from './open-table'

// Cassandra's answers for these columns are in test/cases/found-differences.cqltest.

const TABLE = 'CREATE TABLE t (k int PRIMARY KEY, v int, w int);'
const again = (using = '') => `ALTER TABLE t DROP v ${using}; ALTER TABLE t ADD v int;`

test('an ignored write has a warning, and the time of the drop outlasts a restart', async () => {
  const directory = join(scratchFolder(), 'data')
  const first = await openDatabase(directory)
  await run(
    first,
    `CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};
    USE ks; ${TABLE} ${again('USING TIMESTAMP 5500')}`,
  )
  await first.close()

  const db = await openDatabase(directory)
  try {
    const insert = async (k, time) =>
      (await db.execute('INSERT INTO ks.t (k, v, w) VALUES (?, 1, 1) USING TIMESTAMP ?', [k, time])).warnings
    expect(await insert(1, 5500n)).toEqual([expect.stringMatching(/^Column v was not written.* 5500 /)])
    expect(await insert(2, 5501n)).toEqual([])
    expect((await db.execute('DELETE v FROM ks.t USING TIMESTAMP 5 WHERE k = 2')).warnings).toEqual([])
    expect((await db.execute('SELECT v, w FROM ks.t')).rows).toEqual([
      { v: null, w: 1 },
      { v: 1, w: 1 },
    ])
    expect((await db.execute('SELECT dropped_time FROM system_schema.dropped_columns')).rows).toEqual([
      { dropped_time: new Date(5) },
    ])
    const { rows } = await db.execute('DESCRIBE TABLE ks.t WITH INTERNALS')
    expect(rows[0].create_statement).toContain('ALTER TABLE ks.t DROP v USING TIMESTAMP 5500;')
  } finally {
    await db.close()
  }
})

test("a clock that is set back costs no write, the server's or a client's", async () => {
  const hour = 3_600_000
  let now = Date.UTC(2030, 0, 1) + hour
  const db = await openInKeyspace(scratchFolder(), { clock: { now: () => now } })
  await run(db, `${TABLE} ${again()}`)
  now -= hour
  const insert = 'INSERT INTO t (k, v) VALUES (1, 1)'
  expect((await db.ask('check', { keyspace: 'ks', statements: splitScript(insert) })).problems).toEqual([])
  await db.execute(insert)
  expect((await db.execute('SELECT v FROM t')).rows).toEqual([{ v: 1 }])

  await run(db, `${again()} INSERT INTO t (k, v) VALUES (1, 2) USING TIMESTAMP ${(now + 1) * 1000};`)
  expect((await db.execute('SELECT v FROM t')).rows).toEqual([{ v: 2 }])
})

test('a table with a damaged SSTable can drop a column', async () => {
  const directory = scratchFolder()
  const first = await openInKeyspace(directory)
  await run(first, `${TABLE} INSERT INTO t (k, v) VALUES (1, 1); FLUSH;`)
  await first.close()
  truncateSync(filesIn(first, 'sstables', '.data')[0], 20)
  const db = await openInKeyspace(directory)
  await expect(db.execute('SELECT * FROM t')).rejects.toMatchObject({ code: 'corrupt' })
  await run(db, 'ALTER TABLE t DROP v; TRUNCATE t;')
  expect((await db.execute('SELECT * FROM t')).columns.map(({ name }) => name)).toEqual(['k', 'w'])
})

test.each(['', 'FLUSH;'])('a drop has a note only where Cassandra may keep values %s', async (flush) => {
  const db = await openInKeyspace()
  const drop = async (insert, using) => {
    await run(db, `DROP TABLE IF EXISTS t; ${TABLE} INSERT INTO t (k, v) VALUES (1, 1) ${insert}; ${flush}`)
    return (await db.execute(`ALTER TABLE t DROP v ${using}`)).warnings
  }
  const note = [expect.stringMatching(/^Portability: Sibyl drops all values of v/)]
  expect(await drop('', '')).toEqual([])
  expect(await drop('USING TIMESTAMP 12', 'USING TIMESTAMP 12')).toEqual([])
  expect(await drop('USING TIMESTAMP 13', 'USING TIMESTAMP 12')).toEqual(note)
  expect(await drop('USING TIMESTAMP 9223372036854775807', '')).toEqual(note)
})

test.each([
  ['rows.csv', '1,2,3\n', '1,3\n'],
  ['rows.jsonl', '{"k": 1, "v": 2, "w": 3}\n', '{"k": 1, "w": 3}\n'],
])('%s loads into a column that was added again, unless its drop lies in the future', async (name, all, others) => {
  const db = await openInKeyspace()
  const path = join(scratchFolder(), name)
  writeFileSync(path, all)
  await run(db, `${TABLE} ${again()} COPY t (k, v, w) FROM '${path}';`)
  expect((await db.execute('SELECT * FROM t')).rows).toEqual([{ k: 1, v: 2, w: 3 }])

  await run(db, `TRUNCATE t; ${again('USING TIMESTAMP 9223372036854775807')}`)
  await expect(db.execute(`COPY t (k, v, w) FROM '${path}'`)).rejects.toThrow('Column v would take no value')
  writeFileSync(path, others)
  await db.execute(`COPY t (k, w) FROM '${path}'`)
  expect((await db.execute('SELECT * FROM t')).rows).toEqual([{ k: 1, v: null, w: 3 }])
  expect(
    (await db.execute('SELECT toUnixTimestamp(dropped_time) AS at FROM system_schema.dropped_columns')).rows,
  ).toEqual([{ at: 9223372036854775n }])
})
