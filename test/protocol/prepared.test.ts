import { expect, onTestFinished, test, vi } from 'vitest'
import { ProtocolServer } from '../../src-engine/protocol'
import { ERROR } from '../../src-engine/protocol/refusal'
import { errorOf, execute, idOf, RawClient } from './raw-client'
import { connectDriver, serve } from './served'

const INSERT = 'INSERT INTO ks.t (k, v) VALUES (?, ?)'
const STALE = { code: ERROR.invalid, message: expect.stringContaining('markers have changed') }
const int = (value: number) => Buffer.of(0, 0, 0, value)

async function remaking(options = {}) {
  const served = await serve(options)
  const remake = async (type: string, fields?: string) => {
    for (const what of ['TABLE IF EXISTS t', 'TYPE IF EXISTS u']) await served.db.execute(`DROP ${what}`)
    if (fields) await served.db.execute(`CREATE TYPE u (${fields})`)
    await served.db.execute(`CREATE TABLE t (k int PRIMARY KEY, v ${type})`)
  }
  const stored = async () => (await served.db.execute('SELECT v FROM t')).rows.map(({ v }) => v)
  const open = async () => {
    const client = await RawClient.ready(served.port)
    onTestFinished(() => void client.socket.destroy())
    return client
  }
  return { ...served, remake, stored, open }
}

test("a driver's statement stores nothing in a table that was made again with other types", async () => {
  const { port, remake, stored } = await remaking()
  const [stale, fresh] = [await connectDriver(port), await connectDriver(port)]
  const insert = (client, k) => client.execute(INSERT, [k, 7], { prepare: true })
  await remake('int')
  await insert(stale, 1)
  await remake('float')
  await insert(fresh, 2)
  await expect(insert(stale, 3)).rejects.toMatchObject(STALE)
  await expect(stale.batch([{ query: INSERT, params: [4, 7] }], { prepare: true })).rejects.toMatchObject(STALE)
  expect(await stored()).toEqual([7])
  await remake('int')
  await insert(stale, 5)
  expect(await stored()).toEqual([7])
})

test('a restart does not make the server forget what an id was for', async () => {
  const { db, server, port, remake, stored } = await remaking()
  await remake('int')
  const client = await connectDriver(port, { rePrepareOnUp: false })
  const insert = () => client.execute(INSERT, [1, 7], { prepare: true })
  await insert()
  await server.close()
  await remake('float')
  const restarted = await ProtocolServer.start(db, { port, password: null })
  onTestFinished(() => restarted.close())
  await vi.waitFor(() => expect(insert()).rejects.toMatchObject(STALE), { timeout: 60_000, interval: 20 })
  expect(await stored()).toEqual([])
  // The driver must not have taken the new types for the old id.
  await remake('int')
  await insert()
  expect(await stored()).toEqual([7])
})

test.each([
  ['list<int>', undefined, 'list<float>', undefined],
  ['tuple<int, int>', undefined, 'tuple<int, date>', undefined],
  ['vector<int, 2>', undefined, 'bigint', undefined],
  ['frozen<u>', 'a int', 'frozen<u>', 'a float'],
  ['frozen<u>', 'a int, b int', 'frozen<u>', 'b int, a int'],
  ['frozen<u>', 'a int, b int', 'frozen<u>', 'a int'],
])('an id for %s (%s) is refused for %s (%s)', async (type, fields, otherType, otherFields) => {
  const { remake, open } = await remaking()
  const client = await open()
  await remake(type, fields)
  const prepared = await client.prepare(INSERT)
  await remake(otherType, otherFields)
  expect(errorOf(await client.ask(execute(prepared, { values: [int(1), null] })))).toEqual(STALE)
  expect(errorOf(await client.ask(execute(await client.prepare(INSERT), { values: [int(1), null] })))).toBeUndefined()
})

test('an id outlasts a new field of a user type, for each request that was told to prepare again', async () => {
  const { db, remake, stored, open } = await remaking()
  const client = await open()
  await remake('frozen<u>', 'a int')
  const prepared = await client.prepare(INSERT)
  const insert = async () =>
    errorOf(await client.ask(execute(prepared, { values: [int(1), Buffer.concat([int(4), int(7)])] })))
  await db.execute('ALTER TYPE u ADD b text')
  expect([await insert(), await insert()]).toMatchObject([{ code: ERROR.unprepared }, { code: ERROR.unprepared }])
  for (let left = 2; left > 0; left--) expect(idOf(await client.prepare(INSERT))).toEqual(idOf(prepared))
  expect(await insert()).toBeUndefined()
  expect(await stored()).toEqual([{ a: 7, b: null }])
  expect(idOf(await client.prepare(INSERT))).not.toEqual(idOf(prepared))
})

test('a prepared statement that is not kept compiled still runs, until its text gives way', async () => {
  const { remake, stored, open } = await remaking({ limits: { compiledBytes: 1, preparedBytes: 600 } })
  const client = await open()
  await remake('int')
  const insert = execute(await client.prepare(INSERT), { values: [int(1), int(7)] })
  await client.ask(insert)
  expect(await stored()).toEqual([7])
  await client.prepare('SELECT v FROM ks.t')
  expect(errorOf(await client.ask(insert)).code).toBe(ERROR.unprepared)
})
