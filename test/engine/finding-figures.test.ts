import { expect, test } from 'vitest'
import type { Database } from '../../src-engine/query'
import { SASI, scratchFolder } from '../support/scratch'
import { TestDatabase } from '../support/test-database'
import { findingIds, load } from './explained'
import { openInKeyspace, repeat, run } from './open-table'

// Findings and the model of a cluster on data that is updated, deleted, expired or uneven.

const TABLE = 'CREATE TABLE t (k int, c int, st text, n int, PRIMARY KEY (k, c));'

async function tableOf(count: number, line: (i: number) => unknown[], setUp = '') {
  const db = await openInKeyspace()
  await db.execute(TABLE)
  await load(db, 't (k, c, st, n)', count, line)
  await run(db, setUp)
  return db
}

const explain = (db: Database, rest: string) => db.explain(`SELECT k, c FROM t ${rest}`)

test('a row that two sources hold counts once', async () => {
  const db = await tableOf(1000, (i) => [i, 0, i % 10 ? 'done' : 'open', 0], "CREATE INDEX ON t (st) USING 'sai'")
  await run(
    db,
    repeat(1000, (i) => `UPDATE t SET n = 1 WHERE k = ${i} AND c = 0;`),
  )
  for (const upkeep of ['', 'FLUSH']) {
    await run(db, upkeep)
    expect((await explain(db, "WHERE st = 'done'")).findings).toMatchObject([
      { id: 'low-selectivity', evidence: expect.stringContaining('about 900 of 1,000 rows') },
    ])
    const [scan] = (await explain(db, 'WHERE n = 1 ALLOW FILTERING')).findings
    expect(scan.evidence).toContain('about 1,000 rows on 9 nodes, and keeps 100% of them')
  }
})

test('the rows that outlive a range delete are counted', async () => {
  const db = await tableOf(20_000, (i) => [1, i, '', i % 10], 'DELETE FROM t WHERE k = 1 AND c < 19900; FLUSH')
  const { findings } = await explain(db, 'WHERE n = 1 ALLOW FILTERING')
  expect(findings.find(({ id }) => id === 'full-scan')?.evidence).toContain('about 100 rows on 9 nodes, and keeps 10%')
})

test('SASI reads the partitions that match, at their own sizes', async () => {
  const line = (i: number) => (i < 1000 ? [i + 1, 0, 'a', 1000] : [0, i, 'a', i % 100])
  const db = await tableOf(21_000, line, `CREATE CUSTOM INDEX ON t (n) USING ${SASI}`)
  expect((await explain(db, 'WHERE n = 5')).cluster).toMatchObject({ rowsRead: 20_000, partitionsRead: 1 })
  expect((await explain(db, 'WHERE n = 1000')).cluster).toMatchObject({ rowsRead: 1000, partitionsRead: 1000 })
})

test('a clustering range across partitions discards nothing, and gains nothing from an index', async () => {
  const db = await tableOf(5000, (i) => [i % 50, Math.floor(i / 50), 'a', 0])
  const [finding] = (await explain(db, 'WHERE c >= 90 ALLOW FILTERING')).findings
  expect(finding.evidence).toContain('in each of about 50 partitions, and reads about 500 rows')
  expect(finding.fixes.flatMap(({ statements }) => statements)).toEqual([])
})

test('under a limit, an index that matches most rows is advice, whose fix reads no more', async () => {
  const db = await tableOf(5000, (i) => [i % 50, i, 'a', i], "CREATE INDEX ON t (st) USING 'sai'")
  const plans = [
    await explain(db, "WHERE st = 'a' LIMIT 10"),
    await explain(db, "WHERE st = 'a' PER PARTITION LIMIT 1"),
  ]
  await run(db, plans[0].findings[0].fixes[0].statements.join(';'))
  for (const { findings, cluster } of plans) {
    expect(findings).toMatchObject([{ id: 'low-selectivity', severity: 'advice' }])
    expect((await db.explain(findings[0].fixes[0].query ?? '')).cluster.rowsRead).toBe(cluster.rowsRead)
  }
})

test.each(["USING 'sai'", ''])('deleted and expired rows behind an index %s are tombstones', async (using) => {
  const database = await TestDatabase.create(scratchFolder())
  const { db } = database
  await run(db, `${TABLE} CREATE INDEX ON t (st) ${using};`)
  await run(
    db,
    repeat(
      1200,
      (i) =>
        `INSERT INTO t (k, c, st) VALUES (${i}, 0, 'expired') USING TTL 5; INSERT INTO t (k, c, st) VALUES (${i}, 1, 'deleted');`,
    ),
  )
  await run(db, `FLUSH; ${repeat(1200, (i) => `DELETE FROM t WHERE k = ${i} AND c = 1;`)}`)
  database.sleep(10)
  for (const rest of ["WHERE st = 'expired'", "WHERE st = 'deleted'", 'LIMIT 10'])
    expect(findingIds(await explain(db, rest)), rest).toContain('many-tombstones')
  expect(findingIds(await explain(db, "WHERE st = 'other'"))).toEqual([])
  await db.close()
})

test("a queue's tombstones lie in the way only from the end that has them", async () => {
  const db = await tableOf(
    1600,
    (i) => [1, i, 'a', 0],
    repeat(1500, (i) => `DELETE FROM t WHERE k = 1 AND c = ${i};`),
  )
  expect(findingIds(await explain(db, 'WHERE k = 1 LIMIT 10'))).toEqual(['many-tombstones'])
  expect(findingIds(await explain(db, 'WHERE k = 1 ORDER BY c DESC LIMIT 10'))).toEqual([])
})

test.each([
  "st = 'us'",
  "st = 'us' AND n = 3 ALLOW FILTERING",
  'price = 1.5 ALLOW FILTERING',
  'n = 3 ALLOW FILTERING',
  'n = 3 LIMIT 5 ALLOW FILTERING',
  'n = 3 PER PARTITION LIMIT 1 ALLOW FILTERING',
])('no fix that changes the schema changes the rows of %s', async (where) => {
  const open = async () => {
    const db = await openInKeyspace()
    await db.execute('CREATE TABLE t (k int, c int, st text, n int, price decimal, PRIMARY KEY (k, c))')
    await load(db, 't (k, c, st, n, price)', 700, (i) => [i % 7, i, i % 9 ? 'US' : 'FR', i % 10, `${i % 10}.50`])
    await db.execute("CREATE INDEX ON t (st) USING 'sai' WITH OPTIONS = {'case_sensitive': 'false'}")
    return db
  }
  const cql = `SELECT k, c FROM t WHERE ${where}`
  const rowsOf = async (db: Database, query: string) =>
    (await db.execute(query)).rows.map((row) => JSON.stringify(row)).sort()
  const original = await open()
  const expected = await rowsOf(original, cql)
  const fixes = (await original.explain(cql)).findings.flatMap((finding) => finding.fixes)
  expect([expected.length, fixes.length]).not.toContain(0)
  for (const { title, statements, query = cql } of fixes.filter((fix) => fix.statements.length > 0)) {
    const db = await open()
    await run(db, statements.join(';'))
    expect(await rowsOf(db, query), title).toEqual(expected)
  }
})

test('a copy with most of the table in one partition ranks last, with a warning', async () => {
  const db = await tableOf(1000, (i) => [i, 0, i % 10 ? 'done' : 'open', 0])
  const trials = (await db.tryAlternatives("SELECT k FROM t WHERE st = 'open'")).filter(({ rank }) => rank)
  expect(trials.slice(-2).map(({ alternative }) => alternative.warning)).toEqual(
    Array(2).fill(expect.stringContaining('90% of the table')),
  )
})

test('a bucketed table follows a bound that moves with the clock', async () => {
  const database = await TestDatabase.create(scratchFolder())
  const { db } = database
  await db.execute('CREATE TABLE t (id int PRIMARY KEY, expiry timestamp)')
  await load(db, 't (id, expiry)', 2000, (i) => [i, Date.UTC(2030, 0, 1) + 1000 * (i - 200)])
  const cql = 'SELECT id FROM t WHERE expiry < currentTimestamp() ALLOW FILTERING'
  const { query } = await db.applyAlternative(cql, 'table')
  database.sleep(1000)
  expect((await db.execute(query)).rows).toHaveLength(1201)
  await db.close()
})
