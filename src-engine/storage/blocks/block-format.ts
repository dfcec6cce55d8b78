import { constants, crc32, createDeflateRaw, deflateRawSync, inflateRawSync } from 'node:zlib'
import { malformed } from '../../errors'
import type { ByteWriter } from '../../types'
import { packPlanes, unpackPlanes } from './byte-planes'

/**
 * SSTables, index files and overlap files are all block files: a header, checksummed blocks, and a trailer that points
 * to the last block, the footer. docs/formats/block-files.md has the layout.
 */
export const BLOCK_FILE_MAGIC = 'SIBYLBLK'
export const BLOCK_FILE_VERSION = 1
export const HEADER_BYTES = BLOCK_FILE_MAGIC.length + 4
export const TRAILER_BYTES = 4 + BLOCK_FILE_MAGIC.length

/** How a block of a column lays out its values. */
export const SAME_LENGTH = 0
export const OWN_LENGTHS = 1

/** How a block is stored. */
export const RAW = 0
export const DEFLATE = 1
export const PLANES = 2
export type Codec = typeof RAW | typeof DEFLATE | typeof PLANES

/** As quick as level 1, and smaller. */
const DEFLATE_LEVEL = 2
/** Wider values are not numbers or keys, and are not tried as planes. */
const WIDEST_PLANES = 40
/** The codec byte, the content's length, and the checksum. */
export const SUFFIX_BYTES = 9

// What no writer exceeds, so that a file cannot ask for much more memory than its size accounts for.
const MOST_INFLATION = 1032
const MOST_PLANES_BYTES = 2 ** 20
const MOST_BLOCK_BYTES = 2 ** 30
export const MOST_VALUES_PER_BYTE = 1024

export type BlockAddress = readonly [offset: number, length: number]

/** Where a file's footer lies, and its checksum, which depends on all its blocks. It tells the file from any other. */
export type Seal = readonly [offset: number, length: number, checksum: number]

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
  /** The CRC-32 of the checksums of all blocks before it. */
  readonly digest: number
}

export function isCount(value: unknown, most: number = 2 ** 31 - 1): value is number {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) <= most
}

export function isBlockWithin(address: BlockAddress, end: number): boolean {
  if (!Array.isArray(address) || address.length !== 2) return false
  const [offset, length] = address
  return isCount(offset, end) && offset >= HEADER_BYTES && isCount(length, end - offset) && length >= SUFFIX_BYTES
}

/** `end` is where the footer starts. */
export function isFooter(footer: Footer<unknown> | null, end: number): boolean {
  const isColumn = (entry: ColumnEntry | null): boolean =>
    !!entry && isCount(entry.count) && entry.count <= end * MOST_VALUES_PER_BYTE && isBlockWithin(entry.directory, end)
  return (
    !!footer?.properties &&
    Object.values(footer.columns ?? [null]).every(isColumn) &&
    Object.values(footer.blobs ?? [null]).every((address) => isBlockWithin(address, end))
  )
}

export interface Packed {
  readonly codec: Codec
  readonly payload: Uint8Array
}

/** Raw where the codec saves too little. `width` is that of each value, or 0 if they differ. */
export function pack(content: Uint8Array, codec: Codec, width: number = 0): Packed {
  if (codec === DEFLATE) return worthwhile(content, codec, deflateRawSync(content, { level: DEFLATE_LEVEL }))
  if (codec === PLANES && width > 0 && width <= WIDEST_PLANES && content.length <= MOST_PLANES_BYTES) {
    return worthwhile(content, codec, packPlanes(content, width))
  }
  return { codec: RAW, payload: content }
}

/** Tries each codec. Planes unpack several times quicker than deflate, which must halve them to be chosen. */
export function packBest(content: Uint8Array, width: number): Packed {
  const [planes, deflated] = [pack(content, PLANES, width), pack(content, DEFLATE)]
  return deflated.payload.length * 2 < planes.payload.length ? deflated : planes
}

/** As `pack` with deflate, on another thread. The work starts at once, and needs no turn of the event loop. */
export function deflateAside(content: Uint8Array): Promise<Packed> {
  return new Promise((resolve, reject) => {
    // The first piece of output is either all of it, or too long to be of use.
    const chunkSize = Math.max(constants.Z_MIN_CHUNK, content.length)
    const stream = createDeflateRaw({ level: DEFLATE_LEVEL, flush: constants.Z_FINISH, chunkSize })
    stream.on('error', reject).once('data', (payload: Buffer) => {
      // Closing it within the write would fail that, which takes the time to make an error.
      process.nextTick(() => stream.close())
      resolve(worthwhile(content, DEFLATE, payload))
    })
    stream.write(content)
  })
}

/** Inflating costs about ten times a raw read, so deflate must halve a block. Planes must save a third. */
function worthwhile(content: Uint8Array, codec: Codec, payload: Uint8Array): Packed {
  const share = codec === DEFLATE ? 1 / 2 : 2 / 3
  return payload.length < content.length * share ? { codec, payload } : { codec: RAW, payload: content }
}

/** A block's checksum starts from its offset, so that it fails in any other place. */
export function seedOf(offset: number): number {
  return offset >>> 0
}

export function checksumOf(stored: Buffer): number {
  return stored.readUInt32BE(stored.length - 4)
}

/** `stored` ends with a block. */
export function addToDigest(digest: number, stored: Uint8Array): number {
  return crc32(stored.subarray(-4), digest)
}

/** Appends the block as it is stored at `offset` in its file. `length` is that of its content. */
export function writeBlock({ codec, payload }: Packed, length: number, offset: number, out: ByteWriter): void {
  const start = out.length
  out.raw(payload)
  out.byte(codec)
  out.int32(length)
  out.int32(crc32(out.bytes.subarray(start, out.length), seedOf(offset)))
}

/** The block's content, or undefined where its checksum fails. */
export function unpackBlock(stored: Buffer, offset: number, extent?: 'checksum only'): Buffer | undefined {
  const payloadLength = stored.length - SUFFIX_BYTES
  if (payloadLength < 0 || crc32(stored.subarray(0, -4), seedOf(offset)) !== checksumOf(stored)) return undefined
  const payload = stored.subarray(0, payloadLength)
  const codec = stored[payloadLength]
  if (codec === RAW || extent) return payload
  const length = stored.readUInt32BE(payloadLength + 1)
  if (codec === PLANES && length <= MOST_PLANES_BYTES) return unpackPlanes(payload, length)
  if (codec !== DEFLATE || length > Math.min(MOST_BLOCK_BYTES, payloadLength * MOST_INFLATION)) throw malformed()
  // With one byte to spare, zlib fills a single buffer and allocates no second one.
  const chunkSize = Math.max(64, length + 1)
  const content = inflateRawSync(payload, { chunkSize, maxOutputLength: chunkSize })
  if (content.length !== length) throw malformed()
  return content
}
