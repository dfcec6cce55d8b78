import { formatCount } from '../../plan'
import { asBuffer } from '../../storage'
import { typeOf } from '../../types'
import type { TypeSpec } from '../../types'

/** A bucket's width in the units of its scale, and in words. */
export interface Width {
  readonly units: number
  readonly text: string
}

/** How the values of a type lie on a line. */
export interface Scale {
  /** Never falls as values rise. A bigint on a scale of whole numbers. The value must not be empty. */
  position(value: Uint8Array): bigint | number
  /** Completes "the column's value", to say what a position is. */
  readonly unit: string
  /** Round ones, the widest first. */
  readonly widths: readonly Width[]
  /** The width in units to take where the data shows none. */
  readonly usual: number
}

/** Of a UUID's clock, in 100 ns. */
const TICKS_BEFORE_1970 = 0x01b21dd213814000n
const HOUR = 3_600_000
const DAY = 24 * HOUR

function roundWidths(leastExponent: number): Width[] {
  const widths: Width[] = []
  for (let exponent = 18; exponent >= leastExponent; exponent--) {
    for (const digit of [5, 2, 1]) {
      const units = Number(`${digit}e${exponent}`)
      widths.push({ units, text: units >= 1 ? formatCount(units) : String(units) })
    }
  }
  return widths
}

/** For a scale on which a millisecond is so many units. */
function timeWidths(unitsPerMillisecond: number, least: number): Width[] {
  const steps: readonly [string, number, readonly number[]][] = [
    ['day', DAY, [3650, 1825, 730, 365, 180, 90, 30, 14, 7, 2, 1]],
    ['hour', HOUR, [12, 6, 3, 1]],
    ['minute', 60_000, [30, 10, 5, 1]],
    ['second', 1000, [30, 10, 5, 1]],
    ['millisecond', 1, [500, 100, 50, 10, 5, 1]],
  ]
  return steps.flatMap(([name, milliseconds, counts]) =>
    (milliseconds < least ? [] : counts).map((count) => ({
      units: Math.round(count * milliseconds * unitsPerMillisecond),
      text: `${formatCount(count)} ${name}${count > 1 ? 's' : ''}`,
    })),
  )
}

export function floorDivide(dividend: bigint, divisor: bigint): bigint {
  return dividend / divisor - (dividend % divisor < 0n ? 1n : 0n)
}

function signed(value: Uint8Array): bigint {
  const bytes = asBuffer(value)
  if (bytes.length === 8) return bytes.readBigInt64BE()
  return BigInt.asIntN(bytes.length * 8, BigInt(`0x${bytes.toString('hex')}`))
}

function timeuuidMilliseconds(value: Uint8Array): bigint {
  const bytes = asBuffer(value)
  const high = BigInt((bytes.readUInt16BE(6) & 0xfff) * 2 ** 16 + bytes.readUInt16BE(4))
  return floorDivide((high << 32n) + BigInt(bytes.readUInt32BE(0)) - TICKS_BEFORE_1970, 10_000n)
}

/** Undefined unless the type is a number or a time. */
export function scaleOf(type: TypeSpec): Scale | undefined {
  const inMilliseconds = { unit: ' in milliseconds since 1970', widths: timeWidths(1, 1), usual: DAY }
  const fractional = { unit: '', widths: roundWidths(-9), usual: 1 }
  switch (type.kind) {
    case 'tinyint':
    case 'smallint':
    case 'int':
    case 'bigint':
    case 'varint':
      return { position: signed, unit: '', widths: roundWidths(0), usual: 1000 }
    case 'float':
      return { ...fractional, position: (value) => asBuffer(value).readFloatBE() }
    case 'double':
      return { ...fractional, position: (value) => asBuffer(value).readDoubleBE() }
    case 'decimal':
      return { ...fractional, position: (value) => Number(typeOf(type).format(value)) }
    case 'timestamp':
      return { ...inMilliseconds, position: signed }
    case 'timeuuid':
      return { ...inMilliseconds, position: timeuuidMilliseconds }
    case 'time':
      return {
        position: signed,
        unit: ' in nanoseconds',
        widths: timeWidths(1e6, 1).filter(({ units }) => units <= DAY * 1e6),
        usual: HOUR * 1e6,
      }
    case 'date':
      return {
        position: (value) => BigInt(asBuffer(value).readUInt32BE() - 2 ** 31),
        unit: ' in days since 1970',
        widths: timeWidths(1 / DAY, DAY),
        usual: 1,
      }
    default:
      return undefined
  }
}
