import { ByteWriter } from '../types'
import { Uint32List } from './uint32-list'

/** Shorter runs are sorted by insertion. */
const RADIX_THRESHOLD = 24
const LONG_RUN = 1000

/** Many byte strings end to end in one buffer, numbered from 0, with no object for each. */
export class ByteStrings {
  /** Write a string here, then call `finishString`. */
  readonly out: ByteWriter = new ByteWriter(1024)
  private readonly offsets: Uint32List = new Uint32List()

  constructor() {
    this.offsets.push(0)
  }

  get count(): number {
    return this.offsets.length - 1
  }

  get memory(): number {
    return this.out.length + this.offsets.length * 4
  }

  finishString(): void {
    this.offsets.push(this.out.length)
  }

  /** Keeps the first `count` strings, and drops the rest with whatever is unfinished. */
  truncate(count: number): void {
    this.offsets.length = count + 1
    this.out.length = this.start(count)
  }

  start(id: number): number {
    return this.offsets.items[id]
  }

  end(id: number): number {
    return this.offsets.items[id + 1]
  }

  /** Compares two strings whose first `depth` bytes are equal. */
  compare(a: number, b: number, depth: number = 0): number {
    const bytes = this.out.bytes
    const endA = this.end(a)
    const endB = this.end(b)
    let i = this.start(a) + depth
    let j = this.start(b) + depth
    for (; i < endA && j < endB; i++, j++) if (bytes[i] !== bytes[j]) return bytes[i] - bytes[j]
    return endA - i - (endB - j)
  }

  /**
   * The ids in the order of their strings; equal strings stay in the order added. A radix sort, first byte first, which
   * calls `tick` before each long run.
   */
  sortedIds(tick?: () => void): Uint32Array {
    const { count } = this
    const bytes = this.out.bytes
    const offsets = this.offsets.items
    const ids = new Uint32Array(count)
    for (let id = 0; id < count; id++) ids[id] = id
    const moved = new Uint32Array(count)
    const digits = new Uint16Array(count)
    const places = new Uint32Array(257)

    const runs: [low: number, high: number, depth: number][] = [[0, count, 0]]
    for (let run = runs.pop(); run; run = runs.pop()) {
      const [low, high, depth] = run
      if (high - low > LONG_RUN) tick?.()
      places.fill(0)
      for (let i = low; i < high; i++) {
        const at = offsets[ids[i]] + depth
        // Digit 0 is for the strings that end here.
        places[(digits[i] = at < offsets[ids[i] + 1] ? bytes[at] + 1 : 0)]++
      }
      for (let digit = 0, place = low; digit < places.length; digit++) {
        const size = places[digit]
        places[digit] = place
        place += size
      }
      for (let i = low; i < high; i++) moved[places[digits[i]]++] = ids[i]
      ids.set(moved.subarray(low, high), low)
      for (let digit = 1; digit < places.length; digit++) {
        const size = places[digit] - places[digit - 1]
        if (size >= RADIX_THRESHOLD) runs.push([places[digit - 1], places[digit], depth + 1])
        else if (size > 1) this.insertionSort(ids, places[digit - 1], places[digit], depth + 1)
      }
    }
    return ids
  }

  private insertionSort(ids: Uint32Array, low: number, high: number, depth: number): void {
    for (let i = low + 1; i < high; i++) {
      const id = ids[i]
      let place = i
      for (; place > low && this.compare(ids[place - 1], id, depth) > 0; place--) ids[place] = ids[place - 1]
      ids[place] = id
    }
  }
}
