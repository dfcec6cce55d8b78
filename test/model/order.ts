import type { Scalar } from './history'

/** Numbers by value, and text by its UTF-8 bytes. */
export function compare(a: Scalar, b: Scalar) {
  return typeof a === 'number' ? a - (b as number) : Buffer.compare(Buffer.from(a), Buffer.from(b as string))
}

/** Over the length of `b`, so that a prefix equals everything that starts with it. */
export function compareTuples(a: Scalar[], b: Scalar[]) {
  return b.map((value, at) => compare(a[at], value)).find((order) => order !== 0) ?? 0
}

/** A number is taken as an int. A bigint of the same value sorts the same way among bigints. */
export function bytesOf(value: Scalar) {
  if (typeof value === 'string') return Buffer.from(value)
  const bytes = Buffer.alloc(4)
  bytes.writeInt32BE(value)
  return bytes
}

const wrap = (n: bigint) => BigInt.asUintN(64, n)
const rotate = (n: bigint, by: bigint) => wrap(n << by) | (n >> (64n - by))

function finish(n: bigint) {
  n = wrap((n ^ (n >> 33n)) * 0xff51afd7ed558ccdn)
  n = wrap((n ^ (n >> 33n)) * 0xc4ceb9fe1a85ec53n)
  return n ^ (n >> 33n)
}

/** Murmur3Partitioner's token, for keys shorter than the hash's 16-byte block. Cassandra reads these bytes as signed. */
export function token(key: Scalar[]) {
  const parts = key.map(bytesOf)
  const bytes = parts.length === 1 ? [...parts[0]] : parts.flatMap((part) => [0, part.length, ...part, 0])
  if (bytes.length > 15) throw new Error(`The key ${key} is too long for the model`)
  const word = (from: number) =>
    wrap(
      bytes.slice(from, from + 8).reduce((n, byte, at) => n ^ (BigInt.asIntN(8, BigInt(byte)) << BigInt(8 * at)), 0n),
    )
  const [c1, c2] = [0x87c37b91114253d5n, 0x4cf5ad432745937fn]
  const h1 = wrap(rotate(wrap(word(0) * c1), 31n) * c2) ^ BigInt(bytes.length)
  const h2 = wrap(rotate(wrap(word(8) * c2), 33n) * c1) ^ BigInt(bytes.length)
  return BigInt.asIntN(64, finish(wrap(h1 + h2)) + finish(wrap(h1 + 2n * h2)))
}
