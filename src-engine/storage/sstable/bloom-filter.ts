import type { Binary } from '../binary'

/** These give about one false positive in a hundred. */
const BITS_PER_PARTITION = 10
const PROBES = 6

function wordAt(key: Binary, at: number): number {
  return (
    (key.charCodeAt(at) << 24) | (key.charCodeAt(at + 1) << 16) | (key.charCodeAt(at + 2) << 8) | key.charCodeAt(at + 3)
  )
}

/** Tells which partitions an SSTable may hold. A key starts with its token, whose halves serve as the two hashes. */
export class BloomFilter {
  constructor(readonly bits: Uint8Array) {}

  static forPartitions(count: number): BloomFilter {
    return new BloomFilter(new Uint8Array(Math.ceil((count * BITS_PER_PARTITION) / 8) + 8))
  }

  add(tokenHigh: number, tokenLow: number): void {
    const size = this.bits.length * 8
    for (let probe = 0, hash = tokenLow; probe < PROBES; probe++, hash = (hash + tokenHigh) | 0) {
      const bit = (hash >>> 1) % size
      this.bits[bit >>> 3] |= 1 << (bit & 7)
    }
  }

  mayContain(key: Binary): boolean {
    const size = this.bits.length * 8
    const tokenHigh = wordAt(key, 0)
    for (let probe = 0, hash = wordAt(key, 4); probe < PROBES; probe++, hash = (hash + tokenHigh) | 0) {
      const bit = (hash >>> 1) % size
      if ((this.bits[bit >>> 3] & (1 << (bit & 7))) === 0) return false
    }
    return true
  }
}
