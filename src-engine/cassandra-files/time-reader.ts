import type { Deletion, WriteTime } from '../storage'
import { joinHalves, NO_TIME } from './byte-input'
import type { ByteInput } from './byte-input'
import type { Statistics } from './statistics'

/** In the formats of 5.0, this byte alone stands for a partition that is not deleted. */
const NOT_DELETED = 0x80

/** Reads the times of Data.db. Sums wrap around, as Java's do. Seconds are unsigned, and so reach the year 2106. */
export class TimeReader {
  private readonly baseHigh: number
  private readonly baseLow: number
  private readonly baseSecond: number
  private readonly baseTtl: number
  private readonly isFive: boolean

  constructor(
    private readonly input: ByteInput,
    { bases, isFive }: Statistics,
  ) {
    this.baseHigh = Number(bases.timestamp >> 32n)
    this.baseLow = Number(BigInt.asUintN(32, bases.timestamp))
    this.baseSecond = bases.second
    this.baseTtl = bases.ttl
    this.isFive = isFive
  }

  timestamp(): WriteTime {
    const low = (this.input.vint() >>> 0) + this.baseLow
    return joinHalves(this.input.high + this.baseHigh + (low >= 2 ** 32 ? 1 : 0), low)
  }

  second(): number {
    return (this.input.vint() + this.baseSecond) >>> 0
  }

  ttl(): number {
    const ttl = (this.input.vint() + this.baseTtl) | 0
    if (ttl < 0) throw this.input.damaged('a TTL is negative')
    return ttl
  }

  deletion(): Deletion | undefined {
    return deletionOf(this.timestamp(), this.second())
  }

  /** This one is stored in full, and not as a difference. */
  partitionDeletion(): Deletion | undefined {
    const { input } = this
    if (!this.isFive) {
      const second = input.uint32()
      return deletionOf(input.int64(), second)
    }
    if (input.byte() === NOT_DELETED) return undefined
    input.at--
    return deletionOf(input.int64(), input.uint32())
  }
}

function deletionOf(timestamp: WriteTime, deletedAt: number): Deletion | undefined {
  return timestamp === NO_TIME ? undefined : { timestamp, deletedAt }
}
