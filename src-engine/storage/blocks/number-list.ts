import type { ByteWriter } from '../../types'
import type { Bitset } from '../bitset'
import type { ByteReader } from '../byte-reader'
import type { Uint32List } from '../uint32-list'

/**
 * A rising list of numbers, such as the rows of a term. It starts with a varint: twice the count, plus one for a
 * bitmap. Then come the gaps as varints, or the number of the bitmap's first 32-bit word and the words.
 */
export function writeNumberList(numbers: Uint32Array, from: number, to: number, out: ByteWriter): void {
  const count = to - from
  const firstWord = numbers[from] >>> 5
  const words = count < 64 ? Infinity : (numbers[to - 1] >>> 5) - firstWord + 1
  // From one number in 16, a bitmap is at most twice the size of the gaps, and far quicker to read.
  if (count < words * 2) {
    out.varint(count * 2)
    for (let i = from, previous = 0; i < to; previous = numbers[i++]) out.varint(numbers[i] - previous)
    return
  }
  out.varint(count * 2 + 1)
  out.varint(firstWord)
  out.reserve(words * 4)
  const base = out.length - firstWord * 4
  out.bytes.fill(0, out.length, (out.length += words * 4))
  for (let i = from; i < to; i++) out.bytes[base + (numbers[i] >>> 3)] |= 1 << (numbers[i] & 7)
}

/** How many numbers the list has. The reader stays where it is. */
export function numberListLength(reader: ByteReader): number {
  const { position } = reader
  const count = Math.floor(reader.varint() / 2)
  reader.position = position
  return count
}

/** Appends the list that fills the rest of `reader`. */
export function readNumberList(reader: ByteReader, into: Uint32List): void {
  const header = reader.varint()
  into.reserve(Math.floor(header / 2))
  const { bytes, end } = reader
  const { items } = into
  let { length } = into
  if (header % 2 === 1) {
    for (let base = reader.varint() * 32, at = reader.position; at < end; at++, base += 8) {
      for (let bits = bytes[at]; bits !== 0; bits &= bits - 1) items[length++] = base + 31 - Math.clz32(bits & -bits)
    }
  } else {
    for (let at = reader.position, number = 0; at < end;) {
      let byte = bytes[at++]
      let gap = byte & 0x7f
      for (let shift = 7; byte >= 0x80; shift += 7) gap |= ((byte = bytes[at++]) & 0x7f) << shift
      items[length++] = number += gap
    }
  }
  into.length = length
}

/** Adds the list that fills the rest of `reader`. */
export function addNumberList(reader: ByteReader, into: Bitset): void {
  const header = reader.varint()
  const { bytes, end } = reader
  const { words } = into
  if (header % 2 === 1) {
    for (let word = reader.varint(), at = reader.position; at < end; at += 4) {
      words[word++] |= bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)
    }
    return
  }
  for (let at = reader.position, number = 0; at < end;) {
    let byte = bytes[at++]
    let gap = byte & 0x7f
    for (let shift = 7; byte >= 0x80; shift += 7) gap |= ((byte = bytes[at++]) & 0x7f) << shift
    number += gap
    words[number >>> 5] |= 1 << number
  }
}
