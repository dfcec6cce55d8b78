import { invalid, type SibylError } from '../errors'
import { excerpt } from './spelling'

const CLOSERS: Readonly<Record<string, string>> = { '[': ']', '{': '}' }

/**
 * The elements of a collection's text, or its keys and values in turn, each without its quotes. The text is a CQL
 * literal or JSON; text that holds no punctuation of either may go unquoted. A nested collection stays whole.
 */
export function splitCollection(text: string, kind: 'list' | 'set' | 'map'): string[] {
  const fault = (cause: string): SibylError => invalid(`Unable to make a ${kind} from '${excerpt(text)}': ${cause}`)
  const whole = text.trim()
  const openers = { list: '[', set: '{[', map: '{' }[kind]
  if (!openers.includes(whole.charAt(0) || ' ') || !whole.endsWith(CLOSERS[whole[0]])) {
    throw fault(`it must be enclosed in ${openers[0]} and ${CLOSERS[openers[0]]}`)
  }
  const body = whole.slice(1, -1)
  if (body.trim() === '') return []

  const parts: string[] = []
  const expectsKey = (): boolean => kind === 'map' && parts.length % 2 === 0
  for (let start = 0; start <= body.length;) {
    const end = findEnd(body, start, expectsKey() ? ':,' : ',')
    if (end < 0) throw fault('a quote or bracket is not matched')
    if (expectsKey() && body[end] !== ':') throw fault('a key has no value')
    const part = body.slice(start, end).trim()
    if (part === '') throw fault('an element is missing')
    if (part.toLowerCase() === 'null') throw fault('null is not supported inside collections')
    const unquoted = unquote(part)
    if (unquoted === undefined) throw fault(`${excerpt(part)} is not one well-formed string`)
    parts.push(unquoted)
    start = end + 1
  }
  return parts
}

/** The next separator outside quotes and brackets, else the text's length; -1 if those do not match. */
function findEnd(text: string, start: number, separators: string): number {
  let depth = 0
  let startsValue = true
  for (let at = start; at < text.length; at++) {
    const char = text[at]
    if (depth === 0 && separators.includes(char)) return at
    if (startsValue && (char === "'" || char === '"')) at = findClosingQuote(text, at)
    else if (char === '[' || char === '{') depth++
    else if (char === ']' || char === '}') depth--
    if (at < 0 || depth < 0) return -1
    if (char.trim() !== '') startsValue = '[{,:'.includes(char)
  }
  return depth === 0 ? text.length : -1
}

function findClosingQuote(text: string, opening: number): number {
  const quote = text[opening]
  for (let at = opening + 1; at < text.length; at++) {
    if (quote === '"' ? text[at] === '\\' : text.startsWith("''", at)) at++
    else if (text[at] === quote) return at
  }
  return -1
}

function unquote(part: string): string | undefined {
  if (part[0] !== "'" && part[0] !== '"') return part
  if (findClosingQuote(part, 0) !== part.length - 1) return undefined
  if (part[0] === "'") return part.slice(1, -1).replaceAll("''", "'")
  try {
    return JSON.parse(part) as string
  } catch {
    return undefined
  }
}
