import { closingQuote, jsonExcess, rewriteJson } from '../../types'
import type { ValueKind } from './records'

const QUOTE = 0x22
/** Python writes these, though JSON has no such numbers. */
const NOT_FINITE = /NaN|-?Infinity/g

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

/** The next place that has neither white space nor a comma or colon, or -1. */
export function nextToken(text: string, from: number): number {
  for (let at = from; at < text.length; at++) {
    const char = text.charCodeAt(at)
    if (char > 0x20 && char !== 0x2c && char !== 0x3a) return at
  }
  return -1
}

/** Why the text is not JSON or is too large, if it is either. */
export function syntaxFault(text: string): string | undefined {
  const excess = jsonExcess(text)
  if (excess) return excess
  try {
    const plain = !text.includes('NaN') && !text.includes('Infinity')
    JSON.parse(plain ? text : rewriteJson(text, String, (rest) => rest.replace(NOT_FINITE, ' 0 ')))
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
  return rewriteJson(
    part,
    (string) => (string.includes('\\') ? JSON.stringify(JSON.parse(string)) : string),
    (rest) => rest.replace(/\s+/g, ''),
  )
}
