import { expect, onTestFinished } from 'vitest'
import { quoteName } from '../../src-engine/cql'
import { invalid } from '../../src-engine/errors'
import { ProtocolServer } from '../../src-engine/protocol'
import { bodyOf } from '../../src-engine/protocol/body'
import { FRAME_FLAG, OPCODE } from '../../src-engine/protocol/frames'
import { compress } from '../../src-engine/protocol/lz4'
import { ERROR } from '../../src-engine/protocol/refusal'
import { requireTable } from '../../src-engine/schema'
import { EVERY_TYPE, fill, USER_TYPES, Values } from '../export/every-type'
import { errorOf, execute, frame, idOf, queryBody, RawClient, startup } from '../protocol/raw-client'
import { mutateBytes, randomBytes } from '../support/mutate'
import { CREATE_KEYSPACE, SASI, scratchFolder } from '../support/scratch'
import { openQuickly, readEverything } from './cql'
import { Fuzzing, mustWork } from './fuzzing'

const HEADER_BYTES = 9
const PAGED = [
  'SELECT id FROM ks.t',
  'SELECT id, count(*) FROM ks.t GROUP BY id',
  'SELECT id FROM ks.t WHERE id IN (0, 1, 2)',
]
const SORTED = 'SELECT id FROM ks.t WHERE id IN (0, 1) ORDER BY "=Key" DESC'

/** Throws as the library would. */
function check(answer) {
  const error = errorOf(answer)
  if (error) throw error.code === ERROR.server ? new Error(error.message) : invalid(error.message)
}

async function serveEveryType() {
  const db = await openQuickly(scratchFolder())
  for (const cql of [CREATE_KEYSPACE, 'USE ks', ...USER_TYPES, `CREATE TABLE t ${EVERY_TYPE}`]) await db.execute(cql)
  await fill(db, 't', new Values(1), 6)
  const server = await ProtocolServer.start(db, { port: 0, password: null })
  onTestFinished(() => server.close().then(() => db.close()))
  const client = await RawClient.ready(server.endpoint.port)
  return { db, server, client, port: server.endpoint.port }
}

function pagedQuery(cql: string, pagingState: Uint8Array) {
  const body = bodyOf((out) => {
    out.value(Buffer.from(cql))
    out.raw(Buffer.from('00010c00000001', 'hex'))
    out.value(pagingState)
  })
  return frame(OPCODE.query, body)
}

/** Damaged bytes for markers of every type, in writes, filters, keys and indexes; and damaged paging states. */
export async function fuzzValues(share: number) {
  const fuzzing = new Fuzzing('Bound values', share)
  const { random } = fuzzing
  const { db, client } = await serveEveryType()
  const values = new Values(random.integer(0, 2 ** 30))
  const columns = requireTable(db.schema, { keyspace: 'ks', name: 't' }, undefined).columns.slice(3)
  const targets = []
  const targetOf = async ({ name, type }, place) => {
    const column = quoteName(name)
    const index = `INDEX ON t (${column}) ${random.pick(['', "USING 'sai'", `USING ${SASI}`])}`
    await fuzzing.also(index, () => db.execute(`CREATE ${index.includes('SASI') ? 'CUSTOM ' : ''}${index}`))
    const statements = [
      `UPDATE ks.t SET ${column} = ? WHERE id = ${place % 8} AND "=Key" = ''`,
      `UPDATE ks.t SET ${column} = ? WHERE id = ${place % 8} AND "=Key" = 'a' IF ${column} != null`,
      `UPDATE ks.t SET shared = '' WHERE id = ${place % 8} AND "=Key" = '' IF ${column} > ?`,
      `SELECT JSON ${column}, toJson(mask_replace(${column}, ?)) FROM ks.t LIMIT 1`,
      ...['=', '<'].map((operator) => `SELECT id FROM ks.t WHERE ${column} ${operator} ? ALLOW FILTERING`),
    ]
    const prepared = []
    for (const cql of statements) prepared.push({ cql, answer: await client.prepare(cql) })
    return { type, prepared: prepared.filter(({ answer }) => !errorOf(answer)) }
  }
  for (let tried = 1; fuzzing.goesOn; tried++) {
    if (random.chance(0.1)) {
      const cql = random.pick([...PAGED, SORTED])
      const { body } = await client.query(cql, { pageSize: 1 })
      const state = body.toString('latin1', 16, 16 + body.readInt32BE(12))
      const damaged = random.chance(0.3)
        ? mutateBytes(random, Buffer.from(state))
        : Buffer.from(mutateBytes(random, Buffer.from(state, 'base64url')).toString('base64url'))
      await fuzzing.try(`${cql} from ${damaged}`, () => client.ask(pagedQuery(cql, damaged)).then(check))
      continue
    }
    const place = random.integer(0, columns.length - 1)
    const { type, prepared } = (targets[place] ??= await targetOf(columns[place], place))
    const { cql, answer } = random.pick(prepared)
    const bytes = random.chance(0.1)
      ? randomBytes(random, random.integer(0, 17))
      : mutateBytes(random, values.any(type))
    const input = `${cql} with 0x${bytes.toString('hex')}`
    await fuzzing.try(input, () => client.ask(execute(answer, { values: [bytes] })).then(check))
    if (cql.startsWith('UPDATE')) {
      const select = `SELECT ${quoteName(columns[place].name)} FROM t WHERE id = ${place % 8}`
      const spelling = random.pick(['text', 'json'])
      await fuzzing.also(input, () =>
        mustWork(Promise.all([db.execute(select), db.executeSpelled(select, [], { spelling })])),
      )
    }
    if (tried % 2000 === 0) await fuzzing.also(input, () => mustWork(readEverything(db)))
  }
  await fuzzing.also('the end', () => mustWork(readEverything(db)))
  fuzzing.finish()
}

async function validFrames(client: RawClient) {
  const insert = 'INSERT INTO ks.t (id, "=Key") VALUES (?, ?)'
  const values = [Buffer.of(0, 0, 0, 1), Buffer.from('key')]
  const prepared = await client.prepare(insert)
  const batch = bodyOf((out) => {
    out.raw(Uint8Array.of(0, 0, 2))
    for (const kind of [0, 1]) {
      out.byte(kind)
      if (kind === 1) out.raw(idOf(prepared))
      else out.value(Buffer.from(insert))
      out.int16(values.length)
      for (const value of values) out.value(value)
    }
    out.raw(Buffer.from('00013000080000000000000001', 'hex'))
  })
  const named = bodyOf((out) => {
    out.value(Buffer.from('SELECT id FROM ks.t WHERE id IN :ids LIMIT :most'))
    out.raw(Buffer.from('0001410002', 'hex'))
    for (const [name, hex] of Object.entries({ ids: '000000010000000400000001', most: '00000002' })) {
      out.string(name)
      out.value(Buffer.from(hex, 'hex'))
    }
  })
  const payload = Buffer.concat([Buffer.from('000100016b0000000176', 'hex'), queryBody('USE ks')])
  return [
    ...[startup({ COMPRESSION: 'lz4' }), frame(OPCODE.options), frame(OPCODE.batch, batch), frame(OPCODE.query, named)],
    frame(
      OPCODE.register,
      bodyOf((out) => out.strings(['SCHEMA_CHANGE'])),
    ),
    frame(
      OPCODE.authResponse,
      bodyOf((out) => out.value(Buffer.from('\0sibyl\0secret'))),
    ),
    frame(
      OPCODE.prepare,
      bodyOf((out) => out.value(Buffer.from(insert))),
    ),
    frame(OPCODE.query, payload, { flags: FRAME_FLAG.payload | FRAME_FLAG.tracing }),
    frame(OPCODE.query, queryBody(insert, { values })),
    frame(OPCODE.query, queryBody(`SELECT key, key, key, key, key, key FROM system.local`, { pageSize: 1 })),
    execute(prepared, { values }),
  ]
}

/** Damaged requests of every kind: in their bodies, their LZ4, or their headers. */
export async function fuzzFrames(share: number) {
  const fuzzing = new Fuzzing('Frames', share)
  const { random } = fuzzing
  const { db, server, client: bystander, port } = await serveEveryType()
  const frames = await validFrames(bystander)
  const bodies = frames.map((bytes) => bytes.subarray(HEADER_BYTES))
  let client: RawClient | undefined
  while (fuzzing.goesOn) {
    const valid = random.pick(frames)
    const [flags, opcode, body] = [valid[1], valid[4], valid.subarray(HEADER_BYTES)]
    const packed = { flags: flags | FRAME_FLAG.compressed }
    const isFramed = random.chance(0.85)
    const bytes = !isFramed
      ? mutateBytes(random, Buffer.concat([valid, random.pick(frames)]), frames)
      : random.weighted(
          [6, () => frame(opcode, mutateBytes(random, body, bodies), { flags })],
          [3, () => frame(opcode, mutateBytes(random, compress(body)), packed)],
          [
            1,
            () =>
              frame(random.integer(0, 17), randomBytes(random, random.integer(0, 40)), {
                flags: random.integer(0, 15),
              }),
          ],
        )
    const isGreeting = opcode === OPCODE.startup
    if (isGreeting) client?.socket.destroy()
    client = isGreeting ? new RawClient(port) : (client ?? (await RawClient.ready(port, { COMPRESSION: 'lz4' })))
    const asking = client
    let isOver = isGreeting || !isFramed
    await fuzzing.try(bytes, async () => {
      if (isFramed) {
        const answer = await asking.ask(bytes)
        isOver ||= errorOf(answer)?.code === ERROR.protocol
        return check(answer)
      }
      asking.socket.end(bytes)
      const answers = []
      for (let answer; (answer = await asking.next());) answers.push(answer)
      answers.sort((a, b) => (errorOf(a)?.code ?? 0) - (errorOf(b)?.code ?? 0)).forEach(check)
    })
    if (isOver) client = void asking.socket.destroy()
  }
  client?.socket.destroy()
  expect(errorOf(await bystander.query('SELECT key FROM system.local'))).toBeUndefined()
  await readEverything(db)
  await expect.poll(() => server.heldBytes, { timeout: 20_000, interval: 5 }).toBe(0)
  fuzzing.finish()
}
