import type { Binary } from './binary'

function stir(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b)
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35)
  return bits ^ (bits >>> 16)
}

/** Stands for a collection of any size, in any order, so that two can be compared in constant memory. */
export class Tally {
  count: number = 0
  private sum: number = 0

  static hashOf(text: Binary): number {
    let hash = text.length
    for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at) ^ (hash >>> 15), 0x9e3779b1)
    return stir(hash)
  }

  /** Adds a pair of 32-bit numbers. */
  add(first: number, second: number = 0): void {
    this.count++
    this.sum = (this.sum + stir(stir(first) + stir(~second) * 3)) | 0
  }

  /** Two that differ pass for the same once in 2 ** 32. */
  equals(other: Tally): boolean {
    return this.count === other.count && this.sum === other.sum
  }
}
