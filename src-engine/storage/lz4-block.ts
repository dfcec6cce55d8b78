export const SHORTEST_MATCH = 4
/** A token's half with this value is followed by more bytes of its length. */
export const MORE = 15
/** Below this many bytes a plain loop beats a call into the runtime. */
const SHORT = 64

/**
 * Unpacks a block of LZ4: a run of sequences, each of a token, literal bytes, and a match that repeats earlier output.
 * The last sequence has no match. False unless the block is sound and fills `plain` exactly.
 */
export function unpackLz4(packed: Uint8Array, plain: Uint8Array): boolean {
  let from = 0
  let to = 0
  while (from < packed.length) {
    const token = packed[from++]
    let literals = token >> 4
    for (let more = literals === MORE ? 255 : 0; more === 255; literals += more) {
      if (from === packed.length) return false
      more = packed[from++]
    }
    if (!copyLiterals(packed, from, literals, plain, to)) return false
    from += literals
    to += literals
    if (from === packed.length) break

    if (from + 2 > packed.length) return false
    const distance = packed[from++] | (packed[from++] << 8)
    let length = token & MORE
    for (let more = length === MORE ? 255 : 0; more === 255; length += more) {
      if (from === packed.length) return false
      more = packed[from++]
    }
    if (!copyMatch(plain, to, distance, length + SHORTEST_MATCH)) return false
    to += length + SHORTEST_MATCH
  }
  return to === plain.length
}

/** False if either side is too short. */
export function copyLiterals(packed: Uint8Array, from: number, length: number, plain: Uint8Array, to: number): boolean {
  if (from + length > packed.length || to + length > plain.length) return false
  if (length < SHORT) for (let done = 0; done < length; done++) plain[to + done] = packed[from + done]
  else plain.set(packed.subarray(from, from + length), to)
  return true
}

/** Repeats the bytes from `distance` before `to`, which may overlap their copy. False if that leaves `plain`. */
export function copyMatch(plain: Uint8Array, to: number, distance: number, length: number): boolean {
  if (distance === 0 || distance > to || to + length > plain.length) return false
  for (const end = to + length; to < end; to++) plain[to] = plain[to - distance]
  return true
}
