import { invalid } from '../errors'

/** A number as it was written, since a double may not hold it. */
export class JsonNumber {
  constructor(readonly text: string) {}

  get isInteger(): boolean {
    return !/[.e]/i.test(this.text)
  }
}

export type JsonValue = null | boolean | string | JsonNumber | JsonValue[] | Map<string, JsonValue>

const MAX_DEPTH = 1000
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g

/** Numbers stay exact, and members keep their order. `fault` starts the message if the text is not JSON. */
export function parseJson(text: string, fault: string = 'Error decoding JSON string'): JsonValue {
  try {
    JSON.parse(text)
  } catch (error) {
    throw invalid(`${fault}: ${(error as Error).message}`)
  }
  // JSON.parse gives no number's digits before Node 21, so strings and numbers both pass through it as tagged strings.
  const tagged = text.replace(STRING_OR_NUMBER, (token) => (token[0] === '"' ? `"s${token.slice(1)}` : `"n${token}"`))
  const untag = (node: unknown, depth: number): JsonValue => {
    if (depth > MAX_DEPTH) throw invalid(`${fault}: it is nested more than ${MAX_DEPTH} deep`)
    if (typeof node === 'string') return node[0] === 's' ? node.slice(1) : new JsonNumber(node.slice(1))
    if (node === null || typeof node === 'boolean') return node
    if (Array.isArray(node)) return node.map((element) => untag(element, depth + 1))
    return new Map(Object.entries(node as object).map(([key, value]) => [key.slice(1), untag(value, depth + 1)]))
  }
  return untag(JSON.parse(tagged), 0)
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
