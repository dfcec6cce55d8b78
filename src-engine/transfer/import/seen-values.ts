/** The table grows once this share of its slots is taken. */
const FULL = 0.75

/**
 * Tells whether a text comes twice, from 64 bits of each. It never misses a repeat. Among ten million texts it sees one
 * that is none about once in 400,000 runs.
 */
export class SeenValues {
  /** Two numbers for each slot. The second is never 0 in one that is taken. */
  private slots: Int32Array = new Int32Array(2048)
  private count: number = 0

  /** It looks only at the texts that fall in `part`, one of `parts` shares of about equal size. */
  constructor(
    private readonly part: number = 0,
    private readonly parts: number = 1,
  ) {}

  /** How many texts fit in that much memory. */
  static capacity(bytes: number): number {
    return Math.floor((bytes / 16) * FULL)
  }

  get bytes(): number {
    return this.slots.byteLength
  }

  /** False if the text has been added before. */
  add(text: string): boolean {
    let low = 0x9e3779b9
    let high = 0x7f4a7c15 ^ text.length
    for (let at = 0; at < text.length; at++) {
      const char = text.charCodeAt(at)
      low = Math.imul(low ^ char, 0x85ebca6b)
      low ^= low >>> 15
      high = Math.imul((high + low) ^ char, 0xc2b2ae35)
      high ^= high >>> 13
    }
    if ((high >>> 0) % this.parts !== this.part) return true
    if (!put(this.slots, low, high || 1)) return false
    if (++this.count > (this.slots.length / 2) * FULL) this.grow()
    return true
  }

  private grow(): void {
    const { slots } = this
    this.slots = new Int32Array(slots.length * 2)
    for (let at = 0; at < slots.length; at += 2) if (slots[at + 1] !== 0) put(this.slots, slots[at], slots[at + 1])
  }
}

function put(slots: Int32Array, low: number, high: number): boolean {
  const mask = slots.length - 1
  let at = ((low ^ (high >>> 7)) << 1) & mask
  for (; slots[at + 1] !== 0; at = (at + 2) & mask) if (slots[at] === low && slots[at + 1] === high) return false
  slots[at] = low
  slots[at + 1] = high
  return true
}
