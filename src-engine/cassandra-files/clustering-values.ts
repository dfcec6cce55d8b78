import type { TypeSpec } from '../types'
import type { ByteInput } from './byte-input'
import type { StoredValues } from './cassandra-sstable'
import { fixedLength } from './class-types'

/** Each run of so many values starts with a number that has two bits for each. */
const RUN = 32
const EMPTY = 1
const NULL = 2

/** The clustering values of a row or of a bound, where they lie in the input. */
export class ClusteringValues implements StoredValues {
  readonly starts: Int32Array
  readonly ends: Int32Array
  private readonly lengths: readonly number[]

  constructor(
    private readonly input: ByteInput,
    types: readonly TypeSpec[],
  ) {
    this.lengths = types.map(fixedLength)
    this.starts = new Int32Array(types.length)
    this.ends = new Int32Array(types.length)
  }

  get bytes(): Buffer {
    return this.input.bytes
  }

  read(count: number = this.lengths.length): void {
    const { input, starts, ends, lengths } = this
    let low = 0
    let high = 0
    for (let place = 0; place < count; place++) {
      if (place % RUN === 0) {
        low = input.vint()
        high = input.high
      }
      const bits = (place % RUN < RUN / 2 ? low : high) >>> ((place % (RUN / 2)) * 2)
      if (bits & NULL) {
        starts[place] = ends[place] = -1
      } else {
        starts[place] = input.take(bits & EMPTY ? 0 : lengths[place] || input.size())
        ends[place] = input.at
      }
    }
  }

  /** Reads a count, and that many values. They are copied. */
  readPrefix(): (Uint8Array | null)[] {
    const count = this.input.uint16()
    if (count > this.lengths.length) throw this.input.damaged('a bound has more values than the key')
    this.read(count)
    return Array.from(this.starts.subarray(0, count), (start, place) =>
      start < 0 ? null : new Uint8Array(this.bytes.subarray(start, this.ends[place])),
    )
  }
}
