import type { Random } from './random.mjs'

/** Lengths, counts and offsets at which readers tend to go wrong. */
const EDGES = [
  0,
  1,
  2,
  0x7f,
  0x80,
  0xff,
  0x100,
  0x7fff,
  0x8000,
  0xffff,
  0x10000,
  0xffffff,
  0x7fffffff,
  -(2 ** 31),
  -2,
  -1,
]
const LONGEST_RUN = 64

export function randomBytes(random: Random, length: number) {
  return Buffer.from(Array.from({ length }, () => random.integer(0, 255)))
}

/** Mostly one, and at most eight. */
function editCount(random: Random) {
  let count = 1
  while (count < 8 && random.chance(0.4)) count++
  return count
}

function pickRun(random: Random, length: number) {
  const start = random.integer(0, Math.max(0, length - 1))
  const size = random.integer(1, random.chance(0.8) ? 4 : LONGEST_RUN)
  return [start, Math.min(length, start + size)]
}

function edgeBytes(random: Random) {
  const bytes = Buffer.alloc(8)
  bytes.writeBigInt64BE(BigInt(random.pick(EDGES)))
  const number = bytes.subarray(-random.pick([1, 2, 4, 4, 8]))
  return random.chance(0.5) ? number : number.reverse()
}

/** Changes a few bytes where they lie, so that whatever points into them still does. */
export function overwriteBytes(random: Random, original: Uint8Array): Buffer {
  const bytes = Buffer.from(original)
  for (let left = bytes.length > 0 ? editCount(random) : 0; left > 0; left--) {
    const [start, end] = pickRun(random, bytes.length)
    random.weighted(
      [4, () => (bytes[start] ^= 1 << random.integer(0, 7))],
      [2, () => (bytes[start] += random.pick([-2, -1, 1, 2]))],
      [4, () => edgeBytes(random).copy(bytes, start)],
      [2, () => randomBytes(random, end - start).copy(bytes, start)],
      [1, () => bytes.fill(random.pick([0, 0xff]), start, end)],
      [1, () => bytes.copy(bytes, random.integer(0, bytes.length - 1), start, end)],
    )
  }
  return bytes
}

/** A damaged copy, which may be of another length. Parts of `others` are spliced in. It can equal the original. */
export function mutateBytes(random: Random, original: Uint8Array, others: readonly Uint8Array[] = []): Buffer {
  if (random.chance(0.5)) return overwriteBytes(random, original)
  let bytes = Buffer.from(original)
  for (let left = editCount(random); left > 0; left--) {
    const [start, end] = pickRun(random, bytes.length)
    const donor = random.pick([original, ...others])
    const replace = (to: number, ...parts: Uint8Array[]) =>
      Buffer.concat([bytes.subarray(0, start), ...parts, bytes.subarray(to)])
    bytes = random.weighted(
      [3, () => replace(end)],
      [1, () => replace(bytes.length)],
      [2, () => replace(start, randomBytes(random, random.integer(1, 8)))],
      [2, () => replace(start, edgeBytes(random))],
      [2, () => replace(random.pick([start, end]), donor.subarray(...pickRun(random, donor.length)))],
      [1, () => replace(end, ...Array(random.pick([2, 3, 300])).fill(bytes.subarray(start, end)))],
    )
  }
  return bytes
}

/** Words, numbers, quoted texts, runs of space, and single marks. Joined, they are the text. */
export function wordsOf(text: string): string[] {
  return text.match(/'[^'\n]*'|"[^"\n]*"|\w+|\s+|[^]/gu) ?? []
}

/** A copy with words dropped, repeated, swapped, or taken from `vocabulary` and from `others`. */
export function mutateText(
  random: Random,
  original: string,
  vocabulary: readonly string[],
  others: readonly string[] = [],
): string {
  let words = wordsOf(original)
  for (let left = editCount(random); left > 0; left--) {
    const [start, end] = pickRun(random, words.length)
    const replace = (to: number, parts: string[]) => [...words.slice(0, start), ...parts, ...words.slice(to)]
    const borrow = () => {
      const donor = wordsOf(others.length > 0 ? random.pick(others) : original)
      return donor.slice(...pickRun(random, donor.length))
    }
    const repeat = () => Array(random.pick([2, 3, 300])).fill(words.slice(start, end).join('').slice(0, 200))
    words = random.weighted(
      [3, () => replace(end, [])],
      [1, () => replace(words.length, [])],
      [4, () => replace(start + 1, [random.pick(vocabulary)])],
      [3, () => replace(start, [random.pick(vocabulary)])],
      [3, () => replace(random.pick([start, end]), borrow())],
      [1, () => replace(end, words.slice(start, end).reverse())],
      [1, () => replace(end, repeat())],
    )
  }
  return words.join('')
}
