import { invalid } from '../errors'
import { MAX_ELEMENTS } from '../limits'

/** A number as it was written, since a double may not hold it. */
export class JsonNumber {
  constructor(readonly text: string) {}

  get isInteger(): boolean {
    return !/[.e]/i.test(this.text)
  }
}

export type JsonValue = null | boolean | string | JsonNumber | JsonValue[] | Map<string, JsonValue>

const MAX_DEPTH = 1000
const NUMBER = /-?\d[\d.eE+-]*/g
const BACKSLASH = 0x5c

/** Where the string that opens at `opening` closes, or -1. */
export function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let before = at - 1
    while (text.charCodeAt(before) === BACKSLASH) before--
    if ((at - before) % 2 === 1) return at
  }
  return -1
}

/**
 * Rewrites the strings of JSON text, with their quotes, and what lies between them. A regular expression would need
 * stack for each escape.
 */
export function rewriteJson(text: string, string: (part: string) => string, rest: (part: string) => string): string {
  const parts: string[] = []
  let at = 0
  for (let open = text.indexOf('"'), close; open >= 0 && (close = closingQuote(text, open)) >= 0;) {
    parts.push(rest(text.slice(at, open)), string(text.slice(open, (at = close + 1))))
    open = text.indexOf('"', at)
  }
  return parts.join('') + rest(text.slice(at))
}

/** Why the text is too large to give to JSON.parse, if it is. It checks no syntax. */
export function jsonExcess(text: string): string | undefined {
  if (text.length <= MAX_DEPTH) return undefined
  let [depth, count] = [0, 0]
  for (let at = 0; at < text.length; at++) {
    const char = text[at]
    if (char === '"' && (at = closingQuote(text, at)) < 0) break
    if (char === ']' || char === '}') depth--
    const opens = char === '[' || char === '{'
    if (opens && ++depth > MAX_DEPTH) return `it is nested more than ${MAX_DEPTH} deep`
    if ((opens || char === ',' || char === ':') && ++count > MAX_ELEMENTS)
      return `it has more than ${MAX_ELEMENTS.toLocaleString('en-US')} names and values`
  }
  return undefined
}

/** Numbers stay exact, and members keep their order. `fault` starts the message if the text is not JSON. */
export function parseJson(text: string, fault: string = 'Error decoding JSON string'): JsonValue {
  const excess = jsonExcess(text)
  if (excess) throw invalid(`${fault}: ${excess}`)
  try {
    JSON.parse(text)
  } catch (error) {
    throw invalid(`${fault}: ${(error as Error).message}`)
  }
  // JSON.parse gives no number's digits before Node 21, so strings and numbers both pass through it as tagged strings.
  const tagged = rewriteJson(
    text,
    (string) => `"s${string.slice(1)}`,
    (rest) => rest.replace(NUMBER, '"n$&"'),
  )
  const untag = (node: unknown): JsonValue => {
    if (typeof node === 'string') return node[0] === 's' ? node.slice(1) : new JsonNumber(node.slice(1))
    if (node === null || typeof node === 'boolean') return node
    if (Array.isArray(node)) return node.map(untag)
    return new Map(Object.entries(node as object).map(([key, value]) => [key.slice(1), untag(value)]))
  }
  return untag(JSON.parse(tagged))
}

/** The column or field that a key stands for: it is lowercased, unless it has double quotes of its own. */
export function jsonName(key: string): string {
  return key.length > 1 && key.startsWith('"') && key.endsWith('"') ? key.slice(1, -1) : key.toLowerCase()
}

/** As Cassandra's messages show a value: `[1, a]`, `{k=1}`. */
export function showJson(value: JsonValue): string {
  if (value instanceof JsonNumber) return value.text
  if (Array.isArray(value)) return `[${value.map(showJson).join(', ')}]`
  if (value instanceof Map) return `{${[...value].map(([key, member]) => `${key}=${showJson(member)}`).join(', ')}}`
  return String(value)
}

/** The class that Cassandra reads the value into. Its rules and messages go by it. */
export function javaClassOf(value: NonNullable<JsonValue>): string {
  if (typeof value === 'string') return 'String'
  if (typeof value === 'boolean') return 'Boolean'
  if (!(value instanceof JsonNumber)) return Array.isArray(value) ? 'ArrayList' : 'LinkedHashMap'
  if (!value.isInteger) return 'Double'
  if (value.text.length > 20) return 'BigInteger'
  const integer = BigInt(value.text)
  if (BigInt.asIntN(32, integer) === integer) return 'Integer'
  return BigInt.asIntN(64, integer) === integer ? 'Long' : 'BigInteger'
}
