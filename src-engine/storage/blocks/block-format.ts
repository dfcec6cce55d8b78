import { crc32, deflateRawSync, inflateRawSync } from 'node:zlib'

/**
 * SSTables, index files and overlap files are all block files: a header, checksummed blocks, and a trailer that points
 * to the last block, the footer. docs/formats.md has the layout.
 */
export const BLOCK_FILE_MAGIC = 'SIBYLBLK'
export const BLOCK_FILE_VERSION = 1
export const HEADER_BYTES = BLOCK_FILE_MAGIC.length + 4
export const TRAILER_BYTES = 4 + BLOCK_FILE_MAGIC.length

/** How a block of a column lays out its values. */
export const SAME_LENGTH = 0
export const OWN_LENGTHS = 1

const RAW = 0
const DEFLATE = 1
/** The codec byte, the content's length, and the checksum. */
const SUFFIX_BYTES = 9

export type BlockAddress = readonly [offset: number, length: number]

export interface ColumnEntry {
  readonly count: number
  /** The bytes of its values, before compression. */
  readonly bytes: number
  readonly directory: BlockAddress
}

export interface Footer<Properties> {
  readonly properties: Properties
  readonly columns: Record<string, ColumnEntry>
  readonly blobs: Record<string, BlockAddress>
}

/** Unpacking costs about ten times a raw read, so a block is stored compressed only where that halves it. */
export function packBlock(content: Uint8Array, tryCompression: boolean): { stored: Buffer; compressed: boolean } {
  const deflated = tryCompression ? deflateRawSync(content, { level: 1 }) : content
  const compressed = deflated.length * 2 < content.length
  const payload = compressed ? deflated : content
  const stored = Buffer.allocUnsafe(payload.length + SUFFIX_BYTES)
  stored.set(payload)
  stored[payload.length] = compressed ? DEFLATE : RAW
  stored.writeUInt32BE(content.length, payload.length + 1)
  stored.writeUInt32BE(crc32(stored.subarray(0, -4)), stored.length - 4)
  return { stored, compressed }
}

/** The block's content, or undefined where its checksum fails. */
export function unpackBlock(stored: Buffer): Buffer | undefined {
  const payloadLength = stored.length - SUFFIX_BYTES
  if (payloadLength < 0 || crc32(stored.subarray(0, -4)) !== stored.readUInt32BE(stored.length - 4)) return undefined
  const payload = stored.subarray(0, payloadLength)
  if (stored[payloadLength] === RAW) return payload
  // With one byte to spare, zlib fills a single buffer and allocates no second one.
  const chunkSize = Math.max(64, stored.readUInt32BE(payloadLength + 1) + 1)
  return inflateRawSync(payload, { chunkSize, maxOutputLength: chunkSize })
}
