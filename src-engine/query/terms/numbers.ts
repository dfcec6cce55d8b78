import { invalid } from '../../errors'
import { asBuffer } from '../../storage'
import { ByteWriter, encodeConstant, typeOf } from '../../types'
import type { TypeSpec } from '../../types'
import { Decimal } from './decimal'

export const NUMBER_KINDS = [
  'tinyint',
  'smallint',
  'int',
  'bigint',
  'float',
  'double',
  'decimal',
  'varint',
  'counter',
] as const

export type NumberKind = (typeof NUMBER_KINDS)[number]
export type FloatKind = 'float' | 'double'
export type IntegerKind = Exclude<NumberKind, FloatKind | 'decimal'>

/** A bigint for every integer type, and a number for float and double. */
export type Numeric = bigint | number | Decimal

/** In bytes. */
export const WIDTHS: Readonly<Record<NumberKind, number>> = {
  tinyint: 1,
  smallint: 2,
  int: 4,
  bigint: 8,
  counter: 8,
  varint: Infinity,
  float: 4,
  double: 8,
  decimal: Infinity,
}

const VARINT = typeOf({ kind: 'varint' })
const out = new ByteWriter()

export function isNumber(type: TypeSpec): type is { readonly kind: NumberKind } {
  return type.kind in WIDTHS
}

export function isFloatKind(kind: NumberKind): kind is FloatKind {
  return kind === 'float' || kind === 'double'
}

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

/** Of any integer type. No reader here takes zero bytes. */
export function readInteger(bytes: Uint8Array): bigint {
  if (bytes.length <= 6) return BigInt(asBuffer(bytes).readIntBE(0, bytes.length))
  return bytes.length === 8 ? asBuffer(bytes).readBigInt64BE() : (VARINT.decode(bytes, 0, bytes.length) as bigint)
}

export function readFloat(bytes: Uint8Array): number {
  return bytes.length === 4 ? asBuffer(bytes).readFloatBE() : asBuffer(bytes).readDoubleBE()
}

export function readDecimal(bytes: Uint8Array): Decimal {
  return new Decimal(readInteger(bytes.subarray(4)), asBuffer(bytes).readInt32BE())
}

export function readNumeric(kind: NumberKind, bytes: Uint8Array): Numeric {
  return kind === 'decimal' ? readDecimal(bytes) : isFloatKind(kind) ? readFloat(bytes) : readInteger(bytes)
}

/** A value that is too large wraps around, as in Cassandra. */
export function integerBytes(kind: IntegerKind, value: bigint): Uint8Array {
  if (kind !== 'varint') return bigintBytes(value).subarray(8 - WIDTHS[kind])
  out.length = 0
  VARINT.encode(value, out)
  return out.take()
}

export function floatBytes(kind: FloatKind, value: number): Uint8Array {
  out.length = 0
  typeOf({ kind }).encode(kind === 'float' ? Math.fround(value) : value, out)
  return out.take()
}

export function decimalBytes({ unscaled, scale }: Decimal): Uint8Array {
  if (scale !== (scale | 0)) throw invalid(scale > 0 ? 'Underflow' : 'Overflow')
  return Buffer.concat([intBytes(scale), integerBytes('varint', unscaled)])
}

/** The nearest value of the type. */
export function toFloat(kind: FloatKind, value: Numeric): number {
  const double = Number(value instanceof Decimal ? String(value) : value)
  if (kind === 'double') return double
  if (typeof value === 'number' || Math.fround(double) === double) return Math.fround(double)
  // From the digits, since rounding twice can miss the nearest float.
  return readFloat(encodeConstant(typeOf({ kind }), 'integer', String(value), kind))
}

/** The digits that the type prints, so 0.1 stays 0.1, and 1 becomes 1.0. */
export function floatToDecimal(kind: FloatKind, value: number): Decimal {
  if (Number.isNaN(value)) throw invalid('A NaN cannot be converted into a decimal')
  if (!Number.isFinite(value)) throw invalid('An infinite number cannot be converted into a decimal')
  return Decimal.parse(typeOf({ kind }).format(floatBytes(kind, value)))
}

/** As Java casts: NaN is 0, and anything else stops at the limits of an int, or for wider types, of a bigint. */
export function floatToInteger(kind: IntegerKind, value: number): bigint {
  const limit = WIDTHS[kind] <= 4 ? 2 ** 31 : 2 ** 63
  if (value >= limit) return BigInt(limit) - 1n
  return Number.isNaN(value) ? 0n : BigInt(Math.trunc(Math.max(value, -limit)))
}
