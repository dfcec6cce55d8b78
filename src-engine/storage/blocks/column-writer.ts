import { ByteWriter } from '../../types'
import type { BlockFileWriter } from './block-file-writer'
import { OWN_LENGTHS, packBlock, SAME_LENGTH } from './block-format'
import type { ColumnEntry } from './block-format'

/** After a block that compression did not halve, this many are stored without trying. */
const UNTRIED_BLOCKS = 15
const MIXED = -1

/** Appends values to a column: a sequence of byte strings and nulls, numbered from 0. */
export class ColumnWriter {
  /** Values can also be written here in place, each followed by `finishValue`. */
  readonly out: ByteWriter = new ByteWriter()
  count: number = 0

  private readonly lengths: ByteWriter = new ByteWriter()
  private readonly block: ByteWriter = new ByteWriter()
  private readonly directory: ByteWriter = new ByteWriter()
  private valueStart: number = 0
  private valuesInBlock: number = 0
  private firstLength: number = 0
  private lastLength: number = 0
  /** That of the block before, in a sorted column. */
  private lastValue: Uint8Array = new Uint8Array(0)
  private sharedLength: number = MIXED
  private bytes: number = 0
  private untried: number = 0

  constructor(
    private readonly file: BlockFileWriter,
    private readonly sorted: boolean,
  ) {}

  add(bytes: Uint8Array, start: number = 0, end: number = bytes.length): void {
    this.out.raw(bytes, start, end)
    this.finishValue()
  }

  addNull(): void {
    this.lengths.byte(0)
    this.sharedLength = MIXED
    this.countValue()
  }

  finishValue(): void {
    const length = (this.lastLength = this.out.length - this.valueStart)
    this.valueStart = this.out.length
    this.lengths.varint(length + 1)
    if (this.valuesInBlock === 0) this.sharedLength = this.firstLength = length
    else if (length !== this.sharedLength) this.sharedLength = MIXED
    this.countValue()
  }

  finish(): ColumnEntry {
    if (this.valuesInBlock > 0) this.writeBlock()
    const directory = this.file.append(packBlock(this.directory.written(), true).stored)
    return { count: this.count, bytes: this.bytes, directory }
  }

  private countValue(): void {
    this.count++
    this.valuesInBlock++
    if (this.out.length + this.lengths.length >= this.file.blockBytes) this.writeBlock()
  }

  /** How much of the block's first value it takes to sort after the block before. */
  private fenceLength(): number {
    const { lastValue, out } = this
    let shared = 0
    while (shared < lastValue.length && lastValue[shared] === out.bytes[shared]) shared++
    return Math.min(shared + 1, this.firstLength)
  }

  private writeBlock(): void {
    const { block, directory, lengths, out } = this
    block.length = 0
    if (this.sharedLength === MIXED) {
      block.byte(OWN_LENGTHS)
      block.sized(lengths.written())
    } else {
      block.byte(SAME_LENGTH)
      block.varint(this.sharedLength)
    }
    block.raw(out.written())

    const { stored, compressed } = packBlock(block.written(), this.untried === 0)
    if (this.untried > 0) this.untried--
    else if (!compressed) this.untried = UNTRIED_BLOCKS

    const [offset, length] = this.file.append(stored)
    directory.varint(offset)
    directory.varint(length)
    directory.varint(this.valuesInBlock)
    directory.sized(out.bytes.subarray(0, this.sorted ? this.fenceLength() : 0))
    if (this.sorted) this.lastValue = out.bytes.slice(out.length - this.lastLength, out.length)

    this.bytes += out.length
    out.length = lengths.length = this.valueStart = this.valuesInBlock = 0
  }
}
