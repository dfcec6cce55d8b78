import { malformed } from '../../errors'
import type { ByteWriter } from '../../types'
import type { Bitset } from '../bitset'
import type { ByteReader } from '../byte-reader'
import type { Uint32List } from '../uint32-list'

// A rising list of numbers, such as the rows of a term. It starts with a varint: twice the count, plus one for a bitmap.
// A bitmap is the number of its first 32-bit word, and the words. Any other list is its gaps: those of each whole group
// packed at one width, which unpacks with no branch to mispredict, and the rest as varints.

const GROUP = 32
/** A wider gap would not fit beside the unread bits of a byte, in the 32 that JavaScript shifts. Its group is varints. */
const WIDEST = 24
const AS_VARINTS = 0xff
/** Ends a list that has a group, so that any gap can be read from the four bytes at which it starts. */
const PADDING = new Uint8Array(3)

let scratch = new Uint32Array(0)

export function writeNumberList(numbers: Uint32Array, from: number, to: number, out: ByteWriter): void {
  const count = to - from
  const firstWord = numbers[from] >>> 5
  const words = count < 64 ? Infinity : (numbers[to - 1] >>> 5) - firstWord + 1
  // From one number in 16, a bitmap is under three times the size of the gaps, and far quicker to read.
  if (count < words * 2) {
    out.varint(count * 2)
    let at = from
    for (; at + GROUP <= to; at += GROUP) writeGroup(numbers, at, at === from ? 0 : numbers[at - 1], out)
    writeGaps(numbers, at, to, at === from ? 0 : numbers[at - 1], out)
    if (at > from) out.raw(PADDING)
    return
  }
  out.varint(count * 2 + 1)
  out.varint(firstWord)
  out.reserve(words * 4)
  const base = out.length - firstWord * 4
  out.bytes.fill(0, out.length, (out.length += words * 4))
  for (let i = from; i < to; i++) out.bytes[base + (numbers[i] >>> 3)] |= 1 << (numbers[i] & 7)
}

function writeGaps(numbers: Uint32Array, from: number, to: number, previous: number, out: ByteWriter): void {
  for (let at = from; at < to; previous = numbers[at++]) out.varint(numbers[at] - previous)
}

function writeGroup(numbers: Uint32Array, from: number, previous: number, out: ByteWriter): void {
  let all = numbers[from] - previous
  for (let at = from + 1; at < from + GROUP; at++) all |= numbers[at] - numbers[at - 1]
  const width = 32 - Math.clz32(all)
  out.byte(width > WIDEST ? AS_VARINTS : width)
  if (width > WIDEST) return writeGaps(numbers, from, from + GROUP, previous, out)
  out.reserve((width * GROUP) / 8)
  const { bytes } = out
  let { length } = out
  for (let at = from, held = 0, bits = 0; at < from + GROUP; previous = numbers[at++]) {
    held |= (numbers[at] - previous) << bits
    for (bits += width; bits >= 8; bits -= 8, held >>>= 8) bytes[length++] = held
  }
  out.length = length
}

/** No list has more numbers than a group for each of its bytes. */
function readHeader(reader: ByteReader): number {
  const header = reader.varint()
  if (!(header <= (reader.end - reader.position) * GROUP * 2 + 1)) throw malformed()
  return header
}

/** How many numbers the list has. The reader stays where it is. */
export function numberListLength(reader: ByteReader): number {
  const { position } = reader
  const count = Math.floor(readHeader(reader) / 2)
  reader.position = position
  return count
}

/** Unpacks `count` gaps into `items`, from `place` on. */
function readGaps(reader: ByteReader, count: number, items: Uint32Array, place: number): void {
  const { bytes } = reader
  const limit = place + count
  const view = count >= GROUP ? new DataView(bytes.buffer, bytes.byteOffset, bytes.length) : undefined
  let at = reader.position | 0
  let number = 0
  while (place < limit) {
    const end = Math.min(place + GROUP, limit) | 0
    const width = view && end - place === GROUP ? bytes[at++] : AS_VARINTS
    if (view && width !== AS_VARINTS) {
      const mask = (1 << width) - 1
      for (let bit = 0; place < end; bit += width) {
        items[place++] = number = (number + ((view.getInt32(at + (bit >> 3), true) >>> (bit & 7)) & mask)) | 0
      }
      at += width * 4
      continue
    }
    while (place < end) {
      let byte = bytes[at++]
      let gap = byte & 0x7f
      for (let shift = 7; byte >= 0x80; shift += 7) gap |= ((byte = bytes[at++]) & 0x7f) << shift
      items[place++] = number = (number + gap) | 0
    }
  }
  if (number < 0 || at > reader.end) throw malformed()
}

/** Appends the list that fills the rest of `reader`. */
export function readNumberList(reader: ByteReader, into: Uint32List): void {
  const header = readHeader(reader)
  const count = Math.floor(header / 2)
  into.reserve(count)
  if (header % 2 === 0) {
    readGaps(reader, count, into.items, into.length)
    into.length += count
    return
  }
  const { bytes, end } = reader
  const { items } = into
  let { length } = into
  for (let base = reader.varint() * 32, at = reader.position; at < end; at++, base += 8) {
    for (let bits = bytes[at]; bits !== 0; bits &= bits - 1) items[length++] = base + 31 - Math.clz32(bits & -bits)
  }
  if (length !== into.length + count) throw malformed()
  into.length = length
}

/** Adds the list that fills the rest of `reader`. */
export function addNumberList(reader: ByteReader, into: Bitset): void {
  const header = readHeader(reader)
  const { words } = into
  if (header % 2 === 1) {
    const { bytes, end } = reader
    for (let word = reader.varint(), at = reader.position; at < end; at += 4) {
      words[word++] |= bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)
    }
    return
  }
  const count = header / 2
  if (scratch.length < count) scratch = new Uint32Array(count * 2)
  const items = scratch
  readGaps(reader, count, items, 0)
  for (let at = 0; at < count; at++) words[items[at] >>> 5] |= 1 << items[at]
}
