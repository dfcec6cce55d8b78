import { corrupt } from '../../errors'
import type { FileSystem, ReadableFile } from '../file-system'
import type { BlockCache } from './block-cache'
import { BLOCK_FILE_MAGIC, BLOCK_FILE_VERSION, HEADER_BYTES, TRAILER_BYTES, unpackBlock } from './block-format'
import type { BlockAddress, Footer } from './block-format'
import { Column } from './column'

/** An open block file. Opening reads only its footer; all else is read on demand, and checked as it is read. */
export class BlockFile<Properties> {
  readonly properties: Properties
  private readonly file: ReadableFile
  private readonly footer: Footer<Properties>
  private readonly columns: Map<string, Column> = new Map()

  constructor(
    files: FileSystem,
    readonly path: string,
    private readonly cache: BlockCache,
  ) {
    if (files.kindOf(path) !== 'file') throw corrupt(path, 'the file is missing')
    this.file = files.openToRead(path)
    try {
      this.footer = this.readFooter()
    } catch (error) {
      this.file.close()
      throw error
    }
    this.properties = this.footer.properties
  }

  get size(): number {
    return this.file.size
  }

  /** The same object each time, so its position is shared by all who ask. */
  column(name: string): Column {
    let column = this.columns.get(name)
    if (!column) {
      const { count, directory } = this.footer.columns[name]
      column = new Column(count, this.read(directory), (address) => this.read(address), this.cache)
      this.columns.set(name, column)
    }
    return column
  }

  blob(name: string): Buffer {
    return this.read(this.footer.blobs[name])
  }

  close(): void {
    for (const column of this.columns.values()) column.release()
    this.file.close()
  }

  private read([offset, length]: BlockAddress): Buffer {
    const content = unpackBlock(this.file.read(offset, length))
    if (!content) throw corrupt(this.path, `the block at byte ${offset} fails its checksum`)
    return content
  }

  private readFooter(): Footer<Properties> {
    const { size } = this.file
    if (size < HEADER_BYTES + TRAILER_BYTES) throw corrupt(this.path, 'it is cut short')
    const header = this.file.read(0, HEADER_BYTES)
    const magicBytes = BLOCK_FILE_MAGIC.length
    if (
      header.toString('latin1', 0, magicBytes) !== BLOCK_FILE_MAGIC ||
      header.readUInt32BE(magicBytes) !== BLOCK_FILE_VERSION
    ) {
      throw corrupt(this.path, 'its header is wrong')
    }
    const trailer = this.file.read(size - TRAILER_BYTES, TRAILER_BYTES)
    const length = trailer.readUInt32BE(0)
    const offset = size - TRAILER_BYTES - length
    if (trailer.toString('latin1', 4) !== BLOCK_FILE_MAGIC || offset < HEADER_BYTES) {
      throw corrupt(this.path, 'it is cut short, or its trailer is wrong')
    }
    return JSON.parse(this.read([offset, length]).toString()) as Footer<Properties>
  }
}
