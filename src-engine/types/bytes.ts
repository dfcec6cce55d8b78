const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'))
/** A list of all pairs of digits would take four times the memory of their text. */
const HEX_RUN = 2 ** 14

/** Unsigned and byte by byte; a prefix comes first. Only the result's sign means anything. */
export function compareBytes(a: Uint8Array, b: Uint8Array): number {
  const shared = Math.min(a.length, b.length)
  for (let at = 0; at < shared; at++) {
    if (a[at] !== b[at]) return a[at] - b[at]
  }
  return a.length - b.length
}

export function readInt32(bytes: Uint8Array, at: number): number {
  return (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3]
}

/** Exact where the result is a safe integer. */
export function readInt64AsNumber(bytes: Uint8Array, at: number): number {
  return readInt32(bytes, at) * 2 ** 32 + (readInt32(bytes, at + 4) >>> 0)
}

export function readInt64(bytes: Uint8Array, at: number): bigint {
  const near = readInt64AsNumber(bytes, at)
  if (Number.isSafeInteger(near)) return BigInt(near)
  return (BigInt(readInt32(bytes, at)) << 32n) | BigInt(readInt32(bytes, at + 4) >>> 0)
}

export function toHex(bytes: Uint8Array, start: number = 0, end: number = bytes.length): string {
  let hex = ''
  for (let from = start; from < end; from += HEX_RUN) {
    const pairs: string[] = []
    for (let at = from; at < Math.min(end, from + HEX_RUN); at++) pairs.push(HEX[bytes[at]])
    hex += pairs.join('')
  }
  return hex
}

/** `digits` must be an even number of hexadecimal digits. */
export function fromHex(digits: string): Uint8Array {
  const nibble = (at: number): number => (digits.charCodeAt(at) & 0xf) + (digits.charCodeAt(at) > 0x39 ? 9 : 0)
  const bytes = new Uint8Array(digits.length / 2)
  for (let at = 0; at < bytes.length; at++) bytes[at] = (nibble(2 * at) << 4) | nibble(2 * at + 1)
  return bytes
}
