import type { LiteralType } from './ast'
import { RESERVED_WORDS } from './words'

export type LexemeKind = LiteralType | 'word' | 'quoted-name' | 'symbol' | 'comment' | 'invalid' | 'end'

export interface Lexeme {
  readonly kind: LexemeKind
  readonly start: number
  readonly end: number
  /** What the grammar matches: a word in lowercase, or a symbol. Otherwise empty. */
  readonly key: string
  /** True for a string, a quoted name or a comment that runs to the end of the text without closing. */
  readonly unterminated: boolean
}

export const BYTE_ORDER_MARK = '\uFEFF'

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/iy
const HEX = /0x[\da-f]*/iy
const FRACTION_AND_EXPONENT = /(?:\.(?!\.)\d*)?(?:e[+-]?\d+)?/iy
const DURATION_PART = /\d+(?:mo|ms|us|\u00B5s|ns|[ywdhms])/iy
const ISO_DURATION =
  /P(?:\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d|\d+W|(?=T?\d+[A-Z])(?:\d+Y)?(?:\d+M)?(?:\d+D)?(?:T(?=\d+[HMS])(?:\d+H)?(?:\d+M)?(?:\d+S)?)?)/y
const REST_OF_LINE = /[^\n\r]*/y
const SYMBOLS = '()[]{},;:.?*/%+-=<>'

/** The first lexeme at or after `from`, by Cassandra's lexical rules. Any text has one, and only `end` is empty. */
export function scan(text: string, from: number): Lexeme {
  let start = from === 0 && text[0] === BYTE_ORDER_MARK ? 1 : from
  while (start < text.length && isSpace(text.charCodeAt(start))) start++
  if (start >= text.length) return lexeme('end', text.length, text.length)

  const code = text.charCodeAt(start)
  if (isLetter(code) || isDigit(code)) {
    const uuidEnd = text[start + 8] === '-' ? matchEnd(UUID, text, start) : start
    if (uuidEnd > start) return lexeme('uuid', start, uuidEnd)
    return isDigit(code) ? scanNumber(text, start, start) : scanWord(text, start, start)
  }

  const char = text[start]
  const next = text[start + 1]
  switch (char) {
    case "'":
      return scanQuoted(text, start, 'string')
    case '"':
      return scanQuoted(text, start, 'quoted-name')
    case '$':
      if (next === '$') return scanBracketed(text, start, 'string', '$$')
      break
    case '/':
      if (next === '*') return scanBracketed(text, start, 'comment', '*/')
      if (next === '/') return lexeme('comment', start, matchEnd(REST_OF_LINE, text, start))
      break
    case '-': {
      if (next === '-') return lexeme('comment', start, matchEnd(REST_OF_LINE, text, start))
      const following = text.charCodeAt(start + 1)
      if (isDigit(following)) return scanNumber(text, start, start + 1)
      if (isLetter(following)) {
        const signed = scanWord(text, start, start + 1)
        if (signed.kind === 'float' || signed.kind === 'duration') return signed
      }
      break
    }
    case '.':
      if (next === '.') return lexeme('symbol', start, start + 2, '..')
  }
  if (next === '=' && '<>!+-'.includes(char)) return lexeme('symbol', start, start + 2, char + next)
  if (SYMBOLS.includes(char)) return lexeme('symbol', start, start + 1, char)
  return lexeme('invalid', start, start + ((text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1))
}

/** As `scan`, past any comments that are closed. */
export function scanPastComments(text: string, from: number): Lexeme {
  let found = scan(text, from)
  while (found.kind === 'comment' && !found.unterminated) found = scan(text, found.end)
  return found
}

export function countTokens(text: string): number {
  let count = 0
  for (let at = scanPastComments(text, 0); at.kind !== 'end'; at = scanPastComments(text, at.end)) count++
  return count
}

/** Whether it can name a keyspace, a table, a column and so on. `""` cannot. */
export function isName({ kind, key, start, end, unterminated }: Lexeme): boolean {
  return kind === 'word' ? !RESERVED_WORDS.has(key) : kind === 'quoted-name' && !unterminated && end - start > 2
}

/** The content of a closed string or quoted name. */
export function unquote(text: string, { start, end }: Lexeme): string {
  const quote = text[start]
  if (quote === '$') return text.slice(start + 2, end - 2)
  const content = text.slice(start + 1, end - 1)
  return content.includes(quote) ? content.split(quote + quote).join(quote) : content
}

/** `body` is where the word starts, after any minus sign. */
function scanWord(text: string, start: number, body: number): Lexeme {
  let end = body + 1
  while (end < text.length && isWordPart(text.charCodeAt(end))) end++
  if (text[body] === 'P') {
    const durationEnd = matchEnd(ISO_DURATION, text, body)
    if (durationEnd >= end) return lexeme('duration', start, durationEnd)
  }
  const key = text.slice(body, end).toLowerCase()
  if (key === 'true' || key === 'false') return lexeme('boolean', start, end)
  if (key === 'nan' || key === 'infinity') return lexeme('float', start, end)
  return lexeme('word', start, end, key)
}

/** `body` is the first digit, after any minus sign. */
function scanNumber(text: string, start: number, body: number): Lexeme {
  let end = body + 1
  while (end < text.length && isDigit(text.charCodeAt(end))) end++
  if (text[end] !== '.' && text[end] !== '\u00B5' && !isLetter(text.charCodeAt(end))) {
    return lexeme('integer', start, end)
  }

  const hexEnd = matchEnd(HEX, text, start)
  if (hexEnd > start) return lexeme('hex', start, hexEnd)
  const floatEnd = matchEnd(FRACTION_AND_EXPONENT, text, end)
  if (floatEnd > end) return lexeme('float', start, floatEnd)

  let durationEnd = body
  for (let partEnd: number; (partEnd = matchEnd(DURATION_PART, text, durationEnd)) > durationEnd;) durationEnd = partEnd
  return durationEnd > body ? lexeme('duration', start, durationEnd) : lexeme('integer', start, end)
}

/** The first character is the quote, which stands for itself when doubled. */
function scanQuoted(text: string, start: number, kind: LexemeKind): Lexeme {
  const quote = text[start]
  let close = text.indexOf(quote, start + 1)
  while (close >= 0 && text[close + 1] === quote) close = text.indexOf(quote, close + 2)
  return close < 0 ? lexeme(kind, start, text.length, '', true) : lexeme(kind, start, close + 1)
}

/** Both brackets are two characters long. */
function scanBracketed(text: string, start: number, kind: LexemeKind, closer: string): Lexeme {
  const close = text.indexOf(closer, start + 2)
  return close < 0 ? lexeme(kind, start, text.length, '', true) : lexeme(kind, start, close + 2)
}

function lexeme(kind: LexemeKind, start: number, end: number, key: string = '', unterminated: boolean = false): Lexeme {
  return { kind, start, end, key, unterminated }
}

/** Where a sticky pattern's match at `start` ends, or `start` if there is none. */
function matchEnd(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start
  return pattern.test(text) ? pattern.lastIndex : start
}

function isSpace(code: number): boolean {
  return code === 0x20 || code === 0x0a || code === 0x09 || code === 0x0d
}

function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39
}

function isLetter(code: number): boolean {
  return (code >= 0x61 && code <= 0x7a) || (code >= 0x41 && code <= 0x5a)
}

function isWordPart(code: number): boolean {
  return isLetter(code) || isDigit(code) || code === 0x5f
}
