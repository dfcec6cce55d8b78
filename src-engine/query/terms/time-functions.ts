import { randomBytes, randomUUID } from 'node:crypto'
import { invalid, portabilityNote } from '../../errors'
import { asBuffer } from '../../storage'
import type { WriteClock } from '../../storage'
import { typeOf } from '../../types'
import type { ScalarKind } from '../../types'
import { addMonths, DAY, durationParts, floorDivide, monthNumber } from './months'
import { bigintBytes, intBytes, readInteger } from './numbers'
import { strict, withOldNames } from './overload'
import type { Definitions, ScalarOverload } from './overload'
import type { Scope } from './scope'

type InstantKind = 'timestamp' | 'date' | 'timeuuid'

const MILLISECOND_NANOS = 1_000_000n
/** From 15 October 1582, where a timeuuid and the Gregorian calendar count from, to 1970, in milliseconds. */
const UUID_EPOCH = 12_219_292_800_000n
const TICKS_PER_MILLISECOND = 10_000n
/** A random clock sequence and node, with the variant's and the multicast bit set. */
const PROCESS_NODE = (randomBytes(8).readBigUInt64BE() & 0x3fffffffffffffffn) | 0x8000010000000000n
const DURATION = typeOf({ kind: 'duration' })

/** Milliseconds since 1970. */
function readInstant(kind: InstantKind, value: Uint8Array): bigint {
  const bytes = asBuffer(value)
  if (kind === 'timestamp') return bytes.readBigInt64BE()
  if (kind === 'date') return BigInt(bytes.readUInt32BE() - 2 ** 31) * DAY
  const high = (BigInt(bytes.readUInt16BE(6) & 0xfff) << 48n) | (BigInt(bytes.readUInt16BE(4)) << 32n)
  return (high | BigInt(bytes.readUInt32BE())) / TICKS_PER_MILLISECOND - UUID_EPOCH
}

function timeuuid(ticks: bigint, node: bigint): Uint8Array {
  const high =
    ((ticks & 0xffffffffn) << 32n) | (((ticks >> 32n) & 0xffffn) << 16n) | 0x1000n | ((ticks >> 48n) & 0xfffn)
  return Buffer.concat([bigintBytes(high), bigintBytes(node)])
}

export function firstTimeuuid(time: bigint): Uint8Array {
  return timeuuid((time + UUID_EPOCH) * TICKS_PER_MILLISECOND, 0x8080808080808080n)
}

function lastTimeuuid(time: bigint): Uint8Array {
  return timeuuid((time + 1n + UUID_EPOCH) * TICKS_PER_MILLISECOND - 1n, 0x7f7f7f7f7f7f7f7fn)
}

function dateBytes(time: bigint): Uint8Array {
  return intBytes(Number(floorDivide(time, DAY)) + 2 ** 31)
}

function toDate(time: bigint, scope: Scope): Uint8Array {
  if (time % DAY < 0n) {
    scope.warnings.add(portabilityNote("for a time before 1970, Cassandra's toDate gives the day after the right one."))
  }
  return dateBytes(time)
}

function noteJulian(times: readonly bigint[], scope: Scope): void {
  if (times.some((time) => time < -UUID_EPOCH)) {
    scope.warnings.add(portabilityNote('before 15 October 1582, Cassandra counts months by the Julian calendar.'))
  }
}

/** Months come first, and a day that the new month lacks becomes its last. */
export function shiftTime(
  kind: 'timestamp' | 'date',
  value: Uint8Array,
  operator: '+' | '-',
  duration: Uint8Array,
  scope: Scope,
): Uint8Array {
  const [months, days, nanos] = durationParts(duration).map((part) => (operator === '-' ? -part : part))
  if ((kind === 'date' ? nanos : nanos % MILLISECOND_NANOS) !== 0n) {
    const unit = kind === 'date' ? 'day' : 'millisecond'
    throw invalid(`The duration must have a ${unit} precision. Was: ${DURATION.format(duration)}`)
  }
  const time = readInstant(kind, value)
  const millis = nanos / MILLISECOND_NANOS
  const shifted = addMonths(time, months) + days * DAY + millis
  if (months !== 0n) {
    noteJulian([time, shifted], scope)
    if (BigInt.asIntN(32, millis) !== millis) {
      scope.warnings.add(
        portabilityNote('in a duration with months, Cassandra miscounts more than 596 hours. Spell them as days.'),
      )
    }
  }
  return kind === 'date' ? dateBytes(shifted) : bigintBytes(shifted)
}

function requireForward(parts: readonly bigint[]): void {
  if (parts.some((part) => part < 0n)) throw invalid('Negative durations are not supported by the floor function')
}

/** The last of `start`, `start + step`, `start + 2 × step` and so on that is not after `time`. */
function floorInstant(time: bigint, step: readonly bigint[], start: bigint, scope: Scope): bigint {
  if (start > time) throw invalid('The floor function starting time is greater than the provided time')
  requireForward(step)
  const [months, days, nanos] = step
  const millis = days * DAY + nanos / MILLISECOND_NANOS
  if (months === 0n) return millis === 0n ? time : time - ((time - start) % millis)

  noteJulian([start], scope)
  const after = (steps: bigint): bigint => addMonths(start, steps * months) + steps * millis
  const most = (monthNumber(time) - monthNumber(start)) / months
  let [low, high] = [0n, most]
  while (low < high) {
    const middle = (low + high + 1n) / 2n
    if (after(middle) <= time) low = middle
    else high = middle - 1n
  }
  const startsLateInMonth = monthNumber(start - 28n * DAY) === monthNumber(start)
  if (low < most && (millis === 0n || startsLateInMonth)) {
    scope.warnings.add(
      portabilityNote("Cassandra's floor by months can miss the period's start. Start at the beginning of a month."),
    )
  }
  return after(low)
}

function floors(kind: InstantKind): ScalarOverload[] {
  const returns = kind === 'date' ? kind : 'timestamp'
  const run = ([value, duration, start]: readonly Uint8Array[], scope: Scope): Uint8Array => {
    const step = durationParts(duration)
    if ((kind === 'date' ? step[2] : step[2] % MILLISECOND_NANOS) !== 0n) {
      const [what, unit] = kind === 'date' ? ['floor on date values', 'day'] : ['floor', 'millisecond']
      throw invalid(
        `The ${what} cannot be computed for the ${DURATION.format(duration)} duration as precision is below 1 ${unit}`,
      )
    }
    const floor = floorInstant(readInstant(kind, value), step, start ? readInstant(returns, start) : 0n, scope)
    return kind === 'date' ? dateBytes(floor) : bigintBytes(floor)
  }
  return [strict([kind, 'duration'], returns, run), strict([kind, 'duration', returns], returns, run)]
}

function floorTimeOfDay([value, duration]: readonly Uint8Array[]): Uint8Array {
  const step = durationParts(duration)
  requireForward(step)
  const [months, days, nanos] = step
  if (months !== 0n || days !== 0n || nanos > DAY * MILLISECOND_NANOS) {
    throw invalid('For time values, the floor can only be computed for durations smaller that a day')
  }
  const time = readInteger(value)
  return nanos === 0n ? value : bigintBytes(time - (time % nanos))
}

function conversions(
  kinds: readonly InstantKind[],
  returns: ScalarKind,
  convert: (time: bigint, scope: Scope) => Uint8Array,
): ScalarOverload[] {
  return kinds.map((kind) => strict([kind], returns, ([value], scope) => convert(readInstant(kind, value), scope)))
}

function monotonic(overloads: readonly ScalarOverload[]): ScalarOverload[] {
  return overloads.map((overload) => ({ ...overload, monotonic: true }))
}

function generator(returns: ScalarKind, generate: (clock: WriteClock) => Uint8Array): ScalarOverload[] {
  return [strict([], returns, (_, { clock }) => generate(clock))]
}

const now = generator('timeuuid', (clock) =>
  timeuuid(BigInt(clock.next()) * 10n + UUID_EPOCH * TICKS_PER_MILLISECOND, PROCESS_NODE),
)

export const TO_DATE: readonly ScalarOverload[] = conversions(['timestamp', 'timeuuid'], 'date', toDate)
export const TO_TIMESTAMP: readonly ScalarOverload[] = conversions(['timeuuid', 'date'], 'timestamp', bigintBytes)

export const TIME_FUNCTIONS: Definitions = withOldNames({
  uuid: generator('uuid', () => Buffer.from(randomUUID().replaceAll('-', ''), 'hex')),
  now,
  current_timeuuid: now,
  current_timestamp: generator('timestamp', (clock) => bigintBytes(BigInt(clock.milliseconds()))),
  current_date: generator('date', (clock) => dateBytes(BigInt(clock.milliseconds()))),
  current_time: generator('time', (clock) => bigintBytes((BigInt(clock.milliseconds()) % DAY) * MILLISECOND_NANOS)),
  to_date: monotonic(TO_DATE),
  to_timestamp: monotonic(TO_TIMESTAMP),
  to_unix_timestamp: monotonic(conversions(['timeuuid', 'timestamp', 'date'], 'bigint', bigintBytes)),
  min_timeuuid: conversions(['timestamp'], 'timeuuid', firstTimeuuid),
  max_timeuuid: conversions(['timestamp'], 'timeuuid', lastTimeuuid),
  floor: monotonic([
    ...floors('timestamp'),
    ...floors('timeuuid'),
    ...floors('date'),
    strict(['time', 'duration'], 'time', floorTimeOfDay),
  ]),
})
