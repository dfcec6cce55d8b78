import type { BatchStatement } from '../cql'
import { MAX_TOKENS, overLimit } from '../limits'
import type { Bound } from '../query/terms/scope'
import { toWriteTime } from '../storage'
import type { WriteTime } from '../storage'
import { BodyReader } from './body'
import { FRAME_FLAG, OPCODE } from './frames'
import type { Frame } from './frames'
import { malformed } from './refusal'

/** By their codes. */
const CONSISTENCY_LEVELS = [
  'ANY',
  'ONE',
  'TWO',
  'THREE',
  'QUORUM',
  'ALL',
  'LOCAL_QUORUM',
  'EACH_QUORUM',
  'SERIAL',
  'LOCAL_SERIAL',
  'LOCAL_ONE',
] as const
const BATCH_TYPES: readonly BatchStatement['type'][] = ['logged', 'unlogged', 'counter']
const HAS = { values: 0x01, pageSize: 0x04, pagingState: 0x08, serial: 0x10, timestamp: 0x20, names: 0x40 } as const
/** Cassandra takes it for no timestamp, and some drivers send it so. */
const NO_TIMESTAMP = -(2n ** 63n)

/** More markers than this cannot be among a batch's tokens. */
const MOST_VALUES = MAX_TOKENS / 2

export interface Parameters {
  readonly consistency: (typeof CONSISTENCY_LEVELS)[number]
  readonly values: readonly Bound[]
  /** Those of the values, where they came by name. */
  readonly names: readonly string[] | undefined
  readonly pageSize: number | undefined
  readonly pagingState: string | undefined
  readonly timestamp: WriteTime | undefined
}

/** A statement's text, or the id under which it was prepared. */
export type Source = string | Buffer

export interface BatchEntry {
  readonly source: Source
  readonly values: readonly Bound[]
}

export type Request =
  | { readonly kind: 'OPTIONS' }
  | { readonly kind: 'STARTUP'; readonly options: ReadonlyMap<string, string> }
  | { readonly kind: 'AUTH_RESPONSE'; readonly token: Buffer | null }
  | { readonly kind: 'REGISTER'; readonly events: readonly string[] }
  | { readonly kind: 'PREPARE'; readonly cql: string }
  | { readonly kind: 'QUERY' | 'EXECUTE'; readonly source: Source; readonly parameters: Parameters }
  | {
      readonly kind: 'BATCH'
      readonly type: BatchStatement['type']
      readonly entries: readonly BatchEntry[]
      readonly parameters: Parameters
    }

/** The frame's body must not be compressed. A custom payload is passed over. */
export function parseRequest({ flags, opcode, body }: Frame): Request {
  const reader = new BodyReader(body)
  if (flags & FRAME_FLAG.payload) reader.list(() => [reader.string(), reader.bytes()])
  switch (opcode) {
    case OPCODE.options:
      return { kind: 'OPTIONS' }
    case OPCODE.startup:
      return { kind: 'STARTUP', options: new Map(reader.list(() => [reader.string().toUpperCase(), reader.string()])) }
    case OPCODE.authResponse:
      return { kind: 'AUTH_RESPONSE', token: reader.bytes() }
    case OPCODE.register:
      return { kind: 'REGISTER', events: reader.list(() => reader.string().toUpperCase()) }
    case OPCODE.prepare:
      return { kind: 'PREPARE', cql: reader.longString() }
    case OPCODE.query:
      return { kind: 'QUERY', source: reader.longString(), parameters: readParameters(reader) }
    case OPCODE.execute:
      return { kind: 'EXECUTE', source: reader.shortBytes(), parameters: readParameters(reader) }
    case OPCODE.batch: {
      const type = byCode(BATCH_TYPES, reader.byte(), 'a batch type')
      return { kind: 'BATCH', type, entries: readEntries(reader), parameters: readParameters(reader) }
    }
    default:
      throw malformed(`Unknown opcode ${opcode} for a request`)
  }
}

function byCode<Item>(items: readonly Item[], code: number, what: string): Item {
  if (code >= items.length) throw malformed(`Unknown code ${code} for ${what}`)
  return items[code]
}

/** How many values and statements the request has. */
export function countParts(request: Request): number {
  if (request.kind === 'BATCH') return request.entries.reduce((sum, { values }) => sum + 1 + values.length, 0)
  return 'parameters' in request ? request.parameters.values.length : 0
}

function readEntries(reader: BodyReader): BatchEntry[] {
  let count = 0
  return reader.list(() => {
    const entry = readEntry(reader)
    if ((count += entry.values.length) > MOST_VALUES) throw overLimit('A batch', MOST_VALUES, 'bound values')
    return entry
  })
}

function readEntry(reader: BodyReader): BatchEntry {
  const isPrepared = byCode([false, true], reader.byte(), 'the kind of a query in a batch')
  return { source: isPrepared ? reader.shortBytes() : reader.longString(), values: reader.list(() => reader.value()) }
}

function readParameters(reader: BodyReader): Parameters {
  const readLevel = (): Parameters['consistency'] => byCode(CONSISTENCY_LEVELS, reader.short(), 'a consistency level')
  const consistency = readLevel()
  const flags = reader.byte()
  const names: string[] | undefined = flags & HAS.values && flags & HAS.names ? [] : undefined
  const readValue = (): Bound => {
    names?.push(reader.string())
    return reader.value()
  }
  const values = flags & HAS.values ? reader.list(readValue) : []
  const pageSize = flags & HAS.pageSize ? reader.int() : 0
  const pagingState = flags & HAS.pagingState ? reader.bytes()?.toString('latin1') : undefined
  if (flags & HAS.serial) readLevel()
  const timestamp = flags & HAS.timestamp ? reader.long() : NO_TIMESTAMP
  return {
    consistency,
    values,
    names,
    pageSize: pageSize > 0 ? pageSize : undefined,
    pagingState: pagingState || undefined,
    timestamp: timestamp === NO_TIMESTAMP ? undefined : toWriteTime(timestamp),
  }
}
