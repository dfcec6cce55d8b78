import { afterEach, beforeEach, expect, test } from 'vitest'
import { scratchFolder } from '../../../test/support/scratch'
import { TestDatabase } from '../../../test/support/test-database'

let database: TestDatabase
const run = (cql: string, values: unknown[] = []) => database.db.execute(cql, values)
const row = async (selectors: string, values: unknown[] = []) =>
  Object.values((await run(`SELECT ${selectors} FROM t WHERE k = 1`, values)).rows[0])

beforeEach(async () => {
  database = await TestDatabase.create(scratchFolder())
  await run('CREATE TYPE point (x int, y int)')
  await run(`CREATE TABLE t (k int PRIMARY KEY, i int, b bigint, f float, l list<int>, m map<text, int>, u point,
    fu frozen<point>, p tuple<int, text>, v vector<float, 2>, ti time)`)
  await run("INSERT INTO t (k, i, b, f, l, m) VALUES (1, 7, -1, 0.5, [1], {'a': 1, 'b': 2})")
})
afterEach(() => database.db.close())

test('results have the types that Cassandra gives them', async () => {
  const selectors = 'i + (tinyint) 1, i + f, b + f, i + 1.5, b * (varint) 1, avg(i), count(i), map_keys(m), ttl(l)'
  const { columns } = await run(`SELECT ${selectors} FROM t`)
  expect(columns.map(({ type }) => type).join(' ')).toBe(
    'int float double double varint int bigint frozen<set<text>> frozen<list<int>>',
  )
})

test('each element and field has its own TTL, until it expires', async () => {
  await run("UPDATE t USING TTL 10 SET l = l + [2], m['a'] = 5, u.y = 1 WHERE k = 1")
  database.sleep(3)
  const selectors = "ttl(l), ttl(m['a']), ttl(m['b'..]), ttl(u), ttl(u.y), collection_max(ttl(l))"
  expect(await row(selectors)).toEqual([[null, 7], 7, [null], [null, 7], 7, 7])
  await run('FLUSH')
  database.sleep(7)
  expect(await row(selectors)).toEqual([[null], null, [null], null, null, null])
})

test('markers take their types from what encloses them', async () => {
  await run('UPDATE t SET p = (?, ?), u = {x: ?, y: ?}, v = [?, 2], i = (int) ? + 1 WHERE k = 1', [
    1,
    'a',
    3,
    undefined,
    0.5,
    4,
  ])
  expect(await row('p, u.x, u.y, i * (int) ?, m[?]', [2, 'b'])).toEqual([[1, 'a'], 3, null, 10, 2])
  expect(await row('similarity_dot_product(v, ?)', [[2, 0]])).toEqual([1])
  expect(await row('m[?..?]', ['b', undefined])).toEqual([new Map([['b', 2]])])
})

test.each([
  ['UPDATE t SET p = (1, ?) WHERE k = 1', 'Invalid unset value for tuple field number 1'],
  ['UPDATE t SET fu = {x: ?} WHERE k = 1', "Invalid unset value for field 'x' of user defined type point"],
  ['UPDATE t SET l = [abs((int) ?)] WHERE k = 1', 'bind variables are not supported inside collection literals'],
  ['UPDATE t SET i = ? + 1 WHERE k = 1', "Ambiguous '+' operation with args ? and 1"],
  ['UPDATE t SET i = abs((int) ?) WHERE k = 1', 'Invalid unset value for argument in call to function abs'],
  ['SELECT m[?] FROM t', 'Invalid unset value for element selection on m'],
])('%s is refused with an unset value', async (cql, message) => {
  await expect(run(cql, [undefined])).rejects.toThrow(message)
})

test('a failed operation has its own code, and writes nothing', async () => {
  await expect(run('UPDATE t SET b = 5, i = 1 / 0 WHERE k = 1')).rejects.toMatchObject({ code: 'function-failure' })
  expect(await row('b')).toEqual([-1n])
})

test('a bigint that is no time of day is refused as one', async () => {
  await expect(row('(time) b')).rejects.toThrow('is not a time of day')
  await expect(run('UPDATE t SET ti = to_unix_timestamp((timestamp) -1) WHERE k = 1')).rejects.toThrow('time of day')
})

test('a nested term keeps its own type, with a note unless a hint fixes it', async () => {
  const { warnings } = await run('UPDATE t SET i = 60 * 60 * 24 * 1000 WHERE k = 1')
  expect(warnings).toEqual([expect.stringContaining('Portability: Cassandra may compute a nested term')])
  expect(await row('i')).toEqual([86_400_000])
  expect((await run('UPDATE t SET i = (int) (60 * 60) * 24 WHERE k = 1')).warnings).toEqual([])
})

test('deep nesting is resolved', async () => {
  await run(`UPDATE t SET b = 1${' + 1'.repeat(90)}, i = ${'abs('.repeat(90)}-3${')'.repeat(90)} WHERE k = 1`)
  expect(await row(`b, ${'(1 + '.repeat(40)}i${')'.repeat(40)} * 2`)).toEqual([91n, 86])
})

test('an exponent is never expanded past the limit on digits', async () => {
  for (const selector of ['(decimal) 1e-999999999 + 1', 'exp((varint) 99999999)']) {
    await expect(row(selector)).rejects.toThrow('at most 100000 digits')
  }
  await expect(row('exp((decimal) 1e300)')).rejects.toThrow('beyond the range of a decimal')
  expect(await row('round((decimal) 1e-999999999), cast((decimal) 1e-999999999 as int)')).toEqual(['0', 0])
})
