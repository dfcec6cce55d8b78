import { isName, scan, type Lexeme } from './scanner'
import { GENERIC_TYPE_WORDS, RESERVED_WORDS, SCALAR_TYPE_WORDS, SIBYL_WORDS, UNRESERVED_WORDS } from './words'

export type TokenKind =
  | 'keyword'
  | 'type'
  | 'name'
  | 'quoted-name'
  | 'string'
  | 'number'
  | 'boolean'
  | 'uuid'
  | 'blob'
  | 'duration'
  | 'marker'
  | 'symbol'
  | 'comment'
  /** A character that CQL has no use for. */
  | 'invalid'

export interface Token {
  readonly kind: TokenKind
  readonly start: number
  readonly end: number
  /** True for a string, a quoted name or a comment that runs to the end of the text without closing. */
  readonly unterminated: boolean
}

/** Classifies any text for highlighting, and never throws. The tokens are in order, with only white space between. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = []
  let braces = 0
  let afterValue = false
  for (let current = scan(text, 0); current.kind !== 'end';) {
    let next = scan(text, current.end)
    let kind = kindOf(current, next)
    let end = current.end
    // Inside braces, the colon after a key belongs to the map.
    if (current.key === ':' && isName(next) && !(braces > 0 && afterValue)) {
      kind = 'marker'
      end = next.end
      next = scan(text, end)
    }
    tokens.push({ kind, start: current.start, end, unterminated: current.unterminated })

    if (current.key === '{') braces++
    else if (current.key === '}') braces = Math.max(0, braces - 1)
    else if (current.key === ';') braces = 0
    if (kind !== 'comment') afterValue = kind !== 'symbol' || ')]}'.includes(current.key)
    current = next
  }
  return tokens
}

function kindOf({ kind, key }: Lexeme, next: Lexeme): TokenKind {
  switch (kind) {
    case 'word':
      if (SCALAR_TYPE_WORDS.has(key) || (GENERIC_TYPE_WORDS.has(key) && next.key === '<')) return 'type'
      return RESERVED_WORDS.has(key) || UNRESERVED_WORDS.has(key) || SIBYL_WORDS.has(key) ? 'keyword' : 'name'
    case 'symbol':
      return key === '?' ? 'marker' : 'symbol'
    case 'integer':
    case 'float':
      return 'number'
    case 'hex':
      return 'blob'
    case 'end':
      return 'invalid'
    default:
      return kind
  }
}
