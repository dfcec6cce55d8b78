import { decompress } from 'fzstd'
import { inflateSync } from 'node:zlib'
import { copyLiterals, copyMatch, unpackLz4 } from '../storage/lz4-block'
import type { Compression } from './cassandra-sstable'

/** False, or any error, unless `packed` is sound and fills `plain` exactly. */
export type Unpack = (packed: Buffer, plain: Uint8Array) => boolean

/** By the name of Cassandra's class, without `Compressor`. */
export const COMPRESSORS: Readonly<Record<Exclude<Compression, 'none'>, Unpack>> = {
  LZ4: (packed, plain) => packed.readUInt32LE() === plain.length && unpackLz4(packed.subarray(4), plain),
  Snappy: unpackSnappy,
  Deflate: (packed, plain) => fill(plain, inflateSync(packed, { maxOutputLength: plain.length + 1 })),
  Zstd: unpackZstd,
  Noop: (packed, plain) => fill(plain, packed),
}

function fill(plain: Uint8Array, content: Uint8Array): boolean {
  if (content.length !== plain.length) return false
  plain.set(content)
  return true
}

/** The length, seven bits a byte, and then elements. The two low bits of each one's tag tell literals from matches. */
function unpackSnappy(packed: Buffer, plain: Uint8Array): boolean {
  let from = 0
  let stated = 0
  do stated += (packed[from] & 0x7f) * 2 ** (7 * from)
  while (packed[from++] & 0x80)
  let to = 0
  while (from < packed.length) {
    const tag = packed[from++]
    const kind = tag & 3
    let length = (tag >> 2) + 1
    if (kind === 0) {
      if (length > 60) {
        const width = length - 60
        length = packed.readUIntLE(from, width) + 1
        from += width
      }
      if (!copyLiterals(packed, from, length, plain, to)) return false
      from += length
    } else {
      const width = 1 << (kind - 1)
      const distance = packed.readUIntLE(from, width) + (kind === 1 ? (tag >> 5) << 8 : 0)
      from += width
      if (kind === 1) length = ((tag >> 2) & 7) + 4
      if (!copyMatch(plain, to, distance, length)) return false
    }
    to += length
  }
  return to === stated && to === plain.length
}

const ZSTD_MAGIC = 0xfd2fb528
const SINGLE_SEGMENT = 0x20
const HAS_CHECKSUM = 0x04
const REPEATED_BYTE = 1

/** The library allocates what a frame asks for. So it is given only one frame, which states the right length. */
function unpackZstd(packed: Buffer, plain: Uint8Array): boolean {
  const flags = packed[4]
  if (packed.readUInt32LE() !== ZSTD_MAGIC || flags & 3) return false
  const width = flags >> 6 ? 1 << (flags >> 6) : flags & SINGLE_SEGMENT ? 1 : 0
  let at = flags & SINGLE_SEGMENT ? 5 : 6
  if (width === 0 || width === 8 || packed.readUIntLE(at, width) + (width === 2 ? 256 : 0) !== plain.length)
    return false
  at += width
  for (let block = 0; !(block & 1);) {
    block = packed.readUIntLE(at, 3)
    at += 3 + (((block >> 1) & 3) === REPEATED_BYTE ? 1 : block >> 3)
  }
  if (at + (flags & HAS_CHECKSUM ? 4 : 0) !== packed.length) return false
  return plain.length === 0 || fill(plain, decompress(packed, new Uint8Array(plain.length)))
}
