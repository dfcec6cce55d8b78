export const SHORTEST_MATCH = 4
/** A token's half with this value is followed by more bytes of its length. */
export const MORE = 15
/** Bytes are copied so many at a time, as two words, where there is room to go past their end. */
const STEP = 8

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
}

/**
 * Unpacks a block of LZ4: a run of sequences, each of a token, literal bytes, and a match that repeats earlier output.
 * The last sequence has no match. False unless the block is sound and fills `plain` exactly.
 */
export function unpackLz4(packed: Uint8Array, plain: Uint8Array): boolean {
  const source = viewOf(packed)
  const target = viewOf(plain)
  const packedEnd = packed.length
  const plainEnd = plain.length
  let from = 0
  let to = 0
  while (from < packedEnd) {
    const token = packed[from++]
    let literals = token >> 4
    for (let more = literals === MORE ? 255 : 0; more === 255; literals += more) {
      if (from === packedEnd) return false
      more = packed[from++]
    }
    if (literals <= STEP && from + STEP <= packedEnd && to + STEP <= plainEnd) {
      target.setInt32(to, source.getInt32(from, true), true)
      target.setInt32(to + 4, source.getInt32(from + 4, true), true)
    } else if (!copyLiterals(packed, from, literals, plain, to)) {
      return false
    }
    from += literals
    to += literals
    if (from === packedEnd) break

    if (from + 2 > packedEnd) return false
    const distance = source.getUint16(from, true)
    from += 2
    let length = token & MORE
    for (let more = length === MORE ? 255 : 0; more === 255; length += more) {
      if (from === packedEnd) return false
      more = packed[from++]
    }
    const end = to + length + SHORTEST_MATCH
    if (distance >= 4 && distance <= to && end + STEP <= plainEnd) {
      do {
        target.setInt32(to, target.getInt32(to - distance, true), true)
        target.setInt32(to + 4, target.getInt32(to + 4 - distance, true), true)
      } while ((to += STEP) < end)
    } else if (!copyMatch(plain, to, distance, end - to)) {
      return false
    }
    to = end
  }
  return to === plainEnd
}

/** False if either side is too short. */
export function copyLiterals(packed: Uint8Array, from: number, length: number, plain: Uint8Array, to: number): boolean {
  if (from + length > packed.length || to + length > plain.length) return false
  if (length < 64) for (let done = 0; done < length; done++) plain[to + done] = packed[from + done]
  else plain.set(packed.subarray(from, from + length), to)
  return true
}

/** Repeats the bytes from `distance` before `to`, which may overlap their copy. False if that leaves `plain`. */
export function copyMatch(plain: Uint8Array, to: number, distance: number, length: number): boolean {
  if (distance === 0 || distance > to || to + length > plain.length) return false
  for (const end = to + length; to < end; to++) plain[to] = plain[to - distance]
  return true
}
