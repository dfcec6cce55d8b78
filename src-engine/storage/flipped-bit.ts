import { crc32 } from 'node:zlib'

/** CRC-32's polynomial, low bits first. */
const POLYNOMIAL = 0xedb88320

function withBitFlipped(bytes: Uint8Array, bit: number): Buffer {
  const mended = Buffer.from(bytes)
  mended[Math.floor(bit / 8)] ^= 1 << (bit % 8)
  return mended
}

/**
 * A copy of `bytes` with the one bit flipped that gives it the CRC-32 `expected`, if there is one. Other damage passes for
 * such a flip once in 2 ** 32 for each bit, so the caller needs a second test of the outcome.
 */
export function findFlip(bytes: Uint8Array, expected: number, seed: number = 0): Buffer | undefined {
  const difference = (crc32(bytes, seed) ^ expected) | 0
  for (let bit = bytes.length * 8 - 1, effect = POLYNOMIAL | 0; bit >= 0; bit--) {
    if (effect === difference) return withBitFlipped(bytes, bit)
    effect = (effect >>> 1) ^ (effect & 1 ? POLYNOMIAL : 0)
  }
  return undefined
}

/** For bytes that end with the CRC-32 of the rest. The flipped bit may be one of that checksum's. */
export function findFlipInChecked(stored: Buffer, seed: number): Buffer | undefined {
  const [body, expected] = [stored.subarray(0, -4), stored.readUInt32BE(stored.length - 4)]
  const difference = crc32(body, seed) ^ expected
  if (difference !== 0 && (difference & (difference - 1)) === 0) {
    const place = Math.clz32(difference)
    return withBitFlipped(stored, (body.length + (place >>> 3)) * 8 + 7 - (place & 7))
  }
  const mended = findFlip(body, expected, seed)
  return mended && Buffer.concat([mended, stored.subarray(-4)])
}
