import { ByteWriter } from '../../types'
import { writeBinary } from '../binary'
import type { WritableFile } from '../file-system'
import { BLOCK_FILE_MAGIC, BLOCK_FILE_VERSION, packBlock } from './block-format'
import type { BlockAddress, ColumnEntry, Footer } from './block-format'
import { ColumnWriter } from './column-writer'

const WRITE_BYTES = 1 << 20

/** Writes a block file from front to back. The caller owns `file`, and closes it. */
export class BlockFileWriter {
  private readonly unwritten: ByteWriter = new ByteWriter()
  private written: number = 0
  private readonly columns: Map<string, ColumnWriter> = new Map()
  private readonly blobs: Record<string, BlockAddress> = {}

  constructor(
    private readonly file: WritableFile,
    /** The size at which a column starts another block. */
    readonly blockBytes: number,
  ) {
    writeBinary(BLOCK_FILE_MAGIC, this.unwritten)
    this.unwritten.int32(BLOCK_FILE_VERSION)
  }

  /** The values of a `sorted` column must rise, and it can then be searched. */
  column(name: string, order: 'sorted' | 'unsorted' = 'unsorted'): ColumnWriter {
    const column = new ColumnWriter(this, order === 'sorted')
    this.columns.set(name, column)
    return column
  }

  /** Bytes that are always read whole. */
  blob(name: string, content: Uint8Array): void {
    this.blobs[name] = this.append(packBlock(content, true).stored)
  }

  append(stored: Uint8Array): BlockAddress {
    const offset = this.written + this.unwritten.length
    this.unwritten.raw(stored)
    if (this.unwritten.length >= WRITE_BYTES) this.write()
    return [offset, stored.length]
  }

  /** The file's content is durable on return. `properties` must survive JSON. */
  async finish(properties: unknown): Promise<void> {
    const columns: Record<string, ColumnEntry> = {}
    for (const [name, column] of this.columns) columns[name] = column.finish()
    const footer: Footer<unknown> = { properties, columns, blobs: this.blobs }
    const [, length] = this.append(packBlock(Buffer.from(JSON.stringify(footer)), true).stored)
    this.unwritten.int32(length)
    writeBinary(BLOCK_FILE_MAGIC, this.unwritten)
    this.write()
    await this.file.sync()
  }

  private write(): void {
    this.file.write(this.written, this.unwritten.written())
    this.written += this.unwritten.length
    this.unwritten.length = 0
  }
}
