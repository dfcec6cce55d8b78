import { describe, expect, test } from 'vitest'
import { ANALYZERS, SASI } from '../support/scratch'
import { numbers, openInKeyspace, repeat, run, sasiIndex } from './open-table'

describe('bind markers', () => {
  async function withTable() {
    const db = await openInKeyspace()
    await run(
      db,
      `CREATE TABLE t (k int PRIMARY KEY, v text, m map<text, bigint>, at timestamp); ${sasiIndex('v', 't (v)')}`,
    )
    return db
  }

  test('go by place or by name, and undefined leaves a column as it is', async () => {
    const db = await withTable()
    const at = new Date('2024-05-01T10:00:00.250Z')
    await db.execute('INSERT INTO t (k, v, m, at) VALUES (?, ?, ?, ?) USING TTL ? AND TIMESTAMP ?', [
      1,
      "it's",
      { a: 2n ** 60n },
      at,
      0,
      7,
    ])
    await db.execute('UPDATE t SET v = :v, at = :at WHERE k = :k', { k: 1, v: undefined, at: null })
    const { rows } = await db.execute('SELECT v, m, at, writetime(v) AS w FROM t WHERE k IN ? LIMIT ?', [[1, 2], 5])
    expect(rows).toEqual([{ v: "it's", m: new Map([['a', 2n ** 60n]]), at: null, w: 7n }])
    expect(await numbers(db, 'SELECT k FROM t WHERE v LIKE ?', ["it'%"])).toEqual([1])
  })

  test.each([
    ['SELECT k FROM t WHERE k = ?', [], 'the statement has 1, and 0 were given'],
    ['SELECT k FROM t WHERE k = ?', ['x'], 'Invalid value bound for "k"'],
    ['SELECT k FROM t WHERE k = ?', [1.5], 'Invalid value bound for "k"'],
    ['SELECT k FROM t WHERE k = ?', [undefined], 'Invalid unset value for column k'],
    ['SELECT k FROM t WHERE k = ?', { k: 1 }, 'no marker :k'],
    ['SELECT k FROM t WHERE k = :k', {}, 'No value was given for the marker :k'],
    ['SELECT k FROM t WHERE k IN ?', [1], 'must be an array'],
    ['SELECT k FROM t WHERE v LIKE ?', ['%x'], "'mode': 'CONTAINS'"],
    ['SELECT k FROM t LIMIT ?', [null], 'Invalid null value of limit'],
    ['INSERT INTO t (k, v) VALUES (1, ?)', ['x'.repeat(2 ** 24)], 'oversized mutation'],
  ])('%s refuses wrong values', async (cql, values, message) => {
    const db = await withTable()
    await expect(db.execute(cql, values)).rejects.toMatchObject({
      code: 'invalid',
      message: expect.stringContaining(message),
    })
  })
})

test('a value is bound to a marker whose name was written with capitals', async () => {
  const db = await openInKeyspace()
  await run(db, 'CREATE TABLE t (k int PRIMARY KEY); INSERT INTO t (k) VALUES (7);')
  const cql = 'SELECT k FROM t WHERE k = :userId'
  expect((await db.execute(cql, { userId: 7 })).rows).toEqual([{ k: 7 }])
  await expect(db.execute(cql, { userId: 7, userid: 8 })).rejects.toThrow('Two values were given for one marker')
})

test('a prepared statement follows the schema and the keyspace', async () => {
  const db = await openInKeyspace()
  await run(db, 'CREATE TABLE t (k int PRIMARY KEY, v int); INSERT INTO t (k, v) VALUES (1, 2);')
  expect((await db.execute('SELECT * FROM t')).rows).toEqual([{ k: 1, v: 2 }])
  await run(db, 'ALTER TABLE t DROP v; ALTER TABLE t ADD v int; ALTER TABLE t RENAME k TO id;')
  expect((await db.execute('SELECT * FROM t')).rows).toEqual([{ id: 1, v: null }])
  await expect(db.session().execute('SELECT * FROM t')).rejects.toThrow('No keyspace has been specified')
})

test('a column named __proto__ is an ordinary one', async () => {
  const db = await openInKeyspace()
  await run(
    db,
    `CREATE TABLE t (k int PRIMARY KEY, "__proto__" list<int>); INSERT INTO t (k, "__proto__") VALUES (1, [2]);`,
  )
  const [row] = (await db.execute('SELECT * FROM t')).rows
  expect([Object.entries(row), Object.getPrototypeOf(row)]).toEqual([
    [
      ['k', 1],
      ['__proto__', [2]],
    ],
    Object.prototype,
  ])
})

test('a script stops at the statement that fails, gives its place, and keeps the earlier ones', async () => {
  const db = await openInKeyspace()
  await db.execute('CREATE TABLE t (k int PRIMARY KEY)')
  const script = "INSERT INTO t (k) VALUES (1);\n  INSERT INTO t (k) VALUES ('x');\nINSERT INTO t (k) VALUES (3);"
  await expect(run(db, script)).rejects.toMatchObject({ code: 'invalid', position: { line: 2, column: 3 } })
  await expect(run(db, 'FLUSH;\nSELECT k FORM t;')).rejects.toMatchObject({
    code: 'syntax',
    position: { line: 2, column: 10 },
  })
  expect(await numbers(db, 'SELECT k FROM t')).toEqual([1])
})

test.each([undefined, {}])('a script spells values as text where its options are %j', async (options) => {
  const db = await openInKeyspace()
  const script = "CREATE TABLE t (k text PRIMARY KEY); INSERT INTO t (k) VALUES ('a'); SELECT k FROM t"
  expect((await Array.fromAsync(db.script(script, options)))[2].result.rows).toEqual([['a']])
})

test('a table as Cassandra 3 describes it is refused with a hint', async () => {
  const db = await openInKeyspace()
  await expect(db.execute('CREATE TABLE t (k int PRIMARY KEY) WITH dclocal_read_repair_chance = 0.1')).rejects.toThrow(
    "Unknown property 'dclocal_read_repair_chance'. Remove dclocal_read_repair_chance and read_repair_chance,",
  )
})

test('a page has a paging state exactly when more rows follow', async () => {
  const db = await openInKeyspace()
  await run(
    db,
    'CREATE TABLE t (k int, c int, PRIMARY KEY (k, c));' +
      repeat(12, (i) => `INSERT INTO t (k, c) VALUES (${i % 3}, ${i});`),
  )
  const sizes = async (cql: string, pageSize: number) =>
    (await Array.fromAsync(db.cursor(cql, [], { pageSize }))).map(({ rows }) => rows.length)
  expect(await sizes('SELECT * FROM t', 4)).toEqual([4, 4, 4])
  expect(await sizes('SELECT * FROM t LIMIT 8', 4)).toEqual([4, 4])
  expect(await sizes('SELECT * FROM t PER PARTITION LIMIT 3', 2)).toEqual([2, 2, 2, 2, 1])
  expect(await sizes('SELECT DISTINCT k FROM t', 1)).toEqual([1, 1, 1])
  await expect(db.execute('SELECT * FROM t', [], { pagingState: 'nonsense' })).rejects.toThrow('paging state')
  await expect(db.execute('SELECT * FROM t', [], { pageSize: 0 })).rejects.toThrow('page size')
})

test('limits on keys are refused, and change nothing', async () => {
  const db = await openInKeyspace()
  await db.execute('CREATE TABLE t (k text, c text, PRIMARY KEY (k, c))')
  const many = Array.from({ length: 400 }, (_, i) => String(i))
  await expect(db.execute('INSERT INTO t (k, c) VALUES (?, ?)', ['x'.repeat(65_536), 'c'])).rejects.toThrow(
    'Key length of 65536',
  )
  await expect(db.execute('INSERT INTO t (k, c) VALUES (?, ?)', ['k', 'x'.repeat(65_536)])).rejects.toThrow(
    'Key length of 65536',
  )
  await expect(db.execute('DELETE FROM t WHERE k IN ? AND c IN ?', [many, many])).rejects.toThrow('at most 100000 keys')
  await run(db, `INSERT INTO t (k, c) VALUES ('${'x'.repeat(65_535)}', 'c'); FLUSH;`)
  expect(await numbers(db, 'SELECT count(*) FROM t')).toEqual([1])
})

test('deeply nested calls are checked at once', async () => {
  const db = await openInKeyspace()
  await db.execute('CREATE TABLE t (k int PRIMARY KEY, at timestamp)')
  const nested = (inner: string) => 'toTimestamp(toDate('.repeat(20) + inner + '))'.repeat(20)
  await db.execute(`INSERT INTO t (k, at) VALUES (1, ${nested("'2024-05-01 10:00+0000'")})`)
  expect((await db.execute(`SELECT ${nested('at')} AS day FROM t`)).rows).toEqual([{ day: new Date('2024-05-01') }])
})

describe('portability notes', () => {
  test('come with a query on a SPARSE index while another value is crowded, and only then', async () => {
    const db = await openInKeyspace()
    await run(db, `CREATE TABLE t (k int, c int, v int, PRIMARY KEY (k, c)); ${sasiIndex('v', 't (v)', 'SPARSE')}`)
    await run(
      db,
      repeat(9, (c) => `INSERT INTO t (k, c, v) VALUES (0, ${c}, 7);`),
    )
    const warnings = async () => (await db.execute('SELECT k FROM t WHERE v = 8')).warnings
    for (const k of [1, 2, 3, 4]) await run(db, `INSERT INTO t (k, c, v) VALUES (${k}, 0, 7); FLUSH;`)
    expect(await warnings()).toEqual([])
    await run(db, 'INSERT INTO t (k, c, v) VALUES (5, 0, 7); FLUSH;')
    expect(await warnings()).toEqual([expect.stringMatching(/^Portability: the value 7 /)])
    await expect(db.execute('SELECT k FROM t WHERE k = 1 AND v > 6')).rejects.toThrow("Term - '7'")
    await db.execute('DELETE FROM t WHERE k = 2')
    expect(await warnings()).toEqual([])
  })

  test('come where two indexes would disagree, and the older decides', async () => {
    const db = await openInKeyspace()
    const caseless = `{'analyzer_class': '${ANALYZERS}.NonTokenizingAnalyzer', 'case_sensitive': 'false'}`
    await run(db, `CREATE TABLE t (k int PRIMARY KEY, v text); INSERT INTO t (k, v) VALUES (1, 'Oak');`)
    await run(
      db,
      `CREATE CUSTOM INDEX older ON t (v) USING ${SASI} WITH OPTIONS = ${caseless}; ${sasiIndex('newer', 't (v)', 'CONTAINS')}`,
    )
    expect(await db.execute("SELECT k FROM t WHERE v = 'oak'")).toMatchObject({
      rows: [{ k: 1 }],
      warnings: [expect.stringContaining('older and newer')],
    })
    expect(await db.execute("SELECT k FROM t WHERE v LIKE '%oak'")).toMatchObject({ rows: [], warnings: [] })
  })

  test('come with a TTL past 2038, and with a large batch over several partitions', async () => {
    const db = await openInKeyspace()
    await db.execute('CREATE TABLE t (k int, c int, v text, PRIMARY KEY (k, c))')
    const batch = (k: (i: number) => number) =>
      `BEGIN BATCH ${repeat(60, (i) => `INSERT INTO t (k, c, v) VALUES (${k(i)}, ${i}, '${'x'.repeat(1000)}');`)} APPLY BATCH`
    expect((await db.execute('INSERT INTO t (k, c) VALUES (1, 1) USING TTL 630720000')).warnings).toEqual([
      expect.stringContaining('2038'),
    ])
    expect((await db.execute(batch((i) => i))).warnings).toEqual([expect.stringContaining('50 KiB')])
    expect((await db.execute(batch(() => 1))).warnings).toEqual([])
  })
})

test('a note on what Cassandra refuses comes also with no rows, and with an aggregate', async () => {
  const db = await openInKeyspace()
  await db.execute(
    'CREATE TABLE noted (p int, c frozen<list<int>>, PRIMARY KEY (p, c)) WITH CLUSTERING ORDER BY (c DESC)',
  )
  const warningsOf = async (cql: string) => (await db.execute(cql)).warnings.join()
  expect(await warningsOf('SELECT collection_count(c) FROM noted')).toContain('a column in DESC order')
  expect(await warningsOf('SELECT count(*) FROM noted WHERE p IN (1, 2) ORDER BY c')).toContain('paging turned off')
})
