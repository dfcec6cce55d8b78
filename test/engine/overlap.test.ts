import { expect, test } from 'vitest'
import { Random } from '../support/random.mjs'
import { numbers, openInKeyspace, repeat, run, sasiIndex } from './open-table'

const MANUAL = "compaction = {'class': 'SizeTieredCompactionStrategy', 'enabled': 'false'}"
const INDEXES = "CREATE INDEX a ON t (a) USING 'sai'; CREATE INDEX b ON t (b) USING 'sai';"
const COLUMNS = ['a', 'b', 'c'] as const

async function loaded(rows: number) {
  const db = await openInKeyspace()
  await run(db, `CREATE TABLE t (k int PRIMARY KEY, a int, b int, c int) WITH ${MANUAL}; ${INDEXES}`)
  await run(db, repeat(rows, (k) => `INSERT INTO t (k, a, b, c) VALUES (${k}, ${k % 10}, ${k % 7}, ${k});`) + 'FLUSH;')
  return db
}

test('a row whose columns lie in several SSTables is not merged', async () => {
  const db = await loaded(700)
  await run(db, repeat(700, (k) => `UPDATE t SET b = ${k % 5} WHERE k = ${k};`) + 'FLUSH;')
  await run(db, repeat(700, (k) => `UPDATE t SET c = ${-k} WHERE k = ${k};`) + 'FLUSH;')
  const cql = 'SELECT c FROM t WHERE a = 3 AND b = 3 AND c < -600 ALLOW FILTERING'
  for (const plan of ['scan', 'index:a', 'index:b', 'index:a+b']) {
    const { rows, work } = await db.execute(cql, [], { plan })
    expect(rows.map(({ c }) => -Number(c)).sort()).toEqual([603, 613, 623, 633, 643, 653, 663, 673, 683, 693])
    expect([plan, work.rowsMerged]).toEqual([plan, 0])
  }
})

test('a write to a memtable costs a merge only where the query reads its column', async () => {
  const db = await loaded(700)
  await run(
    db,
    repeat(700, (k) => (k % 20 === 3 ? `DELETE FROM t WHERE k = ${k};` : `UPDATE t SET c = 0 WHERE k = ${k};`)),
  )
  const workOf = async (column: string) =>
    (await db.execute(`SELECT ${column} FROM t WHERE a = 3`, [], { plan: 'index:a' })).work
  expect(await workOf('b')).toMatchObject({ rowsRead: 35, rowsMerged: 0 })
  expect(await workOf('c')).toMatchObject({ rowsRead: 35, rowsMerged: 35 })
})

test('a deleted row stays deleted where only its tombstone is older than the memtable', async () => {
  const db = await openInKeyspace()
  await run(
    db,
    `CREATE TABLE t (k int PRIMARY KEY, v int) WITH ${MANUAL};
     INSERT INTO t (k, v) VALUES (1, 1) USING TIMESTAMP 5; INSERT INTO t (k, v) VALUES (2, 2) USING TIMESTAMP 100; FLUSH;
     DELETE FROM t USING TIMESTAMP 10 WHERE k = 1; FLUSH;
     UPDATE t USING TIMESTAMP 50 SET v = null WHERE k = 1;`,
  )
  expect(await numbers(db, 'SELECT k, v FROM t')).toEqual([2])
  expect(await numbers(db, 'SELECT k FROM t WHERE k = 1')).toEqual([])
  expect(await numbers(db, 'SELECT count(*) FROM t')).toEqual([1])
})

test("a static counter's deletion is noticed in an SSTable, beside a later write to its partition", async () => {
  const db = await openInKeyspace()
  await run(
    db,
    `CREATE TABLE t (k int, c int, a counter static, b counter static, PRIMARY KEY (k, c));
     UPDATE t SET a = a + 1 WHERE k = 1; DELETE a FROM t WHERE k = 1; FLUSH;
     UPDATE t SET b = b + 1 WHERE k = 1; SELECT * FROM t;`,
  )
  const { warnings } = await db.execute('UPDATE t SET a = a + 1 WHERE k = 1')
  expect(warnings).toEqual([expect.stringContaining('this counter was deleted')])
})

test('a LIMIT reads no further than its last row, and a filter reads little beyond it', async () => {
  const db = await loaded(5000)
  expect((await db.execute('SELECT k FROM t LIMIT 10')).work.rowsRead).toBe(10)
  const all = (await db.execute('SELECT a, b FROM t')).rows
  const needed = all.flatMap(({ a, b }, place) => (a === 3 && b === 3 ? [place + 1] : []))[19]
  const { work } = await db.execute('SELECT k FROM t WHERE a = 3 AND b = 3 LIMIT 20', [], { plan: 'scan' })
  expect(work.rowsRead).toBeGreaterThanOrEqual(needed)
  expect(work.rowsRead).toBeLessThan(needed * 3)
})

test('a large memtable is filtered by the values as they are now, long ones too', async () => {
  const db = await openInKeyspace()
  await run(db, 'CREATE TABLE t (k int PRIMARY KEY, v text);')
  const long = 'x'.repeat(40)
  await run(
    db,
    repeat(2000, (k) => `INSERT INTO t (k, v) VALUES (${k}, '${k < 3 ? long + k : k % 500}');`),
  )
  const keysWith = (value: string) => numbers(db, 'SELECT k FROM t WHERE v = ? ALLOW FILTERING', [value])
  expect(await keysWith('7')).toEqual([7, 507, 1007, 1507])
  await run(db, "UPDATE t SET v = '7' WHERE k = 9; UPDATE t SET v = '8' WHERE k = 7; DELETE FROM t WHERE k = 507;")
  expect(await keysWith('7')).toEqual([9, 1007, 1507])
  expect(await keysWith(`${long}1`)).toEqual([1])
})

test("a memtable's substrings are found through trigrams", async () => {
  const db = await openInKeyspace()
  await run(db, `CREATE TABLE t (k int PRIMARY KEY, v text); ${sasiIndex('v', 't (v)', 'CONTAINS')}`)
  const values = ['banana', 'bandana', 'ananas', 'an', 'nab']
  await run(db, values.map((v, k) => `INSERT INTO t (k, v) VALUES (${k}, '${v}');`).join(''))
  for (const part of ['a', 'an', 'ana', 'anana', 'ndan', 'bananas', 'xyz']) {
    const like = (pattern: string) => numbers(db, 'SELECT k FROM t WHERE v LIKE ?', [pattern])
    expect(await like(`%${part}%`)).toEqual(values.flatMap((v, k) => (v.includes(part) ? [k] : [])))
    expect(await like(`%${part}`)).toEqual(values.flatMap((v, k) => (v.endsWith(part) ? [k] : [])))
  }
})

test.for([
  ['int', 32n],
  ['bigint', 64n],
] as const)('a column of %s with nulls is compared in place at its very limits', async ([type, bits]) => {
  const top = 2n ** (bits - 1n)
  const near = [-top, -(2n ** 53n), -(2n ** 32n), 0n, 2n ** 31n, 2n ** 32n, 2n ** 62n, top - 1n]
  const values = near
    .flatMap((value) => [value - 1n, value, value + 1n])
    .filter((value) => value >= -top && value < top)
  const db = await openInKeyspace()
  await run(db, `CREATE TABLE t (k int PRIMARY KEY, one int, v ${type});`)
  await run(
    db,
    [...values, null, null].map((v, k) => `INSERT INTO t (k, one, v) VALUES (${k}, 1, ${v});`).join('') + 'FLUSH;',
  )
  await db.execute("CREATE INDEX one ON t (one) USING 'sai'")
  const tests = {
    '<': (v: bigint, bound: bigint) => v < bound,
    '>': (v: bigint, bound: bigint) => v > bound,
    '>=': (v: bigint, bound: bigint) => v >= bound,
    '=': (v: bigint, bound: bigint) => v === bound,
  }
  for (const [operator, passes] of Object.entries(tests)) {
    for (const bound of values) {
      for (const plan of ['scan', 'index:one']) {
        const cql = `SELECT count(*) FROM t WHERE one = 1 AND v ${operator} ${bound} ALLOW FILTERING`
        const [{ count }] = (await db.execute(cql, [], { plan })).rows
        expect([cql, Number(count)]).toEqual([cql, values.filter((v) => passes(v, bound)).length])
      }
    }
  }
})

test.for([1, 2, 3, 4])('rows cut up at random give what their latest cells say (seed %i)', async (seed) => {
  const random = new Random(seed)
  const db = await openInKeyspace()
  await run(db, `CREATE TABLE t (k int PRIMARY KEY, a int, b int, c int) WITH ${MANUAL}; ${INDEXES}`)
  const model = Array.from({ length: 120 }, () => ({
    deleted: -1,
    cells: new Map<string, [time: number, value: number | null]>(),
  }))
  const valueOf = ({ deleted, cells }: (typeof model)[number], column: string) => {
    const [time, value] = cells.get(column) ?? [-1, null]
    return time > deleted ? value : null
  }

  for (let round = 0; round < 7; round++) {
    const isBackdated = random.fraction() < 0.3
    const script = repeat(90, () => {
      const k = random.integer(0, model.length - 1)
      const time = (isBackdated ? random.integer(0, round + 1) : round) * 3 + random.integer(1, 3)
      if (random.fraction() < 0.06) {
        model[k].deleted = Math.max(model[k].deleted, time)
        return `DELETE FROM t USING TIMESTAMP ${time} WHERE k = ${k};`
      }
      const columns = random.fraction() < 0.2 ? COLUMNS : [random.pick(COLUMNS)]
      const assignments = columns.map((column) => {
        const value = random.fraction() < 0.1 ? null : random.integer(0, 2)
        const [before, old] = model[k].cells.get(column) ?? [-1, null]
        const wins = time > before || (time === before && old !== null && (value === null || value > old))
        if (wins) model[k].cells.set(column, [time, value])
        return `${column} = ${value}`
      })
      return `UPDATE t USING TIMESTAMP ${time} SET ${assignments.join(', ')} WHERE k = ${k};`
    })
    for (const step of [script, round % 3 === 2 ? '' : 'FLUSH;']) {
      await run(db, step)
      const [a, b] = [random.integer(0, 2), random.integer(0, 1)]
      const expected = model.flatMap((row, k) =>
        valueOf(row, 'a') === a && (valueOf(row, 'b') ?? -1) >= b ? [{ k, c: valueOf(row, 'c') }] : [],
      )
      const where = `FROM t WHERE a = ${a} AND b >= ${b} ALLOW FILTERING`
      for (const plan of ['scan', 'index:a', 'index:b', 'index:a+b']) {
        const { rows } = await db.execute(`SELECT k, c ${where}`, [], { plan })
        expect(rows.sort((x, y) => Number(x.k) - Number(y.k))).toEqual(expected)
        expect((await db.execute(`SELECT count(*) ${where}`, [], { plan })).rows).toEqual([
          { count: BigInt(expected.length) },
        ])
      }
    }
  }
})

test('a range deletion with an open start is no deletion of a static counter', async () => {
  const db = await openInKeyspace()
  await run(
    db,
    `CREATE TABLE t (k int, c int, a counter static, b counter, PRIMARY KEY (k, c));
     UPDATE t SET a = a + 1 WHERE k = 1; DELETE FROM t WHERE k = 1 AND c < 2;`,
  )
  expect((await db.execute('UPDATE t SET a = a + 1 WHERE k = 1')).warnings).toEqual([])
  expect(await numbers(db, 'SELECT a FROM t')).toEqual([2])
})
