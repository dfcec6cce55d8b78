import type { ValueKind } from './records'

const QUOTE = 0x22
const BACKSLASH = 0x5c
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/.source
/** Python writes these, though JSON has no such numbers. */
const STRING_OR_NOT_FINITE = new RegExp(`${STRING}|(NaN|-?Infinity)`, 'g')
const STRING_OR_SPACE = new RegExp(`${STRING}|\\s+`, 'g')

/** The place after the value that starts at `start`, or -1 if it may go on beyond the text. It checks no syntax. */
export function valueEnd(text: string, start: number): number {
  let depth = 0
  for (let at = start; at < text.length; at++) {
    const char = text.charCodeAt(at)
    if (char === QUOTE) {
      at = closingQuote(text, at)
      if (at < 0) return -1
      if (depth === 0) return at + 1
    } else if (char === 0x7b || char === 0x5b) {
      depth++
    } else if (char === 0x7d || char === 0x5d) {
      if (depth <= 1) return at + depth
      depth--
    } else if (depth === 0 && (char === 0x2c || char <= 0x20)) {
      return at
    }
  }
  return -1
}

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let before = at - 1
    while (text.charCodeAt(before) === BACKSLASH) before--
    if ((at - before) % 2 === 1) return at
  }
  return -1
}

/** The next place that has neither white space nor a comma or colon, or -1. */
export function nextToken(text: string, from: number): number {
  for (let at = from; at < text.length; at++) {
    const char = text.charCodeAt(at)
    if (char > 0x20 && char !== 0x2c && char !== 0x3a) return at
  }
  return -1
}

/** Why the text is not JSON, if it is not. */
export function syntaxFault(text: string): string | undefined {
  try {
    const plain = !text.includes('NaN') && !text.includes('Infinity')
    JSON.parse(plain ? text : text.replace(STRING_OR_NOT_FINITE, (token, number?: string) => (number ? '0' : token)))
    return undefined
  } catch (error) {
    return (error as Error).message
  }
}

/** The text of each element of a sound array, or of each name and value of a sound object in turn. */
export function partsOf(text: string): string[] {
  const parts: string[] = []
  for (let at = nextToken(text, 1); at < text.length - 1;) {
    const end = valueEnd(text, at)
    parts.push(text.slice(at, end))
    at = nextToken(text, end)
  }
  return parts
}

export function kindOf(part: string): ValueKind {
  const first = part[0]
  if (first === '"') return 'string'
  if (first === '{' || first === '[') return 'nested'
  return first === 't' || first === 'f' ? 'boolean' : 'number'
}

/** A string's own text, a number's digits as they are written, and an array or object as JSON on one line. */
export function textOf(part: string): string | null {
  if (part[0] === '"') return part.includes('\\') ? (JSON.parse(part) as string) : part.slice(1, -1)
  if (part[0] !== '{' && part[0] !== '[') return part === 'null' ? null : part
  return part.replace(STRING_OR_SPACE, (token) => {
    if (token[0] !== '"') return ''
    return token.includes('\\') ? JSON.stringify(JSON.parse(token)) : token
  })
}
