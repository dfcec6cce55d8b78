/** A growing list of unsigned 32-bit numbers. `items` is replaced whenever it grows. */
export class Uint32List {
  items: Uint32Array
  length: number = 0

  constructor(capacity: number = 16) {
    this.items = new Uint32Array(capacity)
  }

  /** Makes room for `count` more items. */
  reserve(count: number): void {
    if (this.length + count <= this.items.length) return
    const grown = new Uint32Array(Math.max(this.length + count, this.items.length * 2))
    grown.set(this.items)
    this.items = grown
  }

  push(item: number): void {
    if (this.length === this.items.length) this.reserve(1)
    this.items[this.length++] = item
  }

  /** A view that the next push may invalidate. */
  view(): Uint32Array {
    return this.items.subarray(0, this.length)
  }
}
