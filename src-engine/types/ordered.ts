import type { ByteWriter } from './byte-writer'

/**
 * The ordered form of a big-endian integer of `width` bytes; `signBit` is 0x80 if it is signed, else 0.
 * The form has `width` bytes too, except that the zero-length value and the least integer share the run of
 * zeros and are told apart by one more byte.
 */
export function writeOrderedInteger(
  bytes: Uint8Array,
  start: number,
  end: number,
  width: number,
  signBit: number,
  out: ByteWriter,
): void {
  out.reserve(width + 1)
  const target = out.bytes
  let to = out.length
  if (start === end) {
    target.fill(0, to, to + width + 1)
    out.length += width + 1
    return
  }
  let bits = (target[to++] = bytes[start] ^ signBit)
  for (let from = start + 1; from < end; from++) bits |= target[to++] = bytes[from]
  if (bits === 0) target[to++] = 1
  out.length = to
}

/** The ordered form of bytes that compare as they stand: 00 becomes 01 01, 01 becomes 01 02, and 00 ends it. */
export function writeOrderedBytes(bytes: Uint8Array, start: number, end: number, out: ByteWriter): void {
  out.reserve(2 * (end - start) + 1)
  const target = out.bytes
  let to = out.length
  for (let from = start; from < end; from++) {
    const byte = bytes[from]
    if (byte > 1) {
      target[to++] = byte
    } else {
      target[to++] = 1
      target[to++] = byte + 1
    }
  }
  target[to++] = 0
  out.length = to
}

/** Reverses the order of the form that `out` holds from `start` on. */
export function invertFrom(out: ByteWriter, start: number): void {
  for (let at = start; at < out.length; at++) out.bytes[at] ^= 0xff
}
