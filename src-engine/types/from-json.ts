import { invalid, portabilityNote, type SibylError } from '../errors'
import { ByteWriter } from './byte-writer'
import { compareBytes } from './bytes'
import { packCollection, packVector, SCALAR_TYPES } from './catalog'
import type { CompositeSpec, CqlType, ScalarKind, TypeSpec } from './cql-type'
import { gather } from './gather'
import { javaClassOf, jsonName, JsonNumber, parseJson, showJson, type JsonValue } from './json-value'
import { excerpt } from './spelling'
import { packFields } from './tuple-types'
import { isComposite } from './type-spec'

type Present = NonNullable<JsonValue>

const out = new ByteWriter()

const NUMBERS = ['Integer', 'Long', 'BigInteger', 'Double']

/** What a message says that each type expects, then the classes that it takes besides a string. */
const EXPECTED: Readonly<Record<Exclude<ScalarKind, 'varint' | 'decimal' | 'blob'>, readonly string[]>> = {
  ascii: ['an ascii string'],
  bigint: ['a bigint value', 'Integer', 'Long'],
  boolean: ['a boolean value', 'Boolean'],
  counter: ['a bigint value', 'Integer', 'Long'],
  date: ['a string representation of a date value'],
  double: ['a double value', ...NUMBERS],
  duration: ['a string representation of a duration'],
  float: ['a float value', ...NUMBERS],
  inet: ['a string representation of an inet value'],
  int: ['an int value', 'Integer'],
  smallint: ['a short value', ...NUMBERS],
  text: ['a UTF-8 string'],
  time: ['a string representation of a time value'],
  timestamp: ['a long or a datestring representation of a timestamp value', 'Long'],
  timeuuid: ['a string representation of a timeuuid'],
  tinyint: ['a byte value', ...NUMBERS],
  uuid: ['a string representation of a uuid'],
}

/** The types for which `""` is the zero-length value. */
const MAY_BE_EMPTY: readonly ScalarKind[] = [
  'tinyint',
  'smallint',
  'int',
  'bigint',
  'counter',
  'float',
  'double',
  'decimal',
  'uuid',
  'timeuuid',
]

const DECIMAL_NOTE = portabilityNote(
  'Cassandra passes a JSON number through a double, which changes the digits or the scale of this decimal. ' +
    'Write it as a JSON string.',
)

/** The value that JSON text spells, by the rules of Cassandra's `fromJson`. Portability notes are added to `notes`. */
export function fromJson(type: CqlType, jsonText: string, notes?: Set<string>): Uint8Array | null {
  return fromJsonValue(type, parseJson(jsonText, `Could not decode JSON string '${excerpt(jsonText)}'`), notes)
}

export function fromJsonValue(type: CqlType, value: JsonValue, notes?: Set<string>): Uint8Array | null {
  return value === null ? null : convert(type.spec, value, notes)
}

function convert(spec: TypeSpec, value: Present, notes?: Set<string>): Uint8Array {
  if (!isComposite(spec)) return convertScalar(spec.kind, value, notes)
  // A string may hold the JSON of a composite value, as it must where that is a map's key.
  return convertComposite(spec, typeof value === 'string' ? (parseJson(value) ?? value) : value, notes)
}

function convertComposite(spec: CompositeSpec, value: Present, notes?: Set<string>): Uint8Array {
  const optional = (type: TypeSpec, part: JsonValue): Uint8Array | null =>
    part === null ? null : convert(type, part, notes)
  const required = (type: TypeSpec, part: JsonValue, what: string): Uint8Array => {
    if (part === null) throw invalid(`Invalid null ${what}`)
    return convert(type, part, notes)
  }

  if (spec.kind === 'map' || spec.kind === 'udt') {
    if (!(value instanceof Map)) throw unexpected('a map', value)
    if (spec.kind === 'map') {
      const parts = gather([...value].flat(), (part, at) =>
        required(at % 2 === 0 ? spec.key : spec.value, part, 'value in map'),
      )
      return packCollection(spec, parts)
    }
    const members = new Map([...value].map(([key, member]) => [jsonName(key), member]))
    const parts = gather(spec.fields, ({ name, type }) => optional(type, members.get(name) ?? null))
    const unknown = [...members.keys()].find((key) => !spec.fields.some(({ name }) => name === key))
    if (unknown === undefined) return packFields(parts)
    throw invalid(`Unknown field '${excerpt(unknown)}' in value of user defined type ${spec.name}`)
  }

  if (!Array.isArray(value)) {
    const expected = {
      list: 'a list',
      vector: 'a list',
      set: 'a list (representing a set)',
      tuple: 'a list representation of a tuple',
    }
    throw unexpected(expected[spec.kind], value)
  }
  if (spec.kind === 'tuple') {
    const { length } = spec.elements
    if (value.length === length) return packFields(gather(value, (part, at) => optional(spec.elements[at], part)))
    throw invalid(
      `Tuple ${value.length > length ? 'contains extra' : 'is missing'} items (expected ${length}): ${show(value)}`,
    )
  }
  if (spec.kind === 'vector' && value.length !== spec.dimension) {
    throw invalid(`List had incorrect size: expected ${spec.dimension} but given ${value.length}; ${show(value)}`)
  }
  const parts = gather(value, (part) =>
    required(spec.element, part, `element in ${spec.kind === 'set' ? 'set' : 'list'}`),
  )
  return spec.kind === 'vector' ? packVector(spec, parts) : packCollection(spec, parts)
}

function convertScalar(kind: ScalarKind, value: Present, notes?: Set<string>): Uint8Array {
  const text = showJson(value)
  if (value === '' && MAY_BE_EMPTY.includes(kind)) return new Uint8Array(0)
  if (value === '' && kind === 'boolean') return Uint8Array.of(0)
  if (value === '' && kind === 'duration') return constant(kind, '0s')
  if (kind === 'blob') {
    const fault = `Value '${excerpt(text)}' is not a valid blob representation`
    if (!text.startsWith('0x'))
      throw invalid(`${fault}: String representation of blob is missing 0x prefix: ${excerpt(text)}`)
    return reworded(
      () => constant(kind, text),
      (cause) => `${fault}: ${cause}`,
    )
  }
  if (kind === 'varint' || kind === 'decimal') {
    const bytes = reworded(
      () => constant(kind, text),
      () => `Value '${excerpt(text)}' is not a valid representation of a ${kind} value`,
    )
    if (value instanceof JsonNumber && !value.isInteger && !survivesDouble(text, bytes)) notes?.add(DECIMAL_NOTE)
    return bytes
  }
  const [expected, ...classes] = EXPECTED[kind]
  if (typeof value !== 'string' && !classes.includes(javaClassOf(value))) throw unexpected(expected, value)
  // The integer -0 is 0.
  return constant(kind, value instanceof JsonNumber && text === '-0' ? '0' : text)
}

function survivesDouble(text: string, decimal: Uint8Array): boolean {
  if (!Number.isFinite(Number(text))) return false
  return compareBytes(constant('decimal', SCALAR_TYPES.double.format(constant('double', text))), decimal) === 0
}

function constant(kind: ScalarKind, text: string): Uint8Array {
  out.length = 0
  SCALAR_TYPES[kind].parseConstant(text, out)
  return out.take()
}

function reworded(make: () => Uint8Array, message: (cause: string) => string): Uint8Array {
  try {
    return make()
  } catch (error) {
    throw invalid(message((error as Error).message))
  }
}

function unexpected(expected: string, value: Present): SibylError {
  return invalid(`Expected ${expected}, but got a ${javaClassOf(value)}: ${show(value)}`)
}

function show(value: JsonValue): string {
  return excerpt(showJson(value))
}
