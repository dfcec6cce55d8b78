import { corrupt } from '../errors'
import type { SibylError } from '../errors'
import type { WriteTime } from '../storage'

/** The least 64-bit number, which Cassandra keeps for "no timestamp". */
export const NO_TIME: bigint = -(2n ** 63n)

/** The signed number of two 32-bit halves. Either half may have overflowed. */
export function joinHalves(high: number, low: number): WriteTime {
  const value = (high | 0) * 2 ** 32 + (low >>> 0)
  if (Number.isSafeInteger(value)) return value
  return (high | 0) === -(2 ** 31) && low >>> 0 === 0 ? NO_TIME : (BigInt(high | 0) << 32n) + BigInt(low >>> 0)
}

/** Reads Cassandra's big-endian numbers from bytes that it does not trust. */
export class ByteInput {
  at: number = 0
  end: number
  /** The upper 32 bits of the last `vint`. */
  high: number = 0

  /** `extend` must move `end` to the given place or further, if there is so much. It may replace `bytes` by a copy. */
  constructor(
    readonly path: string,
    public bytes: Buffer,
    private readonly extend?: (end: number) => void,
  ) {
    this.end = bytes.length
  }

  damaged(cause: string): SibylError {
    return corrupt(this.path, cause)
  }

  /** Passes over `count` bytes, and gives their start in `bytes`. */
  take(count: number): number {
    const start = this.at
    if (start + count > this.end) this.reach(start + count)
    this.at = start + count
    return start
  }

  byte(): number {
    const at = this.take(1)
    return this.bytes[at]
  }

  uint16(): number {
    return (this.byte() << 8) | this.byte()
  }

  uint32(): number {
    const at = this.take(4)
    return this.bytes.readUInt32BE(at)
  }

  int64(): WriteTime {
    return joinHalves(this.uint32(), this.uint32())
  }

  /** An unsigned 64-bit length or count, which is exact if it is plausible. */
  uint64(): number {
    return this.uint32() * 2 ** 32 + this.uint32()
  }

  /** The lower 32 bits of a number whose first byte has a leading 1 for each further byte. Sets `high`. */
  vint(): number {
    const first = this.byte()
    this.high = 0
    if (first < 0x80) return first
    const more = Math.clz32(~first & 0xff) - 24
    const start = this.take(more)
    const { bytes } = this
    let high = 0
    let low = first & (0xff >> more)
    for (let at = start; at < start + more; at++) {
      high = (high << 8) | (low >>> 24)
      low = (low << 8) | bytes[at]
    }
    this.high = high
    return low
  }

  /** A `vint` as a length or count, which is exact if it is plausible. */
  size(): number {
    const low = this.vint()
    return this.high === 0 && low >= 0 ? low : (this.high >>> 0) * 2 ** 32 + (low >>> 0)
  }

  text(length: number): string {
    const start = this.take(length)
    return this.bytes.toString('utf8', start, start + length)
  }

  private reach(end: number): void {
    this.extend?.(end)
    if (end > this.end) throw this.damaged('it ends too soon')
  }
}
