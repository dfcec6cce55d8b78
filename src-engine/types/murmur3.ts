/** Four 64-bit registers, each a high word and then a low one. */
const words = new Int32Array(8)
const H1 = 0
const H2 = 2
const K1 = 4
const K2 = 6

/**
 * Murmur3Partitioner's token for a partition key: the high 32 bits go to `out[0]`, the low ones to `out[1]`.
 * It is the first half of MurmurHash3 x64 128 with seed 0, except that Cassandra sign-extends the trailing bytes.
 * The least token is kept for the empty key; a key that hashes to it gets the greatest.
 */
export function murmur3(bytes: Uint8Array, start: number, end: number, out: Int32Array): void {
  if (start === end) {
    out[0] = -0x80000000
    out[1] = 0
    return
  }
  words[H1] = words[H1 + 1] = words[H2] = words[H2 + 1] = 0

  let at = start
  for (; at + 16 <= end; at += 16) {
    loadBlock(K1, bytes, at)
    mixK1()
    stir(H1, H2, 27, 0x52dce729)
    loadBlock(K2, bytes, at + 8)
    mixK2()
    stir(H2, H1, 31, 0x38495ab5)
  }
  if (at + 8 < end) {
    loadTail(K2, bytes, at + 8, end)
    mixK2()
  }
  if (at < end) {
    loadTail(K1, bytes, at, Math.min(at + 8, end))
    mixK1()
  }

  words[H1 + 1] ^= end - start
  words[H2 + 1] ^= end - start
  add(H1, words[H2], words[H2 + 1])
  add(H2, words[H1], words[H1 + 1])
  avalanche(H1)
  avalanche(H2)
  add(H1, words[H2], words[H2 + 1])

  const least = words[H1] === -0x80000000 && words[H1 + 1] === 0
  out[0] = least ? 0x7fffffff : words[H1]
  out[1] = least ? -1 : words[H1 + 1]
}

function loadBlock(register: number, bytes: Uint8Array, at: number): void {
  words[register] = bytes[at + 4] | (bytes[at + 5] << 8) | (bytes[at + 6] << 16) | (bytes[at + 7] << 24)
  words[register + 1] = bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)
}

function loadTail(register: number, bytes: Uint8Array, start: number, end: number): void {
  let high = 0
  let low = 0
  for (let at = start, shift = 0; at < end; at++, shift += 8) {
    const signed = (bytes[at] << 24) >> 24
    if (shift < 32) {
      low ^= signed << shift
      high ^= signed >> 31
    } else {
      high ^= signed << (shift - 32)
    }
  }
  words[register] = high
  words[register + 1] = low
}

function mixK1(): void {
  multiply(K1, 0x87c37b91 | 0, 0x114253d5)
  rotate(K1, words[K1], words[K1 + 1], 31)
  multiply(K1, 0x4cf5ad43, 0x2745937f)
  words[H1] ^= words[K1]
  words[H1 + 1] ^= words[K1 + 1]
}

function mixK2(): void {
  multiply(K2, 0x4cf5ad43, 0x2745937f)
  // By 33 bits: the words change places, then turn by one.
  rotate(K2, words[K2 + 1], words[K2], 1)
  multiply(K2, 0x87c37b91 | 0, 0x114253d5)
  words[H2] ^= words[K2]
  words[H2 + 1] ^= words[K2 + 1]
}

function stir(register: number, other: number, bits: number, increment: number): void {
  rotate(register, words[register], words[register + 1], bits)
  add(register, words[other], words[other + 1])
  multiply(register, 0, 5)
  add(register, 0, increment)
}

function avalanche(register: number): void {
  words[register + 1] ^= words[register] >>> 1
  multiply(register, 0xff51afd7 | 0, 0xed558ccd | 0)
  words[register + 1] ^= words[register] >>> 1
  multiply(register, 0xc4ceb9fe | 0, 0x1a85ec53)
  words[register + 1] ^= words[register] >>> 1
}

/** Left, by 1 to 31 bits. */
function rotate(register: number, high: number, low: number, bits: number): void {
  words[register] = (high << bits) | (low >>> (32 - bits))
  words[register + 1] = (low << bits) | (high >>> (32 - bits))
}

function add(register: number, high: number, low: number): void {
  const sum = (words[register + 1] + low) | 0
  words[register] += high + (sum >>> 0 < low >>> 0 ? 1 : 0)
  words[register + 1] = sum
}

/** Halves are passed as signed, and multiplied 16 bits at a time, so that every step stays in integer registers. */
function multiply(register: number, high: number, low: number): void {
  const own = words[register + 1]
  const first = (Math.imul(own >>> 16, low & 0xffff) + (Math.imul(own & 0xffff, low & 0xffff) >>> 16)) | 0
  const second = (Math.imul(own & 0xffff, low >>> 16) + (first & 0xffff)) | 0
  const carry = Math.imul(own >>> 16, low >>> 16) + (first >>> 16) + (second >>> 16)
  words[register] = carry + Math.imul(words[register], low) + Math.imul(own, high)
  words[register + 1] = Math.imul(own, low)
}
