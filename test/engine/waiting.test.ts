import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../support/scratch'
import { openWithHeldJobs } from './held-jobs'
import { numbers, repeat, run } from './open-table'

const VIEW = 'CREATE MATERIALIZED VIEW u AS SELECT * FROM t WHERE k IS NOT NULL AND v IS NOT NULL PRIMARY KEY (v, k)'
const TABLES = `
  CREATE TABLE t (k int PRIMARY KEY, v int, s set<int>);
  CREATE TABLE other (k int PRIMARY KEY, v int);
  CREATE TABLE n (k int PRIMARY KEY, n counter);
  INSERT INTO t (k, v) VALUES (0, 0);`

function copy() {
  const path = join(scratchFolder(), 'rows.csv')
  writeFileSync(path, '100,7\n')
  return `COPY t (k, v) FROM '${path}'`
}

test.each(['the gate', 'room'])('time does not run out for writes that wait for %s', async (obstacle) => {
  const { db, hold, sleep } = await openWithHeldJobs({ memtableBytes: 20_000 })
  await run(db, `${TABLES} CREATE INDEX ON t (v); INSERT INTO t (k, v) VALUES (1, 1) USING TTL 2;`)
  const job = hold(obstacle === 'room' ? 'flush' : 'derive')
  const filling = repeat(100, (k) => `INSERT INTO other (k, v) VALUES (${k}, 0);`)
  const cause = run(db, obstacle === 'room' ? filling : copy())
  await job.reached
  const writes = [
    db.execute('UPDATE t USING TTL 100 SET v = 1 WHERE k = 1 IF v = 1'),
    db.execute('INSERT INTO t (k, v) VALUES (2, 2) IF NOT EXISTS USING TTL 2'),
    db.execute('INSERT INTO t (k, v, s) VALUES (3, 3, {3}) USING TTL 2'),
  ]
  await db.execute('SELECT k FROM t')
  sleep(5)
  job.release()
  const [renewal] = await Promise.all([...writes, cause])
  expect(renewal).toMatchObject({ rows: [{ '[applied]': false }] })
  expect((await db.execute('SELECT k, ttl(v) AS left, s FROM t WHERE k IN (1, 2, 3)')).rows).toEqual([
    { k: 2, left: 2, s: null },
    { k: 3, left: 2, s: new Set([3]) },
  ])
  sleep(2)
  expect(await numbers(db, 'SELECT k FROM t WHERE k IN (2, 3)')).toEqual([])
})

test('a TRUNCATE that waits for a build holds up no counter', async () => {
  const { db, hold } = await openWithHeldJobs()
  await run(db, TABLES)
  const job = hold('derive')
  const build = db.execute('CREATE INDEX ON t (v)')
  await job.reached
  const truncate = db.execute('TRUNCATE n')
  await db.execute('UPDATE n SET n = n + 1 WHERE k = 1')
  expect(await numbers(db, 'SELECT n FROM n')).toEqual([1])
  job.release()
  await Promise.all([build, truncate])
  expect(await numbers(db, 'SELECT n FROM n')).toEqual([])
})

test.each(['COPY', 'CREATE INDEX ON t (v)', VIEW])('%s holds up only the writes to its own table', async (cql) => {
  const { db, hold } = await openWithHeldJobs()
  await run(db, TABLES + (cql === 'COPY' ? 'CREATE INDEX ON t (v);' : ''))
  let job = hold('derive')
  const statement = db.execute(cql === 'COPY' ? copy() : cql)
  await job.reached
  if (cql !== 'COPY') {
    await db.execute('INSERT INTO t (k, v) VALUES (100, 7)')
    job.release()
    job = hold('derive')
    await job.reached
  }

  const held = [
    db.execute('UPDATE t SET v = 8 WHERE k = 100 IF v = 7'),
    db.execute('BEGIN BATCH INSERT INTO other (k) VALUES (9) INSERT INTO t (k, v) VALUES (9, 8) APPLY BATCH'),
  ]
  await run(
    db,
    `INSERT INTO other (k) VALUES (1); INSERT INTO other (k) VALUES (2) IF NOT EXISTS;
     UPDATE n SET n = n + 1 WHERE k = 1;`,
  )
  expect(await numbers(db, 'SELECT k FROM other')).toEqual([1, 2])
  job.release()
  await Promise.all([statement, ...held])
  expect(await numbers(db, `SELECT k FROM ${cql === VIEW ? 'u' : 't'} WHERE v = 8`)).toEqual([9, 100])
})

test('while COPY derives rows, other tables are flushed, and the index can be dropped', async () => {
  const { db, hold } = await openWithHeldJobs()
  await run(db, `${TABLES} CREATE INDEX i ON t (v); ${VIEW};`)
  const job = hold('derive')
  const load = db.execute(copy())
  await job.reached
  await run(db, 'INSERT INTO other (k) VALUES (1); FLUSH other; DROP INDEX i;')
  job.release()
  await load
  expect(await numbers(db, 'SELECT k FROM u WHERE v = 7')).toEqual([100])
})

test.each(['FLUSH t', 'FLUSH'])('%s passes over an index and a view that are dropped meanwhile', async (cql) => {
  const { db, hold } = await openWithHeldJobs()
  await run(db, `${TABLES} CREATE INDEX i ON t (v); ${VIEW}; INSERT INTO t (k, v) VALUES (1, 1);`)
  const job = hold('flush')
  const flush = db.execute(cql)
  await job.reached
  await run(db, 'DROP INDEX i; DROP MATERIALIZED VIEW u;')
  job.release()
  await expect(flush).resolves.toMatchObject({ warnings: [] })
})
