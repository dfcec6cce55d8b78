import { invalid, type SibylError } from '../errors'
import { checkElements } from './gather'
import { excerpt } from './spelling'

type Shape = 'list' | 'set' | 'map' | 'vector' | 'tuple' | 'user type'

const CLOSERS: Readonly<Record<string, string>> = { '[': ']', '{': '}', '(': ')' }
const OPENERS: Readonly<Record<Shape, string>> = {
  list: '[',
  set: '{[',
  map: '{',
  vector: '[',
  tuple: '([',
  'user type': '{',
}

/**
 * The elements of a collection's text, or its keys and values in turn, each without its quotes. The text is a CQL
 * literal or JSON; text that holds no punctuation of either may go unquoted. A nested value stays whole.
 */
export function splitCollection(text: string, kind: 'list' | 'set' | 'map' | 'vector'): string[] {
  return split(text, kind, (part) => {
    throw misspelled(kind, text, part === '' ? 'an element is missing' : 'null is not supported inside collections')
  })
}

/** Likewise for a tuple's elements, or a user type's names and values. cqlsh writes a null there as nothing. */
export function splitFields(text: string, shape: 'tuple' | 'user type'): (string | null)[] {
  return split(text, shape, () => null)
}

export function misspelled(shape: Shape, text: string, cause: string): SibylError {
  return invalid(`Unable to make a ${shape} from '${excerpt(text)}': ${cause}`)
}

function split<Absent>(text: string, shape: Shape, absent: (part: string) => Absent): (string | Absent)[] {
  const fault = (cause: string): SibylError => misspelled(shape, text, cause)
  const whole = text.trim()
  const openers = OPENERS[shape]
  if (!openers.includes(whole.charAt(0) || ' ') || !whole.endsWith(CLOSERS[whole[0]])) {
    throw fault(`it must be enclosed in ${openers[0]} and ${CLOSERS[openers[0]]}`)
  }
  const body = whole.slice(1, -1)
  if (body.trim() === '' && shape !== 'tuple') return []

  const parts: (string | Absent)[] = []
  const expectsKey = (): boolean => (shape === 'map' || shape === 'user type') && parts.length % 2 === 0
  for (let start = 0; start <= body.length;) {
    const end = findEnd(body, start, expectsKey() ? ':,' : ',')
    if (end < 0) throw fault('a quote or bracket is not matched')
    if (expectsKey() && body[end] !== ':') throw fault('a key has no value')
    const part = body.slice(start, end).trim()
    const unquoted = part === '' || part.toLowerCase() === 'null' ? absent(part) : unquote(part)
    if (unquoted === undefined) throw fault(`${excerpt(part)} is not one well-formed string`)
    checkElements(parts.push(unquoted))
    start = end + 1
  }
  return parts
}

/**
 * The next separator outside quotes and brackets, else the text's length; -1 if those do not match.
 * A parenthesis in the middle of unquoted text is text.
 */
function findEnd(text: string, start: number, separators: string): number {
  const open: string[] = []
  let startsValue = true
  for (let at = start; at < text.length; at++) {
    const char = text[at]
    const inTuple = open.at(-1) === '('
    if (open.length === 0 && separators.includes(char)) return at
    if (startsValue && (char === "'" || char === '"')) at = findClosingQuote(text, at)
    else if (char === '[' || char === '{' || (char === '(' && (startsValue || inTuple))) open.push(char)
    else if ((char === ']' || char === '}' || (char === ')' && inTuple)) && !open.pop()) return -1
    if (at < 0) return -1
    if (char.trim() !== '') startsValue = '[{,:'.includes(char) || (char === '(' && startsValue)
  }
  return open.length === 0 ? text.length : -1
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
