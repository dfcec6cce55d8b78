import { basename } from 'node:path'
import { crc32 } from 'node:zlib'
import { corrupt } from '../errors'
import type { SibylError } from '../errors'
import type { FileSystem, ReadableFile } from '../storage'
import { reading } from './chunk-layout'
import type { ChunkLayout } from './chunk-layout'
import { COMPRESSORS } from './compressors'

/** The list of chunks is read so many entries at a time, as that of a large file takes many megabytes. */
const PAGE_ENTRIES = 2048

export interface DataFile {
  readonly files: FileSystem
  readonly path: string
  readonly layout: ChunkLayout
  readonly digestPath: string
  /** The CRC-32 of all of Data.db, as it is stored. */
  readonly digest: number
}

/** Verifies and unpacks the chunks of Data.db, in order. */
export class ChunkReader {
  private readonly file: ReadableFile
  private readonly layout: ChunkLayout
  private page: Buffer = Buffer.alloc(0)
  private pageNumber: number = -1
  private digest: number = 0
  /** The number of the next chunk. */
  private chunk: number = 0

  constructor(private readonly data: DataFile) {
    this.layout = data.layout
    this.file = data.files.openToRead(data.path)
  }

  get nextLength(): number {
    const { chunkBytes, dataBytes } = this.layout
    return Math.max(0, Math.min(chunkBytes, dataBytes - this.chunk * chunkBytes))
  }

  /** `plain` has `nextLength` bytes. */
  read(plain: Uint8Array): void {
    const chunk = this.chunk++
    const { compression, chunkBytes, count, rawFrom } = this.layout
    if (compression === 'none') {
      const stored = this.stored(chunk, chunk * chunkBytes, plain.length)
      this.verify(chunk, stored, this.entry(chunk, 4))
      return plain.set(stored)
    }
    const start = this.entry(chunk, 8)
    const length = (chunk + 1 < count ? this.entry(chunk + 1, 8) : this.file.size) - start
    if (length < 4 || length > chunkBytes * 2 + 1024) throw this.damaged(chunk, 'is cut short or out of place')
    const stored = this.stored(chunk, start, length)
    const packed = stored.subarray(0, -4)
    this.verify(chunk, packed, stored.readUInt32BE(packed.length))
    if (packed.length >= rawFrom) {
      // A short last chunk is padded to that length.
      if (packed.length !== Math.max(plain.length, rawFrom)) throw this.damaged(chunk, 'has the wrong length')
      return plain.set(packed.subarray(0, plain.length))
    }
    try {
      if (packed.length + plain.length === 0 || COMPRESSORS[compression](packed, plain)) return
    } catch {
      // Each library has its own errors for the same thing.
    }
    throw this.damaged(chunk, `does not unpack to ${plain.length} bytes by ${compression}`)
  }

  /** Due once all the data has been read. */
  finish(): void {
    while (this.chunk < this.layout.count) this.read(new Uint8Array(0))
    if (this.digest === this.data.digest) return
    throw corrupt(this.data.path, `its checksum is not the one in ${basename(this.data.digestPath)}`)
  }

  close(): void {
    this.file.close()
  }

  private stored(chunk: number, start: number, length: number): Buffer {
    const stored = length > 0 && start < this.file.size ? this.file.read(start, length) : Buffer.alloc(0)
    if (stored.length < length) throw this.damaged(chunk, 'is cut short or out of place')
    if (length > 0) this.digest = crc32(stored, this.digest)
    return stored
  }

  private verify(chunk: number, bytes: Buffer, checksum: number): void {
    if (crc32(bytes) !== checksum) throw this.damaged(chunk, 'fails its checksum')
  }

  private entry(chunk: number, width: 4 | 8): number {
    const { listPath, listStart } = this.layout
    const pageNumber = Math.floor(chunk / PAGE_ENTRIES)
    if (pageNumber !== this.pageNumber) {
      const length = PAGE_ENTRIES * width
      this.page = reading(this.data.files, listPath, (list) => list.read(listStart + pageNumber * length, length))
      this.pageNumber = pageNumber
    }
    const at = (chunk % PAGE_ENTRIES) * width
    if (at + width > this.page.length) throw corrupt(listPath, 'it ends too soon')
    return width === 4 ? this.page.readUInt32BE(at) : Number(this.page.readBigUInt64BE(at))
  }

  /** The list has no checksum of its own, so the fault may lie in either file. */
  private damaged(chunk: number, fault: string): SibylError {
    const { listPath, count } = this.layout
    return corrupt(this.data.path, `chunk ${chunk + 1} of the ${count} in ${basename(listPath)} ${fault}`)
  }
}
