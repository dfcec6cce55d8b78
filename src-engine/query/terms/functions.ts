import { randomBytes, randomUUID } from 'node:crypto'
import type { FunctionCall } from '../../cql'
import { invalid, portabilityNote, unsupported } from '../../errors'
import type { TableDefinition } from '../../schema'
import { asBuffer, KeyLayout, tokenOf } from '../../storage'
import type { WriteClock } from '../../storage'
import { typeName } from '../../types'
import type { ScalarKind, TypeSpec } from '../../types'
import type { Bound, Scope } from './scope'

export interface Overload {
  readonly parameters: readonly TypeSpec[]
  readonly returns: TypeSpec
  /** Not called if an argument is null: the result is then null. */
  run(args: readonly Uint8Array[], scope: Scope): Uint8Array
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

function fromTime(returns: ScalarKind, convert: (milliseconds: bigint, scope: Scope) => Uint8Array): Overload[] {
  const kinds = (['timestamp', 'timeuuid', 'date'] as const).filter((kind) => kind !== returns)
  return kinds.map((kind) => ({
    parameters: [{ kind }],
    returns: { kind: returns },
    run: ([value], scope): Uint8Array => convert(MILLISECONDS[kind](asBuffer(value)), scope),
  }))
}

function toDate(milliseconds: bigint, scope: Scope): Uint8Array {
  if (milliseconds % DAY < 0n) {
    scope.warnings.add(portabilityNote("for a time before 1970, Cassandra's toDate gives the day after the right one."))
  }
  return date(milliseconds)
}

function generator(returns: ScalarKind, generate: (clock: WriteClock) => Uint8Array): Overload[] {
  return [{ parameters: [], returns: { kind: returns }, run: (_, { clock }): Uint8Array => generate(clock) }]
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
    to_date: fromTime('date', toDate),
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

/** An argument of a call, as far as choosing among overloads needs it. */
export interface Argument {
  readonly text: string
  fits(parameter: TypeSpec): boolean
}

/** The first of a function's overloads whose parameters fit the arguments. */
export function resolveFunction({ keyspace, name, args }: FunctionCall<Argument>, table: TableDefinition): Overload {
  const native = keyspace === undefined || keyspace === 'system'
  const overloads = native ? (name === 'token' ? [token(table)] : FUNCTIONS.get(name)) : undefined
  if (!overloads) {
    if (native && NOT_YET.test(name.replaceAll('_', ''))) throw unsupported(`The function ${name} is`)
    throw invalid(`Unknown function '${keyspace === undefined ? '' : `${keyspace}.`}${name}'`)
  }
  const [{ parameters }] = overloads
  if (args.length !== parameters.length) {
    throw invalid(
      `Invalid number of arguments in call to function system.${name}: ${parameters.length} required but ${args.length} provided`,
    )
  }
  const misfit = (overload: Overload): number => overload.parameters.findIndex((type, place) => !args[place].fits(type))
  const found = overloads.find((overload) => misfit(overload) < 0)
  if (found) return found
  if (overloads.length === 1) {
    const place = misfit(overloads[0])
    throw invalid(
      `Type error: ${args[place].text} cannot be passed as argument ${place} of function system.${name} of type ` +
        typeName(parameters[place]),
    )
  }
  const known = overloads.map(
    (one) => `system.${name} : (${one.parameters.map(typeName).join(', ')}) -> ${typeName(one.returns)}`,
  )
  throw invalid(
    `Invalid call to function ${name}, none of its type signatures match (known type signatures: ${known.join(', ')})`,
  )
}

export function callFunction(overload: Overload, args: readonly Bound[], scope: Scope): Uint8Array | null {
  if (args.includes(undefined)) throw invalid('Invalid unset value for argument in call to function')
  return args.every((argument) => !!argument) ? overload.run(args, scope) : null
}
