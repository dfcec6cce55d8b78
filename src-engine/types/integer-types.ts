import { invalid } from '../errors'
import type { ByteWriter } from './byte-writer'
import { readInt32, readInt64 } from './bytes'
import { writeOrderedInteger } from './ordered'
import { cannotEncode, ScalarType } from './scalar-type'
import { excerpt } from './spelling'

/** An optional sign and digits as a number, which is exact if it is safe. Anything else is NaN. */
export function scanInteger(text: string): number {
  const first = text.charCodeAt(0)
  let at = first === 0x2d || first === 0x2b ? 1 : 0
  if (at === text.length) return NaN
  let value = 0
  for (; at < text.length; at++) {
    const digit = text.charCodeAt(at) - 0x30
    if (digit < 0 || digit > 9) return NaN
    value = value * 10 + digit
  }
  return first === 0x2d ? 0 - value : value
}

/** Writes the text as 8 bytes. False, with nothing written, unless it is an integer that fits. */
export function parseInt64(text: string, out: ByteWriter): boolean {
  const near = scanInteger(text)
  if (Number.isSafeInteger(near)) return encodeInt64(near, out)
  return Math.abs(near) < 2 ** 64 && encodeInt64(BigInt(text), out)
}

/** Writes the value as 8 bytes. False, with nothing written, unless it is a safe integer or a bigint that fits. */
export function encodeInt64(value: unknown, out: ByteWriter): boolean {
  if (typeof value === 'number' && Number.isSafeInteger(value)) out.int64(value)
  else if (typeof value === 'bigint' && BigInt.asIntN(64, value) === value) out.int64(value)
  else return false
  return true
}

const READERS = {
  1: (bytes: Uint8Array, at: number): number => (bytes[at] << 24) >> 24,
  2: (bytes: Uint8Array, at: number): number => ((bytes[at] << 24) >> 16) | bytes[at + 1],
  4: readInt32,
}

export class SmallIntegerType extends ScalarType {
  readonly readNumber: (bytes: Uint8Array, start: number) => number
  private readonly bound: number

  /** `javaName` is what Cassandra's messages call the type. */
  constructor(
    name: 'tinyint' | 'smallint' | 'int',
    private readonly width: 1 | 2 | 4,
    private readonly javaName: string,
  ) {
    super(name, false)
    this.readNumber = READERS[width]
    this.bound = 2 ** (8 * width - 1)
  }

  encode(value: unknown, out: ByteWriter): void {
    const number = typeof value === 'bigint' ? Number(value) : value
    if (typeof number !== 'number' || !Number.isInteger(number) || !this.write(number, out)) {
      throw cannotEncode(this, value, `a whole number from ${-this.bound} to ${this.bound - 1}`)
    }
  }

  parse(text: string, out: ByteWriter): void {
    if (!this.write(scanInteger(text), out)) throw invalid(`Unable to make ${this.javaName} from '${excerpt(text)}'`)
  }

  validate({ length }: Uint8Array): void {
    if (length === this.width || (length === 0 && this.width === 4)) return
    if (this.width === 4) throw invalid(`Expected 4 or 0 byte int (${length})`)
    throw invalid(`Expected ${this.width === 1 ? '1 byte' : '2 bytes'} for a ${this.name} (${length})`)
  }

  override writeOrdered(bytes: Uint8Array, start: number, end: number, out: ByteWriter): void {
    writeOrderedInteger(bytes, start, end, this.width, 0x80, out)
  }

  protected read(bytes: Uint8Array, start: number): number {
    return this.readNumber(bytes, start)
  }

  private write(value: number, out: ByteWriter): boolean {
    if (!(value >= -this.bound && value < this.bound)) return false
    if (this.width === 4) out.int32(value)
    else if (this.width === 2) out.int16(value)
    else out.byte(value)
    return true
  }
}

export class LongType extends ScalarType {
  constructor(name: 'bigint' | 'counter') {
    super(name, false)
  }

  encode(value: unknown, out: ByteWriter): void {
    if (!encodeInt64(value, out)) throw cannotEncode(this, value, 'a bigint of 64 bits or a safe integer')
  }

  parse(text: string, out: ByteWriter): void {
    if (!parseInt64(text, out)) throw invalid(`Unable to make long from '${excerpt(text)}'`)
  }

  validate({ length }: Uint8Array): void {
    if (length !== 8 && length !== 0) throw invalid(`Expected 8 or 0 byte long (${length})`)
  }

  override writeOrdered(bytes: Uint8Array, start: number, end: number, out: ByteWriter): void {
    writeOrderedInteger(bytes, start, end, 8, 0x80, out)
  }

  protected read(bytes: Uint8Array, start: number): bigint {
    return readInt64(bytes, start)
  }
}
