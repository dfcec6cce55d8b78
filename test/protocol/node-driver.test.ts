import driver from 'cassandra-driver'
import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { quoteString } from '../../src-engine/cql'
import { ProtocolServer } from '../../src-engine/protocol'
import { SASI, scratchFolder } from '../support/scratch'
import { connectDriver, serve } from './served'

const { types } = driver
const CODES = types.responseErrorCodes
const PREPARED = { prepare: true }
const WAIT = { timeout: 60_000, interval: 5 }

async function connected(...script: string[]) {
  const served = await serve()
  for (const cql of script) await served.db.execute(cql)
  const client = await connectDriver(served.port, { keyspace: 'ks' })
  const rows = async (...args) => (await client.execute(...args)).rows.map((row) => row.values())
  return { ...served, client, rows }
}

test('it negotiates version 4, logs in, and finds one node', async () => {
  const { port } = await serve({ password: 'secret' })
  const client = await connectDriver(port, { credentials: { username: 'sibyl', password: 'secret' } })
  expect(client.controlConnection.protocolVersion).toBe(4)
  expect(client.hosts.values()).toMatchObject([{ address: `127.0.0.1:${port}`, datacenter: 'datacenter1' }])
  expect(client.getReplicas('ks', Buffer.from('key'))).toHaveLength(1)
  const wrong = connectDriver(port, { credentials: { username: 'sibyl', password: 'other' } })
  await expect(wrong).rejects.toThrow('password are incorrect')
  await expect(connectDriver(port)).rejects.toThrow('requires authentication')
})

test('it reads the schema, and hears of changes that others make', async () => {
  const { db, server, port, client } = await connected(
    'CREATE TYPE point (x int, y int)',
    `CREATE TABLE t (a int, b text, c date, p frozen<point>, v text, PRIMARY KEY ((a, b), c))
      WITH CLUSTERING ORDER BY (c DESC) AND comment = 'mine'`,
    `CREATE CUSTOM INDEX by_v ON t (v) USING ${SASI}`,
    `CREATE MATERIALIZED VIEW by_c AS SELECT a, b, c FROM t
      WHERE a IS NOT NULL AND b IS NOT NULL AND c IS NOT NULL PRIMARY KEY (c, a, b)`,
  )
  const { metadata } = client
  expect(await metadata.getTable('ks', 't')).toMatchObject({
    comment: 'mine',
    partitionKeys: [{ name: 'a' }, { name: 'b' }],
    clusteringKeys: [{ name: 'c', type: { code: types.dataTypes.date } }],
    clusteringOrder: ['DESC'],
    indexes: [{ name: 'by_v', target: 'v' }],
  })
  expect(await metadata.getUdt('ks', 'point')).toMatchObject({ fields: [{ name: 'x' }, { name: 'y' }] })
  expect(await metadata.getMaterializedView('ks', 'by_c')).toMatchObject({ tableName: 't' })
  expect((await metadata.getTable('system', 'local')).partitionKeys).toMatchObject([{ name: 'key' }])

  const { info } = await (await connectDriver(port)).execute('ALTER TABLE ks.t ADD w int')
  expect(info.isSchemaInAgreement).toBe(true)
  await vi.waitFor(async () => expect((await metadata.getTable('ks', 't')).columnsByName).toHaveProperty('w'), WAIT)
  await db.execute('DROP KEYSPACE ks')
  server.announceSchema()
  await vi.waitFor(() => expect(metadata.keyspaces).not.toHaveProperty('ks'), WAIT)
})

test('every type comes back as it was bound, and means what its literal does', async () => {
  const uuid = '50554d6e-29bb-11e5-b345-feff819cdc9f'
  const cases = [
    ['ascii', 'a', "'a'"],
    ['bigint', types.Long.MIN_VALUE, '-9223372036854775808'],
    ['blob', Buffer.of(0, 255), '0x00ff'],
    ['boolean', true, 'true'],
    ['date', new types.LocalDate(1969, 12, 31), "'1969-12-31'"],
    ['decimal', types.BigDecimal.fromString('-1.50'), '-1.50'],
    ['double', 0.1, '0.1'],
    ['duration', types.Duration.fromString('1mo2d3ns'), '1mo2d3ns'],
    ['float', 0.5, '0.5'],
    ['inet', types.InetAddress.fromString('::1'), "'::1'"],
    ['int', -1, '-1'],
    ['smallint', -32768, '-32768'],
    ['text', '東京😀', "'東京😀'"],
    ['time', types.LocalTime.fromString('23:59:59.999999999'), "'23:59:59.999999999'"],
    ['timestamp', new Date(1001), '1001'],
    ['timeuuid', types.TimeUuid.fromString(uuid), uuid],
    ['tinyint', 127, '127'],
    ['uuid', types.Uuid.fromString(uuid), uuid],
    ['varint', types.Integer.fromString('9'.repeat(30)), '9'.repeat(30)],
    ['list<int>', [2, 1, 2], '[2, 1, 2]'],
    ['set<text>', ['a', 'b'], "{'b', 'a'}"],
    ['map<text, frozen<list<int>>>', { a: [1] }, "{'a': [1]}"],
    ['tuple<int, text>', new types.Tuple(1, null), '(1, null)'],
    ['point', { x: 1, y: 2 }, '{x: 1, y: 2}'],
    ['vector<float, 2>', new types.Vector([1, 0.5], 'float'), '[1, 0.5]'],
  ]
  const names = cases.map((_, at) => `c${at}`).join(', ')
  const { client, rows } = await connected(
    'CREATE TYPE point (x int, y int)',
    `CREATE TABLE t (k int PRIMARY KEY, ${cases.map(([type], at) => `c${at} ${type}`)})`,
    `INSERT INTO t (k, ${names}) VALUES (0, ${cases.map(([, , literal]) => literal)})`,
    'CREATE TABLE counts (k int PRIMARY KEY, n counter)',
  )
  const values = cases.map(([, value]) => value)
  await client.execute(`INSERT INTO t (k, ${names}) VALUES (1, ${cases.map(() => '?')})`, values, PREPARED)
  const spelled = (row) => row.map((value) => JSON.stringify(value instanceof types.Vector ? [...value] : value))
  expect((await rows(`SELECT ${names} FROM t`)).map(spelled)).toEqual([spelled(values), spelled(values)])
  const [first, second] = await rows(`SELECT JSON ${names} FROM t`)
  expect(first).toEqual(second)
  await client.execute('UPDATE counts SET n = n + ? WHERE k = 0', [5], PREPARED)
  expect(await rows('SELECT n FROM counts')).toEqual([[types.Long.fromInt(5)]])
})

test('values may be named, null, unset, unsorted or a list for IN, and the client may give the time', async () => {
  const { client, rows } = await connected(
    'CREATE TABLE t (k int PRIMARY KEY, a text, b text)',
    'CREATE TABLE sets (k frozen<map<int, set<int>>> PRIMARY KEY)',
  )
  const insert = 'INSERT INTO t (k, a, b) VALUES (:k, :a, :b)'
  await client.execute(insert, { b: 'b', a: 'a', k: 1 }, { hints: { k: 'int' }, prepare: true, timestamp: 10 })
  await client.execute(insert, [1, types.unset, null], { ...PREPARED, timestamp: 11 })
  await client.execute(insert, [1, 'late', 'late'], { ...PREPARED, timestamp: 9 })
  expect(await rows('SELECT a, b, writetime(a) FROM t WHERE k IN ?', [[1, 2]], PREPARED)).toEqual([
    ['a', null, types.Long.fromInt(10)],
  ])
  await client.execute(
    'UPDATE t USING TIMESTAMP 20 SET a = :a, b = :b WHERE k = 1',
    { b: 'y', a: 'x' },
    { timestamp: 1 },
  )
  expect(await rows('SELECT a, b FROM t')).toEqual([['x', 'y']])

  await client.execute('INSERT INTO sets (k) VALUES (?)', [{ 1: [3, 2, 3], [-1]: [0] }], PREPARED)
  expect(await rows('SELECT count(*) FROM sets WHERE k = {-1: {0}, 1: {2, 3}}')).toEqual([[types.Long.ONE]])
  await expect(client.execute('SELECT * FROM t WHERE k = ?', ['abc'])).rejects.toMatchObject({ code: CODES.invalid })
})

test("a conditional write follows a client's write of the same millisecond", async () => {
  const { db, port } = await serve({ clock: { now: () => 5 } })
  await db.execute('CREATE TABLE t (k int PRIMARY KEY, v text)')
  const client = await connectDriver(port, { keyspace: 'ks' })
  await client.execute("INSERT INTO t (k, v) VALUES (0, 'plain')", [], { timestamp: 5700 })
  await client.execute("INSERT INTO t (k, v) VALUES (1, 'from the future')", [], { timestamp: 9000 })
  await client.execute("UPDATE t SET v = 'conditional' WHERE k = 0 IF v = 'plain'")
  const { rows } = await db.execute('SELECT v, writetime(v) AS at FROM t WHERE k = 0')
  expect(rows).toEqual([{ v: 'conditional', at: 5701n }])
})

test('a batch is atomic, and may have conditions or counters', async () => {
  const { client, rows } = await connected(
    'CREATE TABLE t (k int, c int, v text, PRIMARY KEY (k, c))',
    'CREATE TABLE counts (k int PRIMARY KEY, n counter)',
  )
  const insert = (c, suffix = '') => ({
    query: `INSERT INTO t (k, c, v) VALUES (0, ?, ?) ${suffix}`,
    params: [c, `v${c}`],
  })
  await client.batch([insert(1), insert(2)], { ...PREPARED, timestamp: 5 })
  await client.batch([insert(3), insert(4)], { ...PREPARED, logged: false })
  await client.batch([
    'DELETE FROM t WHERE k = 0 AND c = 3',
    { query: 'UPDATE t SET v = ? WHERE k = 0 AND c = 4', params: ['x'] },
  ])
  await expect(client.batch([insert(5), insert(null)], PREPARED)).rejects.toMatchObject({ code: CODES.invalid })
  await expect(client.batch(['SELECT * FROM t'])).rejects.toThrow('only UPDATE, INSERT and DELETE')
  expect((await client.batch([insert(6), insert(1, 'IF NOT EXISTS')], PREPARED)).wasApplied()).toBe(false)
  expect(await rows('SELECT c, v FROM t')).toEqual([
    [1, 'v1'],
    [2, 'v2'],
    [4, 'x'],
  ])
  expect(await rows('SELECT writetime(v) FROM t LIMIT 1')).toEqual([[types.Long.fromInt(5)]])

  const add = { query: 'UPDATE counts SET n = n + ? WHERE k = 0', params: [2] }
  await client.batch([add, add], { ...PREPARED, counter: true })
  expect(await rows('SELECT n FROM counts')).toEqual([[types.Long.fromInt(4)]])
  await client.execute('DELETE FROM counts WHERE k = 0', [], { timestamp: 1 })
  expect(await rows('SELECT n FROM counts')).toEqual([])
})

test.each([1, 2, 5])('pages of %i rows go on across a flush', async (fetchSize) => {
  const { client, rows } = await connected(
    'CREATE TABLE t (k int, c int, v text, PRIMARY KEY (k, c))',
    `CREATE CUSTOM INDEX ON t (v) USING ${SASI}`,
  )
  const inserts = Array.from({ length: 12 }, (_, c) => ({
    query: `INSERT INTO t (k, c, v) VALUES (${c % 3}, ${c}, 'v${c}')`,
  }))
  for (const cql of ['SELECT * FROM t', "SELECT * FROM t WHERE v LIKE 'v%'"]) {
    await client.batch(inserts)
    const whole = await rows(cql)
    const pages = []
    let pageState
    do {
      const page = await client.execute(cql, [], { ...PREPARED, fetchSize, pageState })
      if (pages.push(page.rows.map((row) => row.values())) === 2) await client.execute('FLUSH')
      pageState = page.pageState
    } while (pageState)
    expect([whole.length, pages.length]).toEqual([12, Math.ceil(12 / fetchSize)])
    expect(pages.flat()).toEqual(whole)
  }
  await expect(client.execute('SELECT * FROM t', [], { pageState: 'ff' })).rejects.toThrow('paging state')
})

test('a statement is prepared again after a schema change, and after a restart', async () => {
  const { db, server, port } = await serve()
  await db.execute('CREATE TABLE t (k int PRIMARY KEY)')
  await db.execute('INSERT INTO t (k) VALUES (1)')
  const policies = { reconnection: new driver.policies.reconnection.ConstantReconnectionPolicy(10) }
  const client = await connectDriver(port, { keyspace: 'ks', policies, rePrepareOnUp: false })
  const select = async () => ({ ...(await client.execute('SELECT * FROM t WHERE k = ?', [1], PREPARED)).first() })
  expect(await select()).toEqual({ k: 1 })
  await client.execute('ALTER TABLE t ADD a int')
  expect(await select()).toEqual({ k: 1, a: null })

  await server.close()
  const restarted = await ProtocolServer.start(db, { port, password: null })
  onTestFinished(() => restarted.close())
  expect(await vi.waitFor(select, WAIT)).toEqual({ k: 1, a: null })
})

test('a write that was prepared goes on after its table and its user type have grown', async () => {
  const { client, rows } = await connected('CREATE TYPE u (a int)', 'CREATE TABLE t (k int PRIMARY KEY, v frozen<u>)')
  const insert = (k: number, v: object) => client.execute('INSERT INTO t (k, v) VALUES (?, ?)', [k, v], PREPARED)
  const select = (k: number) => rows('SELECT * FROM t WHERE k = ?', [k], PREPARED)
  await insert(1, { a: 1 })
  expect(await select(1)).toEqual([[1, { a: 1 }]])
  await client.execute('ALTER TABLE t ADD w int')
  await insert(2, { a: 2 })
  await client.execute('ALTER TYPE u ADD b text')
  await Promise.all([3, 4, 5].map((k) => insert(k, { a: k, b: 'new' })))
  expect(await select(2)).toEqual([[2, { a: 2 }, null]])
  for (const k of [3, 4, 5]) expect(await select(k)).toEqual([[k, { a: k, b: 'new' }, null]])
})

test("errors have Cassandra's codes, warnings arrive, and no statement reaches a file", async () => {
  const { client, rows } = await connected('CREATE TABLE t (k int PRIMARY KEY, v text)')
  const [source, target] = ['in.csv', 'out.csv'].map((name) => join(scratchFolder(), name))
  writeFileSync(source, '1,secret\n')
  const failures = [
    ['SELEKT', { code: CODES.syntaxError }],
    ['SELECT nothing FROM t', { code: CODES.invalid }],
    ['USE nowhere', { code: CODES.invalid }],
    ['CREATE ROLE r', { code: CODES.invalid }],
    ["INSERT INTO system.local (key) VALUES ('x')", { code: CODES.invalid }],
    ['CREATE TABLE t (k int PRIMARY KEY)', { code: CODES.alreadyExists, keyspace: 'ks', table: 't' }],
    ["ALTER KEYSPACE ks WITH replication = {'class': 'None'}", { code: CODES.configError }],
    ["INSERT INTO t (k) VALUES (from_json('x'))", { code: CODES.functionFailure, functionName: 'from_json' }],
    [`COPY t FROM ${quoteString(source)}`, { code: CODES.unauthorized }],
    [`COPY t TO ${quoteString(target)}`, { code: CODES.unauthorized }],
    ['COPY t TO STDOUT', { code: CODES.unauthorized }],
  ]
  for (const [cql, error] of failures)
    for (const prepare of [false, true])
      await expect(client.execute(cql, [], { prepare }), cql).rejects.toMatchObject(error)
  await expect(client.batch([`COPY t FROM ${quoteString(source)}`])).rejects.toMatchObject({ code: CODES.unauthorized })
  expect([existsSync(target), await rows('SELECT * FROM t')]).toEqual([false, []])

  const { info } = await client.execute(
    `CREATE CUSTOM INDEX ON t (v) USING ${SASI} WITH OPTIONS = {'case_sensitive': 'false'}`,
  )
  expect(info.warnings).toContainEqual(expect.stringMatching(/^Portability:/))
  const traced = await client.execute('SELECT * FROM t', [], { traceQuery: true, customPayload: { a: Buffer.of(1) } })
  expect(traced.info.warnings).toEqual([expect.stringContaining('EXPLAIN ANALYZE')])
  expect((await rows('EXPLAIN SELECT * FROM t WHERE v LIKE ?', ['a%'], PREPARED)).join()).toContain("'a%'")
})
