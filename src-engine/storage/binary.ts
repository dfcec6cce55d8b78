import type { ByteWriter } from '../types'
import { asBuffer } from './byte-reader'

/**
 * Bytes held as a string of one character a byte. Row keys and index terms take this form in memory, because the
 * runtime compares and hashes strings natively, and in the order of unsigned bytes.
 */
export type Binary = string

/** Sorts after every `Binary`. It is only ever a bound, and is never stored. */
export const BEYOND_ALL: Binary = '\u0100'

/** From `from` up to but not including `to`. */
export interface BinaryRange {
  readonly from: Binary
  readonly to: Binary
}

export const WHOLE_RANGE: BinaryRange = { from: '', to: BEYOND_ALL }

export function toBinary(bytes: Uint8Array, start: number = 0, end: number = bytes.length): Binary {
  return asBuffer(bytes).toString('latin1', start, end)
}

export function writeBinary(value: Binary, out: ByteWriter): void {
  out.reserve(value.length)
  for (let i = 0; i < value.length; i++) out.bytes[out.length++] = value.charCodeAt(i)
}

export function writeSizedBinary(value: Binary, out: ByteWriter): void {
  out.varint(value.length)
  writeBinary(value, out)
}

export function compareBinary(a: Binary, b: Binary): number {
  return a < b ? -1 : a === b ? 0 : 1
}

/** Negative where the bytes sort before `value`. */
export function compareToBinary(bytes: Uint8Array, start: number, end: number, value: Binary): number {
  const shared = Math.min(end - start, value.length)
  for (let i = 0; i < shared; i++) {
    const difference = bytes[start + i] - value.charCodeAt(i)
    if (difference !== 0) return difference
  }
  return end - start - value.length
}

/** The least value above `value`. */
export function successor(value: Binary): Binary {
  return value + '\0'
}

/** The least value above everything that starts with `prefix`. */
export function prefixEnd(prefix: Binary): Binary {
  for (let i = prefix.length - 1; i >= 0; i--) {
    const byte = prefix.charCodeAt(i)
    if (byte < 0xff) return prefix.slice(0, i) + String.fromCharCode(byte + 1)
  }
  return BEYOND_ALL
}

export function prefixRange(prefix: Binary): BinaryRange {
  return { from: prefix, to: prefixEnd(prefix) }
}

export function exactRange(value: Binary): BinaryRange {
  return { from: value, to: successor(value) }
}

export function intersectRanges(a: BinaryRange, b: BinaryRange): BinaryRange {
  return { from: a.from > b.from ? a.from : b.from, to: a.to < b.to ? a.to : b.to }
}

/** The first place from `low` to `high` at which `isBefore` is false. It must be true for a prefix of them. */
export function partitionPoint(low: number, high: number, isBefore: (place: number) => boolean): number {
  while (low < high) {
    const middle = (low + high) >>> 1
    if (isBefore(middle)) low = middle + 1
    else high = middle
  }
  return low
}
