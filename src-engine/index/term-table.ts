import { randomInt } from 'node:crypto'
import { ByteStrings } from '../storage'

/** Gives each distinct byte string a number, from 0 in the order met, with no object for any of them. */
export class TermTable {
  readonly strings: ByteStrings = new ByteStrings()
  /** Open addressing. A slot is two entries: the hash, and the number plus one. */
  private slots: Int32Array = new Int32Array(256)
  /** Random, so that no data can be made to collide. It does not affect the numbers. */
  private readonly seed: number = randomInt(2 ** 31)

  intern(bytes: Uint8Array, start: number, end: number): number {
    let hash = this.seed
    for (let i = start; i < end; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193)
    hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d)
    hash ^= hash >>> 13

    const { slots, strings } = this
    const mask = slots.length - 2
    let slot = hash & mask
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] === hash && this.equals(slots[slot + 1] - 1, bytes, start, end)) return slots[slot + 1] - 1
    }
    strings.out.raw(bytes, start, end)
    strings.finishString()
    slots[slot] = hash
    slots[slot + 1] = strings.count
    if (strings.count * 4 > slots.length) this.grow()
    return strings.count - 1
  }

  private equals(number: number, bytes: Uint8Array, start: number, end: number): boolean {
    const stored = this.strings.out.bytes
    let at = this.strings.start(number)
    if (this.strings.end(number) - at !== end - start) return false
    for (let i = start; i < end; i++) if (stored[at++] !== bytes[i]) return false
    return true
  }

  private grow(): void {
    const old = this.slots
    const slots = (this.slots = new Int32Array(old.length * 2))
    const mask = slots.length - 2
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue
      let slot = old[from] & mask
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask
      slots[slot] = old[from]
      slots[slot + 1] = old[from + 1]
    }
  }
}
