import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { Random } from '../support/random.mjs'
import { scratchFolder } from '../support/scratch'
import { TestDatabase } from '../support/test-database'
import { openWithHeldJobs } from './held-jobs'
import { numbers, openInKeyspace, repeat, run } from './open-table'

const COLUMNS = 'k int, c int, v int, w text, x int, m map<int, text>'
const VIEWS = {
  by_v: 'SELECT * FROM t WHERE k IS NOT NULL AND c IS NOT NULL AND v IS NOT NULL PRIMARY KEY (v, k, c)',
  by_c: 'SELECT k, c, w FROM t WHERE k IS NOT NULL AND c > 0 PRIMARY KEY (c, k)',
}
const TARGETS = { v: 'v', c: 'c', s: 's', vals: 'm', keys: 'KEYS(m)', entries: 'ENTRIES(m)' }

function write(random: Random, table: string) {
  const n = () => random.integer(0, 3)
  const orNull = (value: unknown) => (random.chance(0.15) ? 'null' : value)
  const time = random.chance(0.5) ? `TIMESTAMP ${random.integer(1, 9)}` : ''
  const ttl = random.chance(0.3) ? `TTL ${random.integer(1, 6)}` : ''
  const using = (...parts: string[]) => (parts.some(Boolean) ? `USING ${parts.filter(Boolean).join(' AND ')}` : '')
  const row = `k = ${n()} AND c = ${n()}`
  const cell = random.pick([
    `v = ${orNull(n())}`,
    `w = ${orNull(`'${n()}'`)}`,
    `x = ${orNull(n())}`,
    `m[${n()}] = ${orNull(`'${n()}'`)}`,
  ])
  return random.weighted(
    [
      4,
      () =>
        `INSERT INTO ${table} (k, c, v, w, m) VALUES (${n()}, ${n()}, ${n()}, '${n()}', {${n()}: '${n()}'}) ${using(time, ttl)};`,
    ],
    [6, () => `UPDATE ${table} ${using(time, ttl)} SET ${cell} WHERE ${row};`],
    [
      1,
      () =>
        `UPDATE ${table} ${using(time, ttl)} SET ${table === 't' ? `${cell} WHERE ${row}` : `s = ${orNull(n())} WHERE k = ${n()}`};`,
    ],
    [
      1.5,
      () =>
        `DELETE FROM ${table} ${using(time)} WHERE ${random.pick([row, `k = ${n()} AND c >= ${n()}`, `k = ${n()}`])};`,
    ],
  )
}

test.each([1, 2, 3, 4])('views, legacy indexes and SAI agree with their tables (seed %i)', async (seed) => {
  const random = new Random(seed)
  const database = await TestDatabase.create(
    scratchFolder(),
    seed % 2 ? { loadChunkBytes: 100, memtableBytes: 20_000 } : {},
  )
  const rows = async (cql: string, pageSize = 1000) =>
    (await Array.fromAsync(database.db.cursor(cql, [], { pageSize }))).flatMap((page) => page.rows)
  const sorted = (list: { k?: unknown; c?: unknown }[]) =>
    list.toSorted((a, b) => `${a.k}${a.c}`.localeCompare(`${b.k}${b.c}`))
  const csv = join(scratchFolder(), 'rows.csv')
  const additions = [
    ...Object.entries(VIEWS).map(([name, query]) => `CREATE MATERIALIZED VIEW ${name} AS ${query};`),
    ...Object.entries(TARGETS).map(
      ([name, target]) => `CREATE INDEX ${name}_2i ON legacy (${target}); CREATE INDEX ON sai (${target}) USING 'sai';`,
    ),
  ]
  await run(database.db, `CREATE TABLE t (${COLUMNS}, PRIMARY KEY (k, c));`)
  for (const name of ['plain', 'legacy', 'sai'])
    await run(database.db, `CREATE TABLE ${name} (${COLUMNS}, s int STATIC, PRIMARY KEY (k, c));`)
  const everywhere = (script: string) =>
    ['plain', 'legacy', 'sai'].map((name) => script.replaceAll('plain', name)).join('')
  const has = (name: string) => database.db.schema.keyspaces[0].tables.some((table) => table.name === name)
  let found = 0

  for (let step = 0; step < 70; step++) {
    await run(
      database.db,
      repeat(random.integer(1, 4), () => write(random, 't') + everywhere(write(random, 'plain'))),
    )
    writeFileSync(
      csv,
      repeat(12, () => [0, 0, 0].map(() => random.integer(0, 3)).join(',')),
    )
    const copy = (table: string) => `COPY ${table} (k, c, v) FROM '${csv}';`
    if (step % 4 === 3 && additions.length > 0)
      await run(database.db, additions.splice(random.integer(0, additions.length - 1), 1)[0])
    await random.weighted(
      [3, () => database.sleep(1)],
      [2, () => run(database.db, random.pick(['FLUSH;', 'FLUSH; COMPACT;', 'FLUSH t;']))],
      [0.7, () => run(database.db, copy('t') + everywhere(copy('plain')))],
      [0.7, () => database.reopen()],
      [0.3, () => run(database.db, 'TRUNCATE t;' + everywhere('TRUNCATE plain;'))],
      [0.5, () => additions.length === 0 && run(database.db, `REBUILD INDEX ${random.pick(Object.keys(TARGETS))}_2i;`)],
      [3, () => undefined],
    )

    const facts = 'k, c, w, writetime(w), ttl(w)'
    const base = await rows(`SELECT ${facts}, v, x, m FROM t`)
    if (has('by_v'))
      expect(sorted(await rows(`SELECT ${facts}, v, x, m FROM by_v`))).toEqual(
        sorted(base.filter(({ v }) => v !== null)),
      )
    if (has('by_c'))
      expect(sorted(await rows(`SELECT ${facts} FROM by_c`))).toEqual(
        sorted(await rows(`SELECT ${facts} FROM t WHERE c > 0 ALLOW FILTERING`)),
      )
    const n = () => random.integer(0, 3)
    const conditions = [
      `v = ${n()}`,
      `c = ${n()}`,
      `s = ${n()}`,
      `m CONTAINS '${n()}'`,
      `m CONTAINS KEY ${n()}`,
      `m[${n()}] = '${n()}'`,
      `k = ${n()}`,
    ]
    for (const where of [...conditions, ...conditions.map(() => random.sample(conditions, 2).join(' AND '))]) {
      const query = (table: string) =>
        rows(`SELECT * FROM ${table} WHERE ${where} ALLOW FILTERING`, random.pick([1, 1000]))
      const expected = await query('plain')
      expect([await query('legacy'), await query('sai')], where).toEqual([expected, expected])
      found += expected.length
    }
  }
  expect(found).toBeGreaterThan(300)
  await database.db.close()
})

test.each([
  ['CREATE INDEX ON t (v)', 'SELECT k FROM t WHERE v = -1'],
  [
    'CREATE MATERIALIZED VIEW u AS SELECT * FROM t WHERE k IS NOT NULL AND v IS NOT NULL PRIMARY KEY (v, k)',
    'SELECT k FROM u WHERE v = -1',
  ],
])('%s takes in the writes that come while it runs', async (create, query) => {
  const db = await openInKeyspace()
  await run(
    db,
    'CREATE TABLE t (k int PRIMARY KEY, v int);' + repeat(300, (k) => `INSERT INTO t (k, v) VALUES (${k}, -1);`),
  )
  let building = true
  const build = db.execute(create).finally(() => (building = false))
  let moved = 0
  for (; building; moved++) await db.execute('UPDATE t SET v = 0 WHERE k = ?', [moved])
  await build
  expect(moved).toBeGreaterThan(1)
  expect(await numbers(db, query)).toEqual(Array.from({ length: 300 - moved }, (_, i) => moved + i))
})

test.each(['', "USING 'sai'"])(
  'CREATE INDEX %s lets a selective query read few rows, and gives no stale ones',
  async (using) => {
    const db = await openInKeyspace()
    await run(db, `CREATE TABLE t (k int PRIMARY KEY, v int); CREATE INDEX ON t (v) ${using};`)
    await run(db, repeat(2000, (k) => `INSERT INTO t (k, v) VALUES (${k}, ${k % 100});`) + 'FLUSH;')
    await run(db, repeat(10, (i) => `INSERT INTO t (k, v) VALUES (${i * 100}, 1);`) + 'FLUSH; COMPACT;')
    const { rows, work } = await db.execute('SELECT count(*) FROM t WHERE v = 0', [], { plan: 'index:t_v_idx' })
    expect(rows).toEqual([{ count: 10n }])
    expect(work.rowsRead).toBeLessThanOrEqual(20)
  },
)

test('a value that a list holds twice stays indexed while either element lives', async () => {
  const { db, sleep } = await openWithHeldJobs()
  await run(
    db,
    `CREATE TABLE t (k int PRIMARY KEY, l list<int>); CREATE INDEX ON t (l);
     INSERT INTO t (k, l) VALUES (1, [7, 7]); DELETE l[0] FROM t WHERE k = 1;
     INSERT INTO t (k, l) VALUES (2, [7]); UPDATE t USING TTL 1 SET l = l + [7] WHERE k = 2;`,
  )
  sleep(2)
  expect(await numbers(db, 'SELECT k FROM t WHERE l CONTAINS 7')).toEqual([1, 2])
})

const AT_2000 = 'USING TIMESTAMP 2000'
test.each([
  `DELETE FROM t ${AT_2000} WHERE k = 1`,
  `DELETE FROM t ${AT_2000} WHERE k = 1 AND c > 0`,
  `DELETE FROM t ${AT_2000} WHERE k = 1 AND c = 1`,
  `DELETE v, s, m FROM t ${AT_2000} WHERE k = 1 AND c = 1`,
  `DELETE m[7] FROM t ${AT_2000} WHERE k = 1 AND c = 1`,
  `INSERT INTO t (k, c, v) VALUES (1, 1, 0) ${AT_2000} AND TTL 1`,
])('a backdated write during the compaction that purges %s changes no answer later', async (deletion) => {
  const { db, hold, sleep } = await openWithHeldJobs()
  await run(
    db,
    `CREATE TABLE t (k int, c int, v int, s int STATIC, m map<int, int>, PRIMARY KEY (k, c)) WITH gc_grace_seconds = 0;
     ${['c', 'v', 's', 'm'].map((column) => `CREATE INDEX ON t (${column});`).join('')} ${deletion}; FLUSH;`,
  )
  sleep(5)
  const job = hold('compact')
  const compaction = db.execute('COMPACT t')
  await job.reached
  await run(db, 'INSERT INTO t (k, c, v, s, m) VALUES (1, 1, 7, 7, {7: 7}) USING TIMESTAMP 1000;')
  const answers = () =>
    run(db, ['k = 1', 'c = 1', 'v = 7', 's = 7', 'm CONTAINS 7'].map((one) => `SELECT * FROM t WHERE ${one};`).join(''))
  const before = await answers()
  job.release()
  await compaction
  expect((await answers()).map(({ rows }) => rows)).toEqual(before.map(({ rows }) => rows))
})

test('a row that COPY loads under a tombstone is indexed if a compaction purges that', async () => {
  const { db, hold, sleep } = await openWithHeldJobs()
  const path = join(scratchFolder(), 'rows.csv')
  writeFileSync(path, '1,7\n')
  await run(
    db,
    `CREATE TABLE t (k int PRIMARY KEY, v int) WITH gc_grace_seconds = 0; CREATE INDEX ON t (v);
     DELETE FROM t USING TIMESTAMP ${Date.UTC(2040, 0)}000 WHERE k = 1; FLUSH;`,
  )
  sleep(5)
  const job = hold('compact')
  const compaction = db.execute('COMPACT t')
  await job.reached
  const reading = hold('load')
  reading.release()
  const load = db.execute(`COPY t (k, v) FROM '${path}'`)
  await reading.reached
  // Each of these takes a commit, so the COPY has gone as far as it can after them.
  for (let i = 0; i < 10; i++) await db.execute(`ALTER TABLE t WITH comment = '${i}'`)
  job.release()
  await Promise.all([compaction, load])
  expect([await numbers(db, 'SELECT k FROM t'), await numbers(db, 'SELECT k FROM t WHERE v = 7')]).toEqual([[1], [1]])
})

test('a counter that is being raised does not bring its old total back after TRUNCATE', async () => {
  const db = await openInKeyspace()
  await run(db, 'CREATE TABLE n (k int PRIMARY KEY, n counter); UPDATE n SET n = n + 1000000 WHERE k = 1;')
  const raise = async () => {
    for (let i = 0; i < 30; i++) await db.execute('UPDATE n SET n = n + 1 WHERE k = 1')
  }
  await Promise.all([raise(), db.execute('TRUNCATE n')])
  expect((await numbers(db, 'SELECT n FROM n'))[0]).toBeLessThanOrEqual(30)
})
