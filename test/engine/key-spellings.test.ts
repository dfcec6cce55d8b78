import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { viewFilter, type Database } from '../../src-engine/query'
import { nodeFileSystem } from '../../src-engine/storage'
import { checkDirectory } from '../../src-engine/store/recovery'
import { Random } from '../support/random.mjs'
import { scratchFolder } from '../support/scratch'
import { openInKeyspace, run } from './open-table'

const lines = async (db: Database, cql: string) =>
  (await run(db, cql))[0].rows.map((row) => Object.values(row).map(String).join(' '))

const view = (name: string, key: string) =>
  `CREATE MATERIALIZED VIEW ${name} AS SELECT * FROM t
   WHERE ${key
     .match(/\w+/g)
     .map((column) => `${column} IS NOT NULL`)
     .join(' AND ')} PRIMARY KEY (${key});`

const findingsOf = async ({ directory }: Database) =>
  (await checkDirectory({ files: nodeFileSystem, clock: Date, viewFilter, tick: () => undefined }, directory)).findings

test('a clustering value keeps its first spelling in a memtable', async () => {
  const db = await openInKeyspace()
  await run(db, 'CREATE TABLE t (k int, c decimal, w text, PRIMARY KEY (k, c))')
  await run(db, "INSERT INTO t (k, c, w) VALUES (1, 1.0, 'a'); INSERT INTO t (k, c, w) VALUES (1, 1.00, 'b');")
  expect(await lines(db, 'SELECT c, w FROM t')).toEqual(['1.0 b'])
})

test.each([
  ['decimal', '1.0', '1.00'],
  ['varint', '1', 'blobAsVarint(0x0001)'],
  ['boolean', 'true', 'blobAsBoolean(0x02)'],
  ['double', 'NaN', 'blobAsDouble(0x7ff8000000000001)'],
  ['frozen<list<decimal>>', '[1.0]', '[1.00]'],
  ['tuple<int, int>', '(1)', '(1, null)'],
])('two partitions with equal keys of %s are two rows of a view', async (type, one, other) => {
  const db = await openInKeyspace()
  await run(
    db,
    `CREATE TABLE t (k ${type} PRIMARY KEY, v int, w text); ${view('early', 'v, k')}
     INSERT INTO t (k, v, w) VALUES (${one}, 7, 'a'); INSERT INTO t (k, v, w) VALUES (${other}, 7, 'b');
     ${view('late', 'v, k')}`,
  )
  const found = () =>
    Promise.all(
      ['early', 'late'].map(async (name) =>
        (await lines(db, `SELECT w FROM ${name} WHERE v = 7 AND k = ${one}`)).sort(),
      ),
    )
  expect(await found()).toEqual([
    ['a', 'b'],
    ['a', 'b'],
  ])
  await db.execute(`DELETE FROM t WHERE k = ${other}`)
  expect(await found()).toEqual([['a'], ['a']])
  expect(await findingsOf(db)).toEqual([])
})

test('a backdated write in another spelling leaves one row in a view', async () => {
  const db = await openInKeyspace()
  await run(
    db,
    `CREATE TABLE t (k int, c decimal, v int, w int, PRIMARY KEY (k, c)); ${view('by_c', 'c, k')}
     DELETE v FROM t USING TIMESTAMP 4 WHERE k = 1 AND c = 1.0; FLUSH;
     INSERT INTO t (k, c, v) VALUES (1, 1.00, 1) USING TIMESTAMP 3; FLUSH;
     UPDATE t USING TIMESTAMP 4 SET w = 2 WHERE k = 1 AND c = 1.0;`,
  )
  expect(await lines(db, 'SELECT v, w FROM by_c')).toEqual(['null 2'])
})

test.each(['', 'FLUSH;'])(
  'an update in another spelling leaves the row where it is in a view, after %j',
  async (flush) => {
    const db = await openInKeyspace()
    await run(
      db,
      `CREATE TABLE t (k int, c decimal, w text, PRIMARY KEY (k, c)); ${view('by_c', 'c, k')}
     INSERT INTO t (k, c, w) VALUES (1, 1.50, 'a'); ${flush} UPDATE t SET w = 'b' WHERE k = 1 AND c = 1.5;`,
    )
    for (const from of ['t', 'by_c WHERE c = 1.50'])
      expect(await lines(db, `SELECT c, w FROM ${from}`)).toEqual(['1.50 b'])
  },
)

test('a conditional batch keeps the first spelling too', async () => {
  const db = await openInKeyspace()
  await db.execute('CREATE TABLE t (k int, c decimal, w text, PRIMARY KEY (k, c))')
  await db.execute(`BEGIN BATCH INSERT INTO t (k, c) VALUES (1, 1.0) IF NOT EXISTS;
    UPDATE t SET w = 'b' WHERE k = 1 AND c = 1.00; APPLY BATCH`)
  expect(await lines(db, 'SELECT c, w FROM t')).toEqual(['1.0 b'])
})

test('the spelling of a write to a dropped column moves no row of a view', async () => {
  const db = await openInKeyspace()
  await run(
    db,
    `CREATE TABLE t (k int, c decimal, x int, PRIMARY KEY (k, c));
     INSERT INTO t (k, c) VALUES (1, 1.0); FLUSH; UPDATE t SET x = 1 WHERE k = 1 AND c = 1.00; FLUSH;
     ALTER TABLE t DROP x; ${view('by_c', 'c, k')}`,
  )
  expect([await lines(db, 'SELECT c FROM by_c'), await findingsOf(db)]).toEqual([['1.0'], []])
  await run(db, 'COMPACT t; DELETE FROM t WHERE k = 1')
  expect(await lines(db, 'SELECT c FROM by_c')).toEqual([])
})

test("the facts of a view's row are its own, beside one with an equal key", async () => {
  const db = await openInKeyspace()
  await run(
    db,
    `CREATE TABLE t (k decimal PRIMARY KEY, v int, w int); ${view('by_v', 'v, k')}
     INSERT INTO t (k, v, w) VALUES (1.0, 7, 1); INSERT INTO t (k, v, w) VALUES (1.00, 7, 2);`,
  )
  const factsOf = (k: string) => db.ask('rowFacts', { keyspace: 'ks', table: 'by_v', key: ['00000007', k] })
  expect([await factsOf('000000010a'), await factsOf('0000000264')]).toMatchObject([
    [{ value: '00000001' }],
    [{ value: '00000002' }],
  ])
})

const VIEWS = { by_c: 'c, k', by_v: 'v, c, k', by_n: 'n, k, c', by_pair: '(c, k), v' }

test.each([1, 2, 3, 4, 5, 6])('views follow keys in any spelling, with the seed %i', async (seed) => {
  const random = new Random(seed)
  const [directory, csv] = [scratchFolder(), join(scratchFolder(), 'rows.csv')]
  let db = await openInKeyspace(directory)
  await db.execute('CREATE TABLE t (k decimal, c decimal, v decimal, n int, s set<int>, PRIMARY KEY (k, c))')
  const number = () => random.pick(['1', '1.0', '1.00', '2', '2.0'])
  const key = () => `k = ${random.pick(['1', '1.0'])} AND c = ${number()}`
  const using = () => (random.chance(0.5) ? `USING TIMESTAMP ${random.integer(1, 9)}` : '')
  const write = () =>
    random.pick([
      `INSERT INTO t (k, c, v, n) VALUES (${random.pick(['1', '1.0'])}, ${number()}, ${number()}, 1) ${using()};`,
      `UPDATE t ${using()} SET v = ${number()} WHERE ${key()};`,
      `UPDATE t ${using()} SET n = 1, s = s + {${random.integer(1, 2)}} WHERE ${key()};`,
      `DELETE ${random.pick(['', 'v', 's'])} FROM t ${using()} WHERE ${key()};`,
      `DELETE FROM t ${using()} WHERE k = 1 AND c <= ${number()};`,
    ])
  const made: string[] = []
  for (let step = 0; step < 120; step++) {
    const [name] = Object.keys(VIEWS).filter((one) => !made.includes(one))
    if (name && random.chance(0.08)) await run(db, view(made[made.push(name) - 1], VIEWS[name]))
    writeFileSync(csv, `1,${number()},${number()}\n`)
    const others = [
      'FLUSH',
      'FLUSH',
      'COMPACT',
      `COPY t (k, c, v) FROM '${csv}'`,
      `BEGIN BATCH ${write()} ${write()} APPLY BATCH`,
    ]
    await run(db, random.chance(0.65) ? write() : random.pick(others))
    if (random.chance(0.04)) db = await db.close().then(() => openInKeyspace(directory))

    for (const one of made) {
      const columns = VIEWS[one].match(/\w+/g)
      const read = async (table: string) =>
        (await db.execute(`SELECT k, c, v, n, s FROM ${table}`)).rows
          .filter((row) => columns.every((column) => row[column] !== null))
          .map(({ k, c, v, n, s }) => `${k} ${Number(c)} ${v} ${n} ${s && [...(s as Set<number>)]}`)
          .sort()
      expect([step, one, await read(one)]).toEqual([step, one, await read('t')])
    }
  }
  expect(made.length).toBeGreaterThan(1)
  expect(await findingsOf(db)).toEqual([])
})
