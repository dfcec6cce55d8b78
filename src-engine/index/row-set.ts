import { addNumberList, Bitset, numberListLength, partitionPoint, readNumberList, Uint32List } from '../storage'
import type { ByteReader } from '../storage'

/** A list holds at most one row in this many. Past that, a bitset is quicker to fill than a list is to sort. */
const LIST_DENSITY = 256

/** Some of an SSTable's row numbers. Add to it first, and only then read it. */
export class RowSet {
  /** How many rows were added, repeats included. */
  size: number = 0
  private list: Uint32List = new Uint32List()
  private sorted: boolean = true
  private bits: Bitset | undefined = undefined
  /** Where in the list the last `next` ended. */
  private place: number = 0

  constructor(readonly capacity: number) {}

  /** Adds a stored list of rows. */
  addList(reader: ByteReader): void {
    const count = numberListLength(reader)
    // One list alone is in order already, so it stays a list for longer.
    const density = this.size === 0 ? 16 : LIST_DENSITY
    this.size += count
    if (this.bits || this.size * density > this.capacity) return addNumberList(reader, this.toBitset())
    this.sorted = this.list.length === 0
    readNumberList(reader, this.list)
  }

  toBitset(): Bitset {
    if (!this.bits) {
      this.bits = new Bitset(this.capacity)
      const { items, length } = this.list
      for (let i = 0; i < length; i++) this.bits.add(items[i])
    }
    return this.bits
  }

  /** The least row that is at least `from`, or `capacity`. */
  next(from: number): number {
    if (this.bits) return this.bits.next(from)
    const { items, length } = this.sortedList()
    const following = this.place + 1
    const follows = following < length && items[this.place] < from && from <= items[following]
    this.place = follows ? following : this.lowerBound(from)
    return this.place < length ? items[this.place] : this.capacity
  }

  /** The greatest row that is at most `from`, or -1. */
  previous(from: number): number {
    if (this.bits) return this.bits.previous(from)
    const place = this.lowerBound(from + 1) - 1
    return place < 0 ? -1 : this.list.items[place]
  }

  intersect(other: RowSet): RowSet {
    const [small, large] = this.size <= other.size ? [this, other] : [other, this]
    const bits = large.toBitset()
    const both = new RowSet(this.capacity)
    for (let row = small.next(0); row < this.capacity; row = small.next(row + 1)) {
      if (bits.has(row)) both.list.push(row)
    }
    both.size = both.list.length
    return both
  }

  private lowerBound(row: number): number {
    const { items, length } = this.sortedList()
    return partitionPoint(0, length, (place) => items[place] < row)
  }

  private sortedList(): Uint32List {
    if (!this.sorted) this.list.view().sort()
    this.sorted = true
    return this.list
  }
}
