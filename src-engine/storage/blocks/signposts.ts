import { ByteWriter } from '../../types'
import { writeBinary, writeSizedBinary } from '../binary'
import { ByteReader } from '../byte-reader'
import type { ReadableFile } from '../file-system'
import { isBlockWithin, RAW, SUFFIX_BYTES, unpackBlock } from './block-format'
import type { BlockAddress } from './block-format'
import type { BlockFileWriter } from './block-file-writer'

// A signpost is a block that continues the columns' directories, so that a file without its end can still be salvaged.

const MAGIC = 'SIBYLSGN'
/** The magic, and the length of the block as it is stored. */
const HEAD_BYTES = MAGIC.length + 4
const SEARCH_BYTES = 2 ** 16
// In blocks' worth of the file's bytes: from one signpost to the next, and, for each column, the length of a round.
const SPACING = 4
const ROUND = 16

/** A column that has ended no block in a whole round is made to, or a cut would cost its values in every row. */
export class SignpostWriter {
  private count: number = 0
  private dueAt: number
  private roundStart: number = 0
  /** For each column, its number of blocks when the round began. */
  private readonly blockCounts: number[] = []

  /** `owner` tells the file from those of other tables. */
  constructor(
    private readonly file: BlockFileWriter,
    private readonly owner: number,
  ) {
    this.dueAt = file.blockBytes * SPACING
  }

  /** No value may be half written. */
  postIfDue(): void {
    const { file, blockCounts } = this
    if (file.length < this.dueAt) return
    if (file.length - this.roundStart >= file.blockBytes * ROUND * file.columns.size) {
      for (const [place, column] of [...file.columns.values()].entries()) {
        if (column.blockCount === (blockCounts[place] ?? 0)) column.endBlock()
        blockCounts[place] = column.blockCount
      }
      this.roundStart = file.length
    }
    this.post(false)
  }

  /** The columns take no more values. */
  async finish(): Promise<void> {
    await this.file.endColumns()
    this.post(true)
  }

  private post(isLast: boolean): void {
    const { file } = this
    const out = new ByteWriter()
    writeBinary(MAGIC, out)
    out.int32(0)
    for (const number of [this.owner, this.count, Number(isLast)]) out.varint(number)
    for (const [name, column] of file.columns) {
      const entries = column.takeNewEntries()
      if (entries.length === 0 && this.count > 0) continue
      writeSizedBinary(name, out)
      out.sized(entries)
    }
    out.view.setUint32(MAGIC.length, out.length + SUFFIX_BYTES)
    file.append({ codec: RAW, payload: out.written() }, out.length)
    this.count++
    this.dueAt = file.length + file.blockBytes * SPACING
  }
}

/** Undefined unless a signpost seems to start at `offset`. Its checksum is not tested. */
export function signpostAt(file: ReadableFile, offset: number): BlockAddress | undefined {
  const head = file.read(offset, HEAD_BYTES)
  if (head.length < HEAD_BYTES || head.toString('latin1', 0, MAGIC.length) !== MAGIC) return undefined
  const address = [offset, head.readUInt32BE(MAGIC.length)] as const
  return isBlockWithin(address, file.size) ? address : undefined
}

export interface Signpost {
  readonly isLast: boolean
  /** By the column's name, more of its directory. The first signpost names every column. */
  readonly entries: ReadonlyMap<string, Uint8Array>
}

/** The owner's signposts from the first on, until one is damaged. It searches the whole file. */
export function* readSignposts(file: ReadableFile, owner: number, tick: () => void): Generator<Signpost, void> {
  let count = 0
  for (let start = 0; start < file.size; start += SEARCH_BYTES) {
    tick()
    const bytes = file.read(start, SEARCH_BYTES + MAGIC.length - 1)
    for (let at = bytes.indexOf(MAGIC); at >= 0; at = bytes.indexOf(MAGIC, at + 1)) {
      const address = signpostAt(file, start + at)
      const content = address && unpackBlock(file.read(...address), address[0])
      if (!content) continue
      const reader = new ByteReader(content, HEAD_BYTES)
      if (reader.varint() !== owner || reader.varint() !== count++) return
      const isLast = reader.varint() > 0
      const entries = new Map<string, Uint8Array>()
      while (!reader.done) entries.set(reader.binary(), reader.sized())
      yield { isLast, entries }
      if (isLast) return
    }
  }
}
