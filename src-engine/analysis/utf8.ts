/** The length of the character that starts with this byte. */
export function characterLength(lead: number): number {
  return lead < 0xc0 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4
}

/** Decodes a character of two to four bytes of valid UTF-8. */
export function codePointAt(bytes: Uint8Array, at: number, length: number): number {
  let codePoint = bytes[at] & (0x7f >> length)
  for (let i = 1; i < length; i++) codePoint = (codePoint << 6) | (bytes[at + i] & 0x3f)
  return codePoint
}

export function utf16Length(bytes: Uint8Array, start: number, end: number): number {
  let units = 0
  for (let at = start; at < end; at += characterLength(bytes[at])) units += bytes[at] < 0xf0 ? 1 : 2
  return units
}
