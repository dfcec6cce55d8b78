import { invalid, type SibylError } from '../errors'
import type { ByteWriter } from './byte-writer'
import { fromHex, readInt32, toHex } from './bytes'
import { invertFrom } from './ordered'
import { cannotEncode, ScalarType } from './scalar-type'
import { excerpt } from './spelling'

export const DECIMAL_SPELLING = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i

/** Conversion to and from digits takes more than linear time, so length is limited. */
const MAX_DIGITS = 100_000
const MAX_BYTES = Math.ceil((MAX_DIGITS * Math.log2(10) + 1) / 8)

/** The first byte of an ordered form. */
const EMPTY = 0
const NEGATIVE = 1
const ZERO = 2
const POSITIVE = 3

export class VarintType extends ScalarType {
  constructor() {
    super('varint', false)
  }

  encode(value: unknown, out: ByteWriter): void {
    if (typeof value === 'bigint') writeBigInt(value, out)
    else if (typeof value === 'number' && Number.isSafeInteger(value)) writeBigInt(BigInt(value), out)
    else throw cannotEncode(this, value, 'a bigint or a safe integer')
  }

  parse(text: string, out: ByteWriter): void {
    if (!/^[+-]?\d+$/.test(text)) throw invalid(`unable to make int from '${excerpt(text)}'`)
    writeBigInt(parseDigits(text), out)
  }

  validate(bytes: Uint8Array): void {
    if (bytes.length > MAX_BYTES) throw tooLong()
  }

  /** The sign, the count of significant bytes, and those bytes. */
  override writeOrdered(bytes: Uint8Array, start: number, end: number, out: ByteWriter): void {
    if (start === end) return out.byte(EMPTY)
    const padding = bytes[start] & 0x80 ? 0xff : 0
    while (start < end && bytes[start] === padding) start++
    out.byte(padding ? NEGATIVE : POSITIVE)
    out.int16(padding ? ~(end - start) : end - start)
    out.raw(bytes, start, end)
  }

  protected read(bytes: Uint8Array, start: number, end: number): bigint {
    return readBigInt(bytes, start, end)
  }
}

/** A 32-bit scale, then a varint: the value is varint × 10^-scale. No method expands the exponent into digits. */
export class DecimalType extends ScalarType {
  constructor() {
    super('decimal', false)
  }

  encode(value: unknown, out: ByteWriter): void {
    const exact = typeof value === 'number' && (Number.isSafeInteger(value) || Math.abs(value % 1) > 0)
    if (!exact && typeof value !== 'string' && typeof value !== 'bigint') {
      throw cannotEncode(this, value, 'a string, a bigint, or a number within the safe integers')
    }
    this.parse(String(value), out)
  }

  parse(text: string, out: ByteWriter): void {
    const [mantissa, exponent = '0'] = text.split(/e/i, 2)
    const [whole, fraction = ''] = mantissa.split('.', 2)
    const scale = fraction.length - Number(exponent)
    if (!DECIMAL_SPELLING.test(text) || scale !== (scale | 0)) {
      throw invalid(`unable to make BigDecimal from '${excerpt(text)}'`)
    }
    const unscaled = parseDigits(whole + fraction)
    out.int32(scale)
    writeBigInt(unscaled, out)
  }

  validate({ length }: Uint8Array): void {
    if (length > 0 && length <= 4) throw invalid(`Expected 0 or at least 4 bytes (${length})`)
    if (length > 4 + MAX_BYTES) throw tooLong()
  }

  /** Cassandra refuses a constant beyond the range of a double, even for a decimal. */
  override literal(bytes: Uint8Array): string {
    const text = super.literal(bytes)
    return Math.abs(Number(text)) === Infinity ? this.blobCall(bytes) : text
  }

  /** The sign, the leading digit's place, and the digits without trailing zeros, so that 1.0 equals 1.00. */
  override writeOrdered(bytes: Uint8Array, start: number, end: number, out: ByteWriter): void {
    if (start === end) return out.byte(EMPTY)
    const unscaled = readBigInt(bytes, start + 4, end)
    if (unscaled === 0n) return out.byte(ZERO)
    out.byte(unscaled < 0n ? NEGATIVE : POSITIVE)
    const magnitude = out.length
    const digits = String(unscaled < 0n ? -unscaled : unscaled)
    const place = digits.length - readInt32(bytes, start) + 2 ** 32
    out.byte(Math.floor(place / 2 ** 32))
    out.int32(place | 0)
    let significant = digits.length
    while (digits[significant - 1] === '0') significant--
    for (let at = 0; at < significant; at += 2) out.byte(1 + Number(digits.slice(at, at + 2).padEnd(2, '0')))
    out.byte(0)
    if (unscaled < 0n) invertFrom(out, magnitude)
  }

  /** Spelled as by Java's BigDecimal, which keeps the scale: 1.50, 0.000001, 1E-7, 1.2E+3. */
  protected read(bytes: Uint8Array, start: number, end: number): string {
    const scale = readInt32(bytes, start)
    const unscaled = readBigInt(bytes, start + 4, end)
    const sign = unscaled < 0n ? '-' : ''
    const digits = String(unscaled).slice(sign.length)
    const exponent = digits.length - 1 - scale
    if (scale === 0) return sign + digits
    if (scale > 0 && exponent >= -6) {
      const padded = digits.padStart(scale + 1, '0')
      return `${sign}${padded.slice(0, -scale)}.${padded.slice(-scale)}`
    }
    const fraction = digits.length > 1 ? `.${digits.slice(1)}` : ''
    return `${sign}${digits[0]}${fraction}E${exponent < 0 ? '' : '+'}${exponent}`
  }
}

function tooLong(): SibylError {
  return invalid(`A varint or decimal can have at most ${MAX_DIGITS} digits`)
}

function parseDigits(text: string): bigint {
  if (text.replace(/^[+-]/, '').length > MAX_DIGITS) throw tooLong()
  return BigInt(text)
}

function readBigInt(bytes: Uint8Array, start: number, end: number): bigint {
  return BigInt.asIntN(8 * (end - start), BigInt(`0x0${toHex(bytes, start, end)}`))
}

/** Two's complement in the fewest bytes. */
function writeBigInt(value: bigint, out: ByteWriter): void {
  let digits = (value < 0n ? ~value : value).toString(16)
  if (digits.length % 2 === 1) digits = `0${digits}`
  else if (digits[0] >= '8') digits = `00${digits}`
  if (digits.length > 2 * MAX_BYTES) throw tooLong()
  const start = out.length
  out.raw(fromHex(digits))
  if (value < 0n) invertFrom(out, start)
}
