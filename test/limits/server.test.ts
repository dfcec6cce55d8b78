import { expect, test } from 'vitest'
import { bodyOf } from '../../src-engine/protocol/body'
import { OPCODE } from '../../src-engine/protocol/frames'
import { errorOf, execute, frame, idOf, queryBody, RawClient } from '../protocol/raw-client'
import { CREATE_KEYSPACE, scratchFolder } from '../support/scratch'
import { listed } from './statements'
import { startServer } from './ways'

/** Set by `npm run test:limits`. */
const IS_WHOLE = process.env.SIBYL_ALL_LIMITS !== undefined
const MIB = 2 ** 20

/** Runs `load` against a server with a heap of so many MiB, which must go on answering. */
async function expectWithin(heap: number, peak: number, load: (client: RawClient, port: number) => Promise<void>) {
  const { port, ended, close } = await startServer(scratchFolder(), heap)
  const client = await RawClient.ready(port)
  for (const cql of [CREATE_KEYSPACE, 'CREATE TABLE ks.t (k int PRIMARY KEY, v text, l frozen<list<text>>)'])
    await client.query(cql)
  await client.query('INSERT INTO ks.t (k, v) VALUES (0, ?)', { values: [Buffer.alloc(MIB, 'a')] })
  await Promise.race([load(client, port), ended])
  expect(((await client.query('SELECT k FROM ks.t WHERE k = 0')) ?? (await ended)).opcode).toBe(OPCODE.result)
  const most = await close()
  if (IS_WHOLE) console.log(`${expect.getState().currentTestName}: ${most} MiB at the most`)
  expect(most).toBeLessThan(peak)
}

const longList = (count: number, first: number) => `SELECT k FROM ks.t WHERE k IN (${first},${listed(count, () => 1)})`

test('a row of JSON, or of one value many times, is refused before it is made', () =>
  expectWithin(192, 640, async (client) => {
    for (const json of ['JSON', ''])
      expect(errorOf(await client.query(`SELECT ${json} ${listed(5000, () => 'v')} FROM ks.t`)).message).toContain(
        'at most',
      )
  }))

if (IS_WHOLE) {
  test('prepared statements do not fill the heap, and the oldest still runs', () =>
    expectWithin(128, 512, async (client) => {
      const first = await client.prepare(longList(10_000, 0))
      for (let count = 180; count > 0; count--) await client.prepare(longList(10_000, count))
      expect(errorOf(await client.ask(execute(first)))).toBeUndefined()
    }))

  test('long statements that many clients send at once do not fill the heap', () =>
    expectWithin(768, 1280, async (_, port) => {
      const send = async (_, place: number) => {
        const client = await RawClient.ready(port)
        const queries = [0, 1, 2, 3].map((stream) =>
          frame(OPCODE.query, queryBody(longList(100_000, place * 4 + stream)), { stream }),
        )
        client.socket.write(Buffer.concat(queries))
        for (let left = queries.length; left > 0 && (await client.next());) left--
      }
      await Promise.all(Array.from({ length: 8 }, send))
    }))

  test('the writes of clients that have left do not fill the memory', () =>
    expectWithin(768, 1280, async (client, port) => {
      const prepared = await client.prepare(`UPDATE ks.t SET v = ? WHERE k IN (${listed(150, (at) => at + 1)})`)
      const write = execute(prepared, { values: [Buffer.alloc(100_000, 'a')] })
      const leaving = await Promise.all(Array.from({ length: 100 }, () => RawClient.ready(port)))
      for (const { socket } of leaving) socket.end(write)
      await Promise.all(leaving.map((one) => one.next()))
    }))

  test('a frame is read up to 16 MiB, but not millions of values or elements in it', () =>
    expectWithin(384, 768, async (client, port) => {
      const padded = (bytes: number) => frame(OPCODE.query, queryBody('USE ks'.padEnd(bytes - 13)))
      expect(errorOf(await client.ask(padded(16 * MIB)))).toBeUndefined()
      expect(errorOf(await (await RawClient.ready(port)).ask(padded(16 * MIB + 1))).message).toContain('16777216')

      const prepared = await client.prepare('UPDATE ks.t SET l = ? WHERE k = 1')
      const ofElements = async (count: number) => {
        const list = Buffer.alloc(4 + 4 * count)
        list.writeInt32BE(count)
        return errorOf(await client.ask(execute(prepared, { values: [list] })))?.message
      }
      expect(await ofElements(1_000_000)).toBeUndefined()
      for (const count of [1_000_001, 4_000_000]) expect(await ofElements(count)).toContain('1,000,000 elements')
      const entry = Buffer.concat([Buffer.of(1), idOf(prepared), Buffer.of(255, 255), Buffer.alloc(4 * 0xffff)])
      const batch = bodyOf((out) =>
        out.raw(Buffer.concat([Buffer.of(1, 0, 60), ...Array(60).fill(entry), Buffer.of(0, 1, 0)])),
      )
      expect(errorOf(await client.ask(frame(OPCODE.batch, batch))).message).toContain('500,000 bound values')
    }))
}
