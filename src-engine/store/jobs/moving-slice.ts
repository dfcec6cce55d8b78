import type { Slice } from '../../storage'

/** One object for all the slices that a row gives, since each need only last until the next. */
export class MovingSlice implements Slice {
  bytes: Uint8Array = new Uint8Array(0)
  start: number = 0
  end: number = 0

  moveTo(bytes: Uint8Array, start: number, end: number): this {
    this.bytes = bytes
    this.start = start
    this.end = end
    return this
  }
}
