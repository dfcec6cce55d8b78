import { compareToBinary, partitionPoint } from '../binary'
import type { Binary } from '../binary'
import { ByteReader } from '../byte-reader'
import type { BlockCache, Cached } from './block-cache'
import { SAME_LENGTH } from './block-format'
import type { BlockAddress } from './block-format'

/** `blockNear` has an entry for every 2 ** STRIDE_BITS values. */
const STRIDE_BITS = 7
const NO_BYTES = Buffer.alloc(0)

/** A decoded block, with the values from `first` up to `limit`. */
class Block implements Cached {
  readonly memory: number
  used: boolean = false
  /** Where the values start, and their length, if they all have the same. */
  readonly base: number = 0
  readonly width: number = 0
  /** Otherwise twice the offset of each value, plus one for a null, and then the same for the end. */
  readonly offsets: Int32Array | undefined = undefined

  constructor(
    readonly bytes: Buffer,
    readonly first: number,
    readonly limit: number,
    readonly evict: () => void,
  ) {
    this.memory = bytes.length + 256
    if (limit === first) return
    const reader = new ByteReader(bytes)
    if (reader.byte() === SAME_LENGTH) {
      this.width = reader.varint()
      this.base = reader.position
      return
    }
    const offsets = new Int32Array(limit - first + 1)
    let offset = reader.varint() + reader.position
    for (let i = 0; i < limit - first; i++) {
      const length = reader.varint() - 1
      offsets[i] = offset * 2 + (length < 0 ? 1 : 0)
      if (length > 0) offset += length
    }
    offsets[limit - first] = offset * 2
    this.offsets = offsets
    this.memory += offsets.byteLength
  }
}

const NO_BLOCK = new Block(NO_BYTES, 0, 0, () => undefined)

/**
 * Reads a column by value number. After `seek` the value is `bytes` from `start` to `end`. Those bytes never change,
 * so a view of them stays right, but the three fields move with the next call by anyone.
 */
export class Column {
  bytes: Buffer = NO_BYTES
  start: number = 0
  end: number = 0

  private current: Block = NO_BLOCK
  private readonly addresses: BlockAddress[] = []
  /** The number of each block's first value, and then `count`. */
  private readonly firsts: number[] = [0]
  /** In a sorted column, the start of each block's first value: enough to sort after all of the block before. */
  private readonly fences: Binary[] = []
  private readonly blocks: (Block | undefined)[] = []
  private readonly blockNear: Uint32Array

  constructor(
    readonly count: number,
    directory: Buffer,
    private readonly read: (address: BlockAddress) => Buffer,
    private readonly cache: BlockCache,
  ) {
    this.blockNear = new Uint32Array((count >>> STRIDE_BITS) + 1)
    let stride = 0
    for (const reader = new ByteReader(directory); !reader.done;) {
      const place = this.addresses.length
      this.addresses.push([reader.varint(), reader.varint()])
      const limit = this.firsts[place] + reader.varint()
      this.firsts.push(limit)
      this.fences.push(reader.binary())
      this.blocks.push(undefined)
      while (stride * 2 ** STRIDE_BITS < limit) this.blockNear[stride++] = place
    }
  }

  /** Moves to a value, and tells whether it is present: false for a null. */
  seek(number: number): boolean {
    let block = this.current
    if (number < block.first || number >= block.limit) block = this.enter(number)
    const place = number - block.first
    const { offsets } = block
    if (offsets === undefined) {
      this.start = block.base + place * block.width
      this.end = this.start + block.width
      return true
    }
    this.start = offsets[place] >> 1
    this.end = offsets[place + 1] >> 1
    return (offsets[place] & 1) === 0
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
    const { fences, firsts } = this
    const place = partitionPoint(0, fences.length, (block) => fences[block] <= bound) - 1
    if (place < 0) return 0
    return partitionPoint(firsts[place], firsts[place + 1], (number) => this.compare(number, bound) < 0)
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

  private enter(number: number): Block {
    const { blocks, firsts } = this
    let place = this.blockNear[number >>> STRIDE_BITS]
    while (firsts[place + 1] <= number) place++
    let block = blocks[place]
    this.cache.visits++
    if (this.current === NO_BLOCK) this.cache.positioned.add(this)
    if (block) block.used = true
    else block = this.load(place)
    this.bytes = block.bytes
    return (this.current = block)
  }

  private load(place: number): Block {
    const evict = (): void => void (this.blocks[place] = undefined)
    const block = new Block(this.read(this.addresses[place]), this.firsts[place], this.firsts[place + 1], evict)
    this.cache.add(block)
    return (this.blocks[place] = block)
  }
}
