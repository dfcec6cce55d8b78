import { randomBytes, randomUUID } from 'node:crypto'
import type { FunctionCall } from '../../cql'
import { invalid, unsupported } from '../../errors'
import type { TableDefinition } from '../../schema'
import { asBuffer, KeyLayout, tokenOf } from '../../storage'
import type { WriteClock } from '../../storage'
import { typeName } from '../../types'
import type { ScalarKind, TypeSpec } from '../../types'

export interface Overload {
  readonly parameters: readonly TypeSpec[]
  readonly returns: TypeSpec
  /** Not called if an argument is null: the result is then null. */
  run(args: readonly Uint8Array[], clock: WriteClock): Uint8Array
}

const DAY = 86_400_000n
/** From 15 October 1582, where a timeuuid counts from, to 1970, in milliseconds. */
const UUID_EPOCH = 12_219_292_800_000n
const TICKS_PER_MILLISECOND = 10_000n
/** A random clock sequence and node, with the variant's and the multicast bit set. */
const PROCESS_NODE = (randomBytes(8).readBigUInt64BE() & 0x3fffffffffffffffn) | 0x8000010000000000n

/** Cassandra's other functions, by their names without underscores. */
const NOT_YET =
  /^(min|max|sum|avg|abs|exp|log|log10|round|tojson|fromjson|maxwritetime|mapkeys|mapvalues|(collection|similarity|mask|blobas)\w+|\w+asblob)$/

export function bigintBytes(value: bigint): Uint8Array {
  const bytes = Buffer.alloc(8)
  bytes.writeBigInt64BE(BigInt.asIntN(64, value))
  return bytes
}

export function intBytes(value: number): Uint8Array {
  const bytes = Buffer.alloc(4)
  bytes.writeInt32BE(value | 0)
  return bytes
}

function timeuuid(ticks: bigint, node: bigint): Uint8Array {
  const high =
    ((ticks & 0xffffffffn) << 32n) | (((ticks >> 32n) & 0xffffn) << 16n) | 0x1000n | ((ticks >> 48n) & 0xfffn)
  return Buffer.concat([bigintBytes(high), bigintBytes(node)])
}

function date(milliseconds: bigint): Uint8Array {
  const days = (milliseconds - (((milliseconds % DAY) + DAY) % DAY)) / DAY
  return intBytes(Number(days) + 2 ** 31)
}

/** How each temporal type gives milliseconds since 1970. */
const MILLISECONDS = {
  timestamp: (bytes: Buffer): bigint => bytes.readBigInt64BE(),
  date: (bytes: Buffer): bigint => BigInt(bytes.readUInt32BE() - 2 ** 31) * DAY,
  timeuuid(bytes: Buffer): bigint {
    const high = (BigInt(bytes.readUInt16BE(6) & 0xfff) << 48n) | (BigInt(bytes.readUInt16BE(4)) << 32n)
    return (high | BigInt(bytes.readUInt32BE())) / TICKS_PER_MILLISECOND - UUID_EPOCH
  },
}

function fromTime(returns: ScalarKind, convert: (milliseconds: bigint) => Uint8Array): Overload[] {
  return (['timestamp', 'timeuuid', 'date'] as const).map((kind) => ({
    parameters: [{ kind }],
    returns: { kind: returns },
    run: ([value]): Uint8Array => convert(MILLISECONDS[kind](asBuffer(value))),
  }))
}

function generator(returns: ScalarKind, generate: (clock: WriteClock) => Uint8Array): Overload[] {
  return [{ parameters: [], returns: { kind: returns }, run: (_, clock): Uint8Array => generate(clock) }]
}

const now = generator('timeuuid', (clock) =>
  timeuuid(BigInt(clock.next()) * 10n + UUID_EPOCH * TICKS_PER_MILLISECOND, PROCESS_NODE),
)

/** Cassandra 5.0 has each name both with and without underscores. */
const FUNCTIONS: ReadonlyMap<string, readonly Overload[]> = new Map(
  Object.entries({
    uuid: generator('uuid', () => Buffer.from(randomUUID().replaceAll('-', ''), 'hex')),
    now,
    current_timeuuid: now,
    current_timestamp: generator('timestamp', (clock) => bigintBytes(BigInt(clock.milliseconds()))),
    current_date: generator('date', (clock) => date(BigInt(clock.milliseconds()))),
    current_time: generator('time', (clock) => bigintBytes((BigInt(clock.milliseconds()) % DAY) * 1_000_000n)),
    to_timestamp: fromTime('timestamp', bigintBytes),
    to_unix_timestamp: fromTime('bigint', bigintBytes),
    to_date: fromTime('date', date),
    min_timeuuid: fromTime('timeuuid', (time) =>
      timeuuid((time + UUID_EPOCH) * TICKS_PER_MILLISECOND, 0x8080808080808080n),
    ),
    max_timeuuid: fromTime('timeuuid', (time) =>
      timeuuid((time + 1n + UUID_EPOCH) * TICKS_PER_MILLISECOND - 1n, 0x7f7f7f7f7f7f7f7fn),
    ),
  }).flatMap(([name, overloads]) => [name, name.replaceAll('_', '')].map((spelling) => [spelling, overloads] as const)),
)

function token(table: TableDefinition): Overload {
  const layout = new KeyLayout(table)
  return {
    parameters: layout.partitionColumns.map(({ type }) => type),
    returns: { kind: 'bigint' },
    run: (values): Uint8Array => tokenOf(layout.key(values)),
  }
}

/** The first of a function's overloads whose parameters all `fit` the call's arguments. */
export function resolveFunction<Argument>(
  { keyspace, name, args }: FunctionCall<Argument>,
  table: TableDefinition,
  fits: (argument: Argument, parameter: TypeSpec) => boolean,
): Overload {
  const native = keyspace === undefined || keyspace === 'system'
  const overloads = native ? (name === 'token' ? [token(table)] : FUNCTIONS.get(name)) : undefined
  if (!overloads) {
    if (native && NOT_YET.test(name.replaceAll('_', ''))) throw unsupported(`The function ${name} is`)
    throw invalid(`Unknown function ${keyspace === undefined ? '' : `${keyspace}.`}${name} called`)
  }
  const required = overloads[0].parameters.length
  if (args.length !== required) {
    throw invalid(
      `Invalid number of arguments in call to function system.${name}: ${required} required but ${args.length} provided`,
    )
  }
  const found = overloads.find(({ parameters }) => parameters.every((type, place) => fits(args[place], type)))
  if (found) return found
  const known = overloads.map(
    ({ parameters, returns }) => `(${parameters.map(typeName).join(', ')}) -> ${typeName(returns)}`,
  )
  throw invalid(
    `Invalid call to function ${name}, none of its type signatures match (known type signatures: ${known.join(', ')})`,
  )
}

export function callFunction(
  overload: Overload,
  args: readonly (Uint8Array | null | undefined)[],
  clock: WriteClock,
): Uint8Array | null {
  if (args.includes(undefined)) throw invalid('Invalid unset value for argument in call to function')
  return args.every((argument) => !!argument) ? overload.run(args, clock) : null
}
