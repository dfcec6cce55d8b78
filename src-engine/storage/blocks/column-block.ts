import { malformed } from '../../errors'
import { ByteReader } from '../byte-reader'
import type { Cached } from './block-cache'
import { SAME_LENGTH } from './block-format'

/** A decoded block of a column, with the values from `first` up to `limit`. */
export class ColumnBlock implements Cached {
  readonly memory: number
  used: boolean = false
  readonly view: DataView
  /** Where the values start, and their length, if they all have the same. */
  readonly base: number = 0
  readonly width: number = 0
  /** Set where some of those are nulls: a 1 for each, whose bytes are zeros. */
  readonly nulls: Uint8Array | undefined = undefined
  /** Otherwise twice the offset of each value, plus one for a null, and then the same for the end. */
  readonly offsets: Int32Array | Uint16Array | undefined = undefined

  constructor(
    readonly bytes: Buffer,
    readonly first: number,
    readonly limit: number,
    readonly evict: () => void,
  ) {
    const reader = new ByteReader(bytes)
    if (limit > first && reader.byte() === SAME_LENGTH) {
      this.width = reader.varint()
      this.base = reader.position
      if (this.base + this.width * (limit - first) !== bytes.length) throw malformed()
    } else if (limit > first) {
      const start = reader.count() + reader.position
      const lengths = bytes.subarray(reader.position, start)
      if (lengths.length < limit - first) throw malformed()
      this.width = widthOfNumbers(lengths)
      if (this.width > 0) [this.bytes, this.nulls] = spread(bytes, start, lengths, this.width)
      else this.offsets = readOffsets(lengths, limit - first, start, bytes.length)
    }
    this.view = new DataView(this.bytes.buffer, this.bytes.byteOffset, this.bytes.length)
    this.memory = this.bytes.length + ((this.offsets ?? this.nulls)?.byteLength ?? 0) + 320
  }

  isNull(place: number): boolean {
    return this.nulls !== undefined && this.nulls[place] === 1
  }
}

/** 4 or 8 if every value that is not null has that many bytes, else 0. A stored length is one more, and 0 for a null. */
function widthOfNumbers(lengths: Uint8Array): number {
  const stored = lengths.find((length) => length > 0)
  if (stored !== 5 && stored !== 9) return 0
  for (let place = 0; place < lengths.length; place++) if (lengths[place] !== stored && lengths[place] !== 0) return 0
  return stored - 1
}

/** Gives the nulls room among the values, so that a filter can run over a column of numbers in one stride. */
function spread(bytes: Buffer, start: number, lengths: Uint8Array, width: number): [values: Buffer, nulls: Uint8Array] {
  const values = Buffer.alloc(lengths.length * width)
  const nulls = new Uint8Array(lengths.length)
  let from = start
  for (let place = 0; place < lengths.length; place++) {
    if (lengths[place] === 0) nulls[place] = 1
    else for (let to = place * width; to < (place + 1) * width;) values[to++] = bytes[from++]
  }
  if (from !== bytes.length) throw malformed()
  return [values, nulls]
}

function readOffsets(lengths: Uint8Array, count: number, start: number, end: number): Int32Array | Uint16Array {
  const offsets = end < 2 ** 15 ? new Uint16Array(count + 1) : new Int32Array(count + 1)
  let offset = start
  for (let place = 0, at = 0; place < count; place++) {
    let byte = lengths[at++]
    let size = byte & 0x7f
    for (let shift = 7; byte >= 0x80; shift += 7) size |= ((byte = lengths[at++]) & 0x7f) << shift
    offsets[place] = offset * 2 + (size === 0 ? 1 : 0)
    if (size > 0) offset += size - 1
  }
  if (offset !== end) throw malformed()
  offsets[count] = end * 2
  return offsets
}
