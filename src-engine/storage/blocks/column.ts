import { compareToBinary } from '../binary'
import type { Binary } from '../binary'
import { ByteReader } from '../byte-reader'
import type { BlockCache } from './block-cache'
import type { BlockFile } from './block-file'
import type { BlockAddress } from './block-format'
import { ColumnBlock } from './column-block'

/** `blockNear` has an entry for every 2 ** STRIDE_BITS values. */
const STRIDE_BITS = 7
const NO_BYTES = Buffer.alloc(0)
const NO_BLOCK = new ColumnBlock(NO_BYTES, 0, 0, () => undefined)
/** The end of a range is looked for among this many values after its start, before it is searched for. */
const SHORT_RANGE = 4
/** No block is written with more. */
const MOST_BLOCK_VALUES = 2 ** 20

export type BlockSource = Pick<BlockFile<unknown>, 'read' | 'decoding' | 'damaged'>

/**
 * Reads a column by value number. After `seek` the value is `bytes` from `start` to `end`. Those bytes never change,
 * so a view of them stays right, but the three fields move with the next call by anyone.
 */
export class Column {
  bytes: Buffer = NO_BYTES
  start: number = 0
  end: number = 0
  /** What `warm` has read, kept only so that the compiler does not drop the reads. */
  warmed: number = 0

  private current: ColumnBlock = NO_BLOCK
  /** For each block, where its entry starts in the directory. */
  private readonly entries: number[] = []
  /** The number of each block's first value, and then `count`. */
  private readonly firsts: number[] = [0]
  /** Where each block's fence starts and ends in the directory: enough of its first value to sort after the block before. */
  private readonly fences: number[] = []
  private readonly blocks: (ColumnBlock | undefined)[] = []
  private readonly blockNear: Uint32Array

  constructor(
    readonly count: number,
    private readonly directory: Buffer,
    private readonly file: BlockSource,
    private readonly cache: BlockCache,
  ) {
    this.blockNear = new Uint32Array((count >>> STRIDE_BITS) + 1)
    const reader = new ByteReader(directory)
    for (let place = 0, first = 0; !reader.done; place++) {
      this.entries.push(reader.position)
      reader.varint()
      reader.varint()
      const limit = first + reader.varint()
      const fenceLength = reader.varint()
      const isSound = limit > first && limit <= Math.min(count, first + MOST_BLOCK_VALUES)
      if (!isSound || !(fenceLength <= reader.end - reader.position)) break
      this.fences.push(reader.position, (reader.position += fenceLength))
      this.firsts.push(limit)
      this.blocks.push(undefined)
      this.blockNear.fill(place, Math.ceil(first / 2 ** STRIDE_BITS), Math.ceil(limit / 2 ** STRIDE_BITS))
      first = limit
    }
    if (this.firsts.at(-1) !== count) throw file.damaged("a column's directory is malformed")
  }

  /** Where each block lies in the file. */
  addresses(): BlockAddress[] {
    return this.entries.map((_, place) => this.addressOf(place))
  }

  /** The number after the last value of the block that has this one. It reads no block. */
  blockLimit(number: number): number {
    return this.firsts[this.placeOf(number) + 1]
  }

  /** Moves to a value, and tells whether it is present: false for a null. */
  seek(number: number): boolean {
    const block = this.blockOf(number)
    const place = number - block.first
    const { offsets } = block
    if (offsets === undefined) {
      this.start = block.base + place * block.width
      const isNull = block.isNull(place)
      this.end = isNull ? this.start : this.start + block.width
      return !isNull
    }
    this.start = offsets[place] >> 1
    this.end = offsets[place + 1] >> 1
    return (offsets[place] & 1) === 0
  }

  /** Moves to a value's block, for a caller that reads many of its values in place. */
  blockOf(number: number): ColumnBlock {
    const block = this.current
    return number >= block.first && number < block.limit ? block : this.enter(number)
  }

  /**
   * Reads a byte of each value whose block is cached. The processor overlaps these misses of its own cache, which it
   * cannot do when each value is read amid the making of a row.
   */
  warm(numbers: readonly number[], count: number): void {
    let read = 0
    for (let at = 0; at < count; at++) {
      const block = this.blocks[this.placeOf(numbers[at])]
      if (block === undefined) continue
      const place = numbers[at] - block.first
      const start = block.offsets === undefined ? block.base + place * block.width : block.offsets[place] >> 1
      if (start < block.bytes.length) read |= block.bytes[start]
    }
    this.warmed = read
  }

  /** A view of the value. */
  value(number: number): Buffer | null {
    return this.seek(number) ? this.bytes.subarray(this.start, this.end) : null
  }

  binary(number: number): Binary {
    this.seek(number)
    return this.bytes.toString('latin1', this.start, this.end)
  }

  reader(number: number): ByteReader {
    this.seek(number)
    return new ByteReader(this.bytes, this.start, this.end)
  }

  /** In a sorted column, the number of the first value that is at least `bound`, or `count`. */
  lowerBound(bound: Binary): number {
    const { directory, fences, firsts } = this
    let [low, high] = [0, this.blocks.length]
    while (low < high) {
      const middle = (low + high) >>> 1
      if (compareToBinary(directory, fences[middle * 2], fences[middle * 2 + 1], bound) <= 0) low = middle + 1
      else high = middle
    }
    if (low === 0) return 0
    for (high = firsts[low], low = firsts[low - 1]; low < high;) {
      const middle = (low + high) >>> 1
      if (this.compare(middle, bound) < 0) low = middle + 1
      else high = middle
    }
    return low
  }

  /** In a sorted column, the numbers of the first value that is at least `from`, and of the first from there that is at least `to`. */
  numbersIn(from: Binary, to: Binary): [from: number, to: number] {
    const first = this.lowerBound(from)
    const near = Math.min(first + SHORT_RANGE, this.count)
    for (let number = first; number < near; number++) if (this.compare(number, to) >= 0) return [first, number]
    return [first, near === this.count ? near : this.lowerBound(to)]
  }

  /** In a sorted column, the number of `value`, or -1. */
  find(value: Binary): number {
    const number = this.lowerBound(value)
    return number < this.count && this.compare(number, value) === 0 ? number : -1
  }

  compare(number: number, other: Binary): number {
    this.seek(number)
    return compareToBinary(this.bytes, this.start, this.end, other)
  }

  leaveBlock(): void {
    this.current = NO_BLOCK
    this.cache.positioned.delete(this)
  }

  /** Gives its blocks' memory back to the cache. */
  release(): void {
    this.leaveBlock()
    for (const block of this.blocks) if (block) this.cache.remove(block)
  }

  private placeOf(number: number): number {
    let place = this.blockNear[number >>> STRIDE_BITS]
    while (this.firsts[place + 1] <= number) place++
    return place
  }

  private enter(number: number): ColumnBlock {
    if (!(number >= 0 && number < this.count)) throw this.file.damaged(`it has no value number ${number}`)
    const place = this.placeOf(number)
    let block = this.blocks[place]
    this.cache.visits++
    if (this.current === NO_BLOCK) this.cache.positioned.add(this)
    if (block) block.used = true
    else block = this.load(place)
    this.bytes = block.bytes
    return (this.current = block)
  }

  private addressOf(place: number): BlockAddress {
    const entry = new ByteReader(this.directory, this.entries[place])
    return [entry.varint(), entry.varint()]
  }

  private load(place: number): ColumnBlock {
    const { file, firsts } = this
    const bytes = file.read(this.addressOf(place))
    const evict = (): void => void (this.blocks[place] = undefined)
    const block = file.decoding('a block', () => new ColumnBlock(bytes, firsts[place], firsts[place + 1], evict))
    this.cache.add(block)
    return (this.blocks[place] = block)
  }
}
