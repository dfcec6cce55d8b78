import { malformed } from '../../errors'
import { ByteWriter } from '../../types'
import { ByteReader } from '../byte-reader'

// A *plane* is the bytes at one place in each of many values of the same width. The high bytes of numbers, and the
// first bytes of sorted values, seldom change from one value to the next, and such a plane is stored as runs.

/** A plane is stored as runs only if they are this long on average. */
const LEAST_MEAN_RUN = 8
const AS_IT_IS = 0

/** `content` must end with the values. Any bytes before them are packed as if they were values too. */
export function packPlanes(content: Uint8Array, width: number): Uint8Array {
  const { length } = content
  const first = length % width
  const count = (length - first) / width
  const out = new ByteWriter(length + 8 * width)
  out.varint(width)
  out.raw(content, 0, first)
  for (let start = first; start < first + width; start++) {
    const runs = countRuns(content, start, width, count / LEAST_MEAN_RUN)
    out.varint(runs)
    if (runs === AS_IT_IS) {
      out.reserve(count)
      const { bytes } = out
      for (let at = start, to = out.length; at < length; at += width) bytes[to++] = content[at]
      out.length += count
      continue
    }
    for (let at = start; at < length;) {
      const byte = content[at]
      let run = 0
      for (; at < length && content[at] === byte; at += width) run++
      out.byte(byte)
      out.varint(run)
    }
  }
  return out.written()
}

export function unpackPlanes(packed: Buffer, length: number): Buffer {
  const reader = new ByteReader(packed)
  const width = reader.count()
  if (width === 0) throw malformed()
  const first = length % width
  const content = Buffer.alloc(length)
  for (let at = 0; at < first; at++) content[at] = reader.byte()
  for (let start = first; start < first + width; start++) {
    let runs = reader.count()
    let at = start
    if (runs === AS_IT_IS) {
      let from = reader.position
      for (; at < length; at += width) content[at] = packed[from++]
      reader.position = from
    }
    for (; runs > 0; runs--) {
      const byte = reader.byte()
      const end = at + reader.varint() * width
      if (!(end < length + width)) throw malformed()
      if (byte !== 0) for (; at < end; at += width) content[at] = byte
      at = end
    }
  }
  if (reader.position !== packed.length) throw malformed()
  return content
}

/** `AS_IT_IS` if there are more than `most`. */
function countRuns(content: Uint8Array, start: number, width: number, most: number): number {
  let runs = 1
  for (let at = start + width; at < content.length && runs <= most; at += width) {
    if (content[at] !== content[at - width]) runs++
  }
  return runs <= most ? runs : AS_IT_IS
}
