import { ByteWriter } from '../../types'
import { writeBinary } from '../binary'
import type { WritableFile } from '../file-system'
import {
  addToDigest,
  BLOCK_FILE_MAGIC,
  BLOCK_FILE_VERSION,
  DEFLATE,
  deflateAside,
  pack,
  writeBlock,
} from './block-format'
import type { BlockAddress, ColumnEntry, Footer, Packed } from './block-format'
import { ColumnWriter } from './column-writer'
import type { BlockValues } from './column-writer'

const WRITE_BYTES = 1 << 20
/** A smaller block is not worth handing to another thread. */
const LEAST_ASIDE_BYTES = 4096
/** With this much being deflated aside the writer should wait. With twice as much it does the work itself. */
const ASIDE_BYTES = 1 << 19

interface BlockAside {
  readonly length: number
  readonly packed: Promise<Packed>
  readonly onStored: (address: BlockAddress) => void
}

/** Writes a block file from front to back. The caller owns `file`, and closes it. */
export class BlockFileWriter {
  readonly columns: Map<string, ColumnWriter> = new Map()
  private readonly unwritten: ByteWriter = new ByteWriter()
  private written: number = 0
  private digest: number = 0
  private readonly blobs: Record<string, BlockAddress> = {}
  private readonly aside: BlockAside[] = []
  private asideBytes: number = 0

  constructor(
    private readonly file: WritableFile,
    /** The size at which a column starts another block. */
    readonly blockBytes: number,
    /** Whether other threads may deflate blocks, which then reach the file only in `catchUp` and `finish`. */
    private readonly deflatesAside: boolean = false,
  ) {
    writeBinary(BLOCK_FILE_MAGIC, this.unwritten)
    this.unwritten.int32(BLOCK_FILE_VERSION)
  }

  /** The bytes so far, without the blocks that are being deflated aside. */
  get length(): number {
    return this.written + this.unwritten.length
  }

  /** While this is set, `catchUp` lets other threads take on more. */
  get isBehind(): boolean {
    return this.asideBytes >= ASIDE_BYTES
  }

  /** The values of a `sorted` column must rise, and it can then be searched. `onBlock` is shown each block's values. */
  column(
    name: string,
    order: 'sorted' | 'unsorted' = 'unsorted',
    onBlock?: (values: BlockValues) => void,
  ): ColumnWriter {
    const column = new ColumnWriter(this, order === 'sorted', onBlock)
    this.columns.set(name, column)
    return column
  }

  /** Bytes that are always read whole. */
  blob(name: string, content: Uint8Array): void {
    this.blobs[name] = this.appendWhole(content)
  }

  appendWhole(content: Uint8Array): BlockAddress {
    return this.append(pack(content, DEFLATE), content.length)
  }

  /** `length` is that of the block's content. */
  append(packed: Packed, length: number): BlockAddress {
    const { unwritten } = this
    const offset = this.length
    writeBlock(packed, length, offset, unwritten)
    this.digest = addToDigest(this.digest, unwritten.written())
    const address = [offset, this.length - offset] as const
    if (unwritten.length >= WRITE_BYTES) this.write()
    return address
  }

  /** The caller may reuse `content` on return. */
  appendDeflated(content: Uint8Array, onStored: BlockAside['onStored']): void {
    const { length } = content
    if (!this.deflatesAside || length < LEAST_ASIDE_BYTES || this.asideBytes >= ASIDE_BYTES * 2) {
      return onStored(this.appendWhole(content))
    }
    const packed = deflateAside(content.slice())
    // A writer that has failed never asks for the outcome.
    packed.catch(() => undefined)
    this.aside.push({ length, packed, onStored })
    this.asideBytes += length
  }

  /** Stores the oldest blocks that are being deflated aside, until no more than `bytes` of them are left. */
  async catchUp(bytes: number = ASIDE_BYTES * 0.75): Promise<void> {
    while (this.asideBytes > bytes) {
      const [{ length, packed, onStored }] = this.aside.splice(0, 1)
      onStored(this.append(await packed, length))
      this.asideBytes -= length
    }
  }

  /** Stores every value that the columns have been given. */
  async endColumns(): Promise<void> {
    for (const column of this.columns.values()) column.endBlock()
    await this.catchUp(0)
  }

  /** The file's content is durable on return. `properties` must survive JSON. */
  async finish(properties: unknown): Promise<void> {
    await this.endColumns()
    const columns: Record<string, ColumnEntry> = {}
    for (const [name, column] of this.columns) columns[name] = column.finish()
    const footer: Footer<unknown> = { properties, columns, blobs: this.blobs, digest: this.digest }
    const [, length] = this.appendWhole(Buffer.from(JSON.stringify(footer)))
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
