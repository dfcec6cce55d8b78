const SAMPLED_WORDS = 32

/** A set of the numbers below `capacity`. */
export class Bitset {
  readonly words: Int32Array

  constructor(readonly capacity: number) {
    this.words = new Int32Array((capacity + 31) >>> 5)
  }

  has(member: number): boolean {
    return (this.words[member >>> 5] & (1 << member)) !== 0
  }

  add(member: number): void {
    this.words[member >>> 5] |= 1 << member
  }

  addRange(from: number, to: number): void {
    for (; from < to && from & 31; from++) this.add(from)
    for (; from + 32 <= to; from += 32) this.words[from >>> 5] = -1
    for (; from < to; from++) this.add(from)
  }

  /** Adds the members of `other` from `from` up to `to`. */
  addFrom(other: Bitset, from: number, to: number): void {
    for (; from < to && from & 31; from++) if (other.has(from)) this.add(from)
    for (; from + 32 <= to; from += 32) this.words[from >>> 5] |= other.words[from >>> 5]
    for (; from < to; from++) if (other.has(from)) this.add(from)
  }

  /** About what share of the numbers are members, from some words that are evenly spread. */
  density(): number {
    const { words } = this
    const step = Math.ceil(words.length / SAMPLED_WORDS)
    let [members, seen] = [0, 0]
    for (let place = 0; place < words.length; place += step) {
      for (let word = words[place]; word !== 0; word &= word - 1) members++
      seen += Math.min(32, this.capacity - place * 32)
    }
    return seen === 0 ? 0 : members / seen
  }

  /** The least member that is at least `from`, or `capacity`. */
  next(from: number): number {
    if (from >= this.capacity) return this.capacity
    let place = from >>> 5
    let word = this.words[place] & (-1 << from)
    while (word === 0) {
      if (++place === this.words.length) return this.capacity
      word = this.words[place]
    }
    return place * 32 + 31 - Math.clz32(word & -word)
  }

  /** The least number that is at least `from` and not a member. It may be `capacity` or more. */
  nextAbsent(from: number): number {
    while (from < this.capacity && this.has(from)) from = this.words[from >>> 5] === -1 ? (from | 31) + 1 : from + 1
    return from
  }

  /** The greatest member that is at most `from`, or -1. */
  previous(from: number): number {
    if (from < 0) return -1
    let place = from >>> 5
    let word = this.words[place] & (-1 >>> (31 - (from & 31)))
    while (word === 0) {
      if (--place < 0) return -1
      word = this.words[place]
    }
    return place * 32 + 31 - Math.clz32(word)
  }
}
