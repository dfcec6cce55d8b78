import { MORE, SHORTEST_MATCH, unpackLz4 } from '../storage/lz4-block'
import { malformed } from './refusal'

// Cassandra's framing of LZ4: the plain length in 32 bits, then one block.

const FARTHEST_MATCH = 0xffff
/** The format keeps matches from starting in a block's last 12 bytes, and from reaching into its last 5. */
const START_MARGIN = 12
const END_MARGIN = 5
const HASH_BITS = 12

export function compress(plain: Buffer): Buffer {
  const packed = Buffer.allocUnsafe(plain.length + Math.ceil(plain.length / 255) + 20)
  const lastSeen = new Int32Array(2 ** HASH_BITS).fill(-1)
  let to = packed.writeInt32BE(plain.length)
  let done = 0
  const extend = (length: number): void => {
    for (let left = length - MORE; left >= 0; left -= 255) packed[to++] = Math.min(left, 255)
  }
  const startSequence = (literalsEnd: number, matchLength: number): void => {
    packed[to++] = (Math.min(literalsEnd - done, MORE) << 4) | Math.min(matchLength, MORE)
    extend(literalsEnd - done)
    to += plain.copy(packed, to, done, literalsEnd)
  }

  for (let at = 0; at < plain.length - START_MARGIN;) {
    const word = plain.readInt32LE(at)
    const slot = Math.imul(word, 0x9e3779b1) >>> (32 - HASH_BITS)
    const earlier = lastSeen[slot]
    lastSeen[slot] = at
    if (earlier < 0 || at - earlier > FARTHEST_MATCH || plain.readInt32LE(earlier) !== word) {
      at += 1 + ((at - done) >> 6)
      continue
    }
    let length = SHORTEST_MATCH
    while (at + length < plain.length - END_MARGIN && plain[earlier + length] === plain[at + length]) length++
    startSequence(at, length - SHORTEST_MATCH)
    to = packed.writeUInt16LE(at - earlier, to)
    extend(length - SHORTEST_MATCH)
    done = at += length
  }
  startSequence(plain.length, 0)
  return packed.subarray(0, to)
}

/** Throws unless the block fills exactly its stated length, which may be at most `limit`. */
export function decompress(packed: Buffer, limit: number): Buffer {
  const damaged = (): Error => malformed('The frame is not valid LZ4')
  if (packed.length < 4) throw damaged()
  const size = packed.readUInt32BE()
  if (size > limit) throw malformed(`Request is too big: length ${size} exceeds maximum allowed length ${limit}.`)
  const plain = Buffer.allocUnsafe(size)
  if (!unpackLz4(packed.subarray(4), plain)) throw damaged()
  return plain
}
