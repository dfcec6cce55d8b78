import type { Analyzer } from './analyzer'
import { isKnown } from './unicode'
import { characterLength, codePointAt } from './utf8'

const UNKNOWN = 0
const SEPARATOR = 1
const MARK = 2
const LETTER = 3

/** The kind of each code point, filled in as they are met. */
let knownKinds: Uint8Array | undefined

function kindOf(codePoint: number): number {
  const character = String.fromCodePoint(codePoint)
  if (codePoint >= 0x80 && !isKnown(character)) return SEPARATOR
  return /\p{L}/u.test(character) ? LETTER : /\p{M}/u.test(character) ? MARK : SEPARATOR
}

/** Gives each run of letters. A combining mark stays with its letter, so accents and Indic vowels split no word. */
export function letterSplitter(): Analyzer['split'] {
  const kinds = (knownKinds ??= new Uint8Array(0x110000))
  return (bytes, start, end, token) => {
    let tokenStart = -1
    for (let at = start; at < end;) {
      const length = characterLength(bytes[at])
      const codePoint = length === 1 ? bytes[at] : codePointAt(bytes, at, length)
      if (kinds[codePoint] === UNKNOWN) kinds[codePoint] = kindOf(codePoint)
      if (tokenStart < 0) {
        if (kinds[codePoint] === LETTER) tokenStart = at
      } else if (kinds[codePoint] === SEPARATOR) {
        token(tokenStart, at)
        tokenStart = -1
      }
      at += length
    }
    if (tokenStart >= 0) token(tokenStart, end)
  }
}
