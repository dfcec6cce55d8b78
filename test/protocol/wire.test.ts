import { readFileSync } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { quoteName } from '../../src-engine/cql'
import { BodyReader, bodyOf } from '../../src-engine/protocol/body'
import { FRAME_FLAG, OPCODE } from '../../src-engine/protocol/frames'
import { compress } from '../../src-engine/protocol/lz4'
import { nodeTable } from '../../src-engine/protocol/node-tables'
import { ERROR } from '../../src-engine/protocol/refusal'
import { requireTable } from '../../src-engine/schema'
import { EVERY_TYPE, storedBytes, USER_TYPES, Values } from '../export/every-type'
import { Random } from '../support/random.mjs'
import { errorOf, execute, frame, idOf, queryBody, RawClient, startup } from './raw-client'
import { serve } from './served'

const WAIT = { timeout: 60_000, interval: 5 }
const hex = (text: string) => Buffer.from(text, 'hex')

async function open(port: number, options?) {
  const client = options ? await RawClient.ready(port, options) : new RawClient(port)
  onTestFinished(() => void client.socket.destroy())
  return client
}

test('answers are those of Cassandra, byte for byte', async () => {
  const client = await open((await serve()).port, {})
  const recording = readFileSync(new URL('testdata/cassandra-answers.txt', import.meta.url), 'utf8')
  for (const exchange of recording.trim().split('\n\n').slice(1)) {
    const [, kind, cql, expected] = /^(\w+) (.*)\n(.*)$/.exec(exchange)
    const { flags, body } = await (kind === 'QUERY' ? client.query(cql) : client.prepare(cql))
    const reader = new BodyReader(body)
    const warnings = flags & FRAME_FLAG.warnings ? bodyOf((out) => out.strings(reader.list(() => reader.string()))) : []
    const answer = body.toString('latin1', kind === 'QUERY' ? warnings.length : 4 + idOf({ body }).length)
    const spelled = answer.replace(/[^ -z]+/g, (run) => `{${Buffer.from(run, 'latin1').toString('hex')}}`)
    expect.soft(spelled, cql).toBe(expected)
  }
})

test('the bytes of every type are stored as they were sent, and bad bytes are refused', async () => {
  const { db, port } = await serve()
  for (const cql of [...USER_TYPES, `CREATE TABLE t ${EVERY_TYPE}`]) await db.execute(cql)
  const columns = requireTable(db.schema, { keyspace: 'ks', name: 't' }, undefined).columns.slice(3)
  const client = await open(port, {})
  const values = new Values(8)
  const random = new Random(8)
  let refused = 0
  for (const [id, { name, type }] of columns.entries()) {
    const where = `WHERE id = ${id} AND "=Key" = ''`
    const update = await client.prepare(`UPDATE ks.t SET ${quoteName(name)} = ? ${where}`)
    const select = `SELECT ${quoteName(name)} AS v FROM ks.t ${where}`
    let bytes
    do bytes = Buffer.from(values.any(type))
    while (bytes.every((byte) => byte === 0))
    expect(errorOf(await client.ask(execute(update, { values: [bytes] })))).toBeUndefined()
    expect(await storedBytes(db, select), name).toEqual([{ v: bytes.toString('hex') }])
    expect((await client.query(select)).body.subarray(-bytes.length)).toEqual(bytes)

    const damaged = Buffer.concat([bytes.subarray(random.integer(0, 1)), hex('ff')])
    const error = errorOf(await client.ask(execute(update, { values: [damaged] })))
    if (error) expect(error, name).toEqual({ code: ERROR.invalid, message: expect.stringContaining('Invalid value') })
    else await db.execute(select.replace('SELECT', 'SELECT JSON'))
    refused += error ? 1 : 0
  }
  expect(refused).toBeGreaterThan(columns.length / 2)
})

test.each([5, 3, 0x42])('a client of version %i is told which to use', async (version) => {
  const client = await open((await serve()).port)
  const answer = await client.ask(frame(OPCODE.options, undefined, { version, stream: 7 }))
  expect(answer).toMatchObject({ version: 0x84, stream: 7 })
  expect(errorOf(answer).message).toBe(
    `Invalid or unsupported protocol version (${version}); supported versions are (4/v4)`,
  )
})

test('a malformed or oversized frame closes its own connection only', async () => {
  const { port } = await serve()
  const bystander = await open(port, {})
  const query = queryBody('SELECT key FROM system.local')
  const faults = [
    [hex('040000010701000001'), 'Request is too big'],
    [hex('0400000107ffffffff'), 'Request is too big'],
    [frame(OPCODE.query, hex('7fffffff00'), { flags: FRAME_FLAG.compressed }), 'Request is too big'],
    [frame(OPCODE.query, hex('0000000510'), { flags: FRAME_FLAG.compressed }), 'not valid LZ4'],
    [Buffer.from('GET / HTTP/1.1\r\n\r\n'), 'unsupported protocol version'],
    [frame(0x77), 'Unknown opcode'],
    [frame(OPCODE.query, query.subarray(0, -1)), 'ends before'],
    [frame(OPCODE.query, hex('ffffffff')), 'ends before'],
    [frame(OPCODE.query, hex('00000001ff000100')), 'UTF8'],
    [frame(OPCODE.query, queryBody('USE ks', { consistency: 99 })), 'consistency level'],
    [frame(OPCODE.batch, hex('09')), 'batch type'],
    [startup(), 'already initialized'],
  ]
  for (const [bytes, message] of faults) {
    const client = await open(port, { COMPRESSION: 'lz4' })
    expect(errorOf(await client.ask(bytes))).toEqual({
      code: ERROR.protocol,
      message: expect.stringContaining(message),
    })
    expect(await client.next()).toBeUndefined()
  }
  expect((await bystander.ask(frame(OPCODE.query, query))).body.toString()).toMatch(/local$/)
})

test('nothing runs before the password, and a wrong one ends the connection', async () => {
  const { db, port } = await serve({ password: 'sésame' })
  const logIn = (token) =>
    frame(
      OPCODE.authResponse,
      bodyOf((out) => out.value(token && Buffer.from(token))),
    )
  const drop = frame(OPCODE.query, queryBody('DROP KEYSPACE ks'))
  expect(errorOf(await (await open(port)).ask(drop)).message).toContain('expecting STARTUP')
  expect(errorOf(await (await open(port, {})).ask(drop)).message).toContain('expecting AUTH_RESPONSE')
  expect(errorOf(await (await open(port, {})).ask(hex('040000010f00010001'))).message).toContain('too big')
  for (const token of [null, '', '\0sibyl\0', '\0sibyl\0sésame\0', '\0cassandra\0sésame']) {
    const client = await open(port, {})
    expect(errorOf(await client.ask(Buffer.concat([logIn(token), drop]))).code).toBe(ERROR.badCredentials)
    expect(await client.next()).toBeUndefined()
  }
  expect(db.schema.keyspaces).toHaveLength(1)
  expect((await (await open(port, {})).ask(logIn('\0sibyl\0sésame'))).opcode).toBe(OPCODE.authSuccess)
})

test('a client that does not log in is dropped, and so is one above the limit of connections', async () => {
  const silent = await open((await serve({ limits: { greetingMilliseconds: 1 } })).port)
  expect(await silent.next()).toBeUndefined()
  const { port } = await serve({ limits: { connections: 1 } })
  const first = await open(port, {})
  expect(await (await open(port)).ask(startup())).toBeUndefined()
  expect((await first.ask(frame(OPCODE.options))).opcode).toBe(OPCODE.supported)
})

test('LZ4 works in both directions', async () => {
  const client = await open((await serve()).port, { COMPRESSION: 'lz4' })
  const text = 'abc'.repeat(1000)
  const body = compress(Buffer.from(queryBody(`SELECT (text)'${text}' AS v FROM system.local`)))
  const answer = await client.ask(frame(OPCODE.query, body, { flags: FRAME_FLAG.compressed }))
  expect(answer.flags & FRAME_FLAG.compressed).toBeTruthy()
  expect(answer.body.toString().endsWith(text)).toBe(true)
})

test('a prepared statement outlasts a schema change, unless its markers or columns change', async () => {
  const { db, port } = await serve()
  await db.execute('CREATE TABLE t (k int PRIMARY KEY)')
  const client = await open(port, {})
  const prepared = [await client.prepare('SELECT k FROM ks.t'), await client.prepare('SELECT * FROM ks.t')]
  const codes = async () =>
    [await client.ask(execute(prepared[0])), await client.ask(execute(prepared[1]))].map(errorOf)
  await db.execute('ALTER TABLE t ADD v int')
  expect(await codes()).toMatchObject([undefined, { code: ERROR.unprepared }])
  await db.execute('DROP TABLE t')
  expect(await codes()).toMatchObject([{ code: ERROR.unprepared }, { code: ERROR.unprepared }])
})

async function serveBlobs(limits) {
  const served = await serve({ limits })
  await served.db.execute('CREATE TABLE t (k int, c int, v blob, PRIMARY KEY (k, c))')
  const insert = (c) => served.db.execute('INSERT INTO t (k, c, v) VALUES (0, ?, ?)', [c, Buffer.alloc(2 ** 18)])
  await Promise.all([0, 1, 2, 3].map(insert))
  return served
}

const flood = (count) =>
  Buffer.concat(
    Array.from({ length: count }, (_, stream) => frame(OPCODE.query, queryBody('SELECT * FROM ks.t'), { stream })),
  )

test('a client that does not read is not served, holds little, and later gets every answer', async () => {
  const { server, port } = await serveBlobs({ requests: 16 })
  const [slow, other] = [await open(port, {}), await open(port, {})]
  slow.socket.write(flood(60))
  await vi.waitFor(() => expect(server.heldBytes).toBeGreaterThan(2 ** 19), WAIT)
  for (let turn = 0; turn < 20; turn++) expect((await other.query('SELECT c FROM ks.t')).opcode).toBe(OPCODE.result)
  expect(server.heldBytes).toBeLessThan(7 * 2 ** 20)
  const streams = new Set()
  while (streams.size < 60) streams.add((await slow.next()).stream)
  await vi.waitFor(() => expect(server.heldBytes).toBe(0), WAIT)
})

test('when all clients together hold too much, the one that holds the most is closed', async () => {
  const { server, port } = await serveBlobs({ heldBytes: 2 ** 19 })
  const [slow, other] = [await open(port, {}), await open(port, {})]
  slow.socket.write(flood(60))
  expect(await slow.next()).toBeUndefined()
  expect((await other.query('SELECT c FROM ks.t')).opcode).toBe(OPCODE.result)
  expect(server.heldBytes).toBe(0)
})

test('short requests that write much are taken only as fast as they become durable', async () => {
  const { db, server, port } = await serveBlobs({ frameBytes: 2 ** 18 })
  const client = await open(port, {})
  const insert = await client.prepare(`INSERT INTO ks.t (k, c, v) VALUES (1, 1, 0x${'00'.repeat(2 ** 16)})`)
  const { store } = db.executor
  const write = store.write.bind(store)
  let [waiting, most] = [0, 0]
  vi.spyOn(store, 'write').mockImplementation((record) => {
    most = Math.max(most, ++waiting)
    return write(record).finally(() => waiting--)
  })
  client.socket.write(Buffer.concat(Array(20).fill(execute(insert))))
  for (let left = 20; left > 0; left--) expect((await client.next()).opcode).toBe(OPCODE.result)
  expect(most).toBeLessThanOrEqual(4)
  await vi.waitFor(() => expect(server.heldBytes).toBe(0), WAIT)
})

test("a closed connection's writes count until they are durable, and others wait for the room", async () => {
  const { db, server, port } = await serveBlobs({ heldBytes: 1_500_000 })
  const { store } = db.executor
  const write = store.write.bind(store)
  let release
  const held = new Promise((resolve) => (release = resolve))
  const writes = vi.spyOn(store, 'write').mockImplementation((record) => held.then(() => write(record)))
  const insert = (c) =>
    frame(
      OPCODE.query,
      queryBody(`INSERT INTO ks.t (k, c, v) VALUES (1, ${c}, ?)`, { values: [Buffer.alloc(300_000)] }),
    )
  const [waiting, ...leaving] = [await open(port, {}), await open(port, {}), await open(port, {})]
  for (const [place, client] of leaving.entries()) {
    client.socket.write(insert(place))
    await vi.waitFor(() => expect(writes).toHaveBeenCalledTimes(place + 1), WAIT)
    client.socket.end()
    await client.next()
  }
  const answer = waiting.ask(insert(2))
  for (let turn = 0; turn < 100; turn++) await setImmediate()
  const [begun, bytes] = [writes.mock.calls.length, server.heldBytes]
  release()
  expect([begun, bytes > 1_800_000]).toEqual([2, true])
  expect((await answer).opcode).toBe(OPCODE.result)
  expect((await db.execute('SELECT c FROM t WHERE k = 1')).rows).toHaveLength(3)
  await vi.waitFor(() => expect(server.heldBytes).toBe(0), WAIT)
})

test("the store's own warnings go to whoever runs the server, and not with a client's next answer", async () => {
  const told = []
  const { db, server, port } = await serve({ onWarning: (warning) => told.push(warning) })
  const client = await open(port, {})
  db.executor.store.warnings.add('Flushing failed').add('Flushing failed')
  expect((await client.query('SELECT key FROM system.local')).flags).toBe(0)
  expect(told).toEqual(['Flushing failed'])
  await server.close()
  db.executor.store.warnings.add('Compacting failed')
  expect((await db.execute('USE ks')).warnings).toEqual(['Compacting failed'])
})

test('a statement or batch that is too large to compile is refused, and one large literal is not', async () => {
  const client = await open((await serveBlobs({})).port, {})
  const failureOfBatch = async (cql, count) => {
    const prepared = await client.prepare(cql)
    const body = bodyOf((out) => {
      out.byte(1)
      out.int16(count)
      for (let left = count; left > 0; left--) {
        out.byte(1)
        out.raw(idOf(prepared))
        out.int16(0)
      }
      out.raw(hex('000100'))
    })
    return errorOf(await client.ask(frame(OPCODE.batch, body)))
  }
  const deletion = (count) => `DELETE FROM ks.t WHERE k IN (${'1,'.repeat(count)}1)`
  const insert = (bytes) => `INSERT INTO ks.t (k, c, v) VALUES (1, 1, 0x${'00'.repeat(bytes)})`
  const tooMany = (what) => ({ code: ERROR.invalid, message: expect.stringContaining(what) })
  expect(errorOf(await client.query(deletion(500_000)))).toEqual(tooMany('1,000,000 tokens'))
  expect(await failureOfBatch(deletion(500), 1000)).toEqual(tooMany('1,000,000 tokens'))
  expect(await failureOfBatch(insert(10_000), 1000)).toEqual(tooMany('16,777,216 characters'))
  expect(await failureOfBatch(insert(10_000), 60)).toBeUndefined()
  expect(errorOf(await client.query(insert(600_000)))).toBeUndefined()
})

test('statements share the rows of a system table until the schema changes', async () => {
  const { db, server } = await serve()
  const table = () => nodeTable(db.executor.store, { keyspace: 'system_schema', name: 'columns' }, server.endpoint)
  const first = table()
  expect(table()).toBe(first)
  await db.execute('CREATE TABLE t (k int PRIMARY KEY)')
  expect(table()).not.toBe(first)
})

test('a page of large rows ends early, and a result that is not paged has a limit', async () => {
  const client = await open((await serveBlobs({ pageBytes: 2 ** 19, resultBytes: 2 ** 20 })).port, {})
  const { body } = await client.query('SELECT * FROM ks.t', { pageSize: 100 })
  expect([body.readInt32BE(4), Math.floor(body.length / 2 ** 18)]).toEqual([0x03, 2])
  expect(errorOf(await client.query('SELECT * FROM ks.t')).message).toContain('Ask for it in pages')
})
