import { toErrorData } from '../../src-engine/errors'
import type { HexValue } from '../../src-engine/query/browse/model'
import { isKeyColumn, type ColumnDefinition } from '../../src-engine/schema'
import {
  ByteWriter,
  isCollection,
  isMultiCell,
  isText,
  quoteName,
  toHex,
  typeOf,
  unpackCollection,
  unpackFields,
  type ScalarKind,
  type TypeSpec,
} from '../../src-engine/types'

export type TypedValue = { readonly value: HexValue; readonly error?: undefined } | { readonly error: string }

const EXAMPLES: Readonly<Record<ScalarKind, string>> = {
  ascii: 'text',
  text: 'text',
  tinyint: '1',
  smallint: '1',
  int: '1',
  bigint: '1',
  varint: '1',
  counter: '1',
  float: '1.5',
  double: '1.5',
  decimal: '1.50',
  boolean: 'true',
  blob: '0xcafe',
  date: '2025-01-31',
  time: '13:30:00.123',
  timestamp: '2025-01-31 13:30:00.123Z',
  duration: '1h30m',
  inet: '192.0.2.1',
  uuid: '3f2504e0-4f89-41d3-9a0c-0305e82c3301',
  timeuuid: '50554d6e-29bb-11e5-b345-feff819cdc9f',
}

/** Text is taken as it is. For any other type, nothing means null, as does `null`. */
export function readTyped(column: ColumnDefinition, typed: string): TypedValue {
  const { type } = column
  const text = isText(type) ? typed : typed.trim()
  if (!isText(type) && /^(null)?$/i.test(text)) return { value: null }
  try {
    const out = new ByteWriter()
    typeOf(type).parse(text, out)
    const bytes = out.take()
    return { value: isMultiCell(type) && hasNoCells(type, bytes) ? null : toHex(bytes) }
  } catch (error) {
    return { error: toErrorData(error).message }
  }
}

/** What is not frozen is stored as a cell for each part, so that an empty one is null. */
function hasNoCells(type: TypeSpec, bytes: Uint8Array): boolean {
  return (isCollection(type) ? unpackCollection(type, bytes) : unpackFields(bytes)).every((part) => part === null)
}

/** Why a column of a stored row cannot take null, if so. */
export function nullObstacle(column: ColumnDefinition): string | undefined {
  return isKeyColumn(column) ? `The key column ${quoteName(column.name)} needs a value.` : undefined
}

export function exampleLiteral(type: TypeSpec): string {
  const out = new ByteWriter()
  typeOf(type).parse(exampleOf(type), out)
  return typeOf(type).literal(out.take())
}

/** A value of the type, as it may be typed. */
export function exampleOf(type: TypeSpec): string {
  switch (type.kind) {
    case 'list':
      return `[${exampleLiteral(type.element)}]`
    case 'vector':
      return `[${Array(type.dimension).fill(exampleLiteral(type.element)).join(', ')}]`
    case 'set':
      return `{${exampleLiteral(type.element)}}`
    case 'map':
      return `{${exampleLiteral(type.key)}: ${exampleLiteral(type.value)}}`
    case 'tuple':
      return `(${type.elements.map(exampleLiteral).join(', ')})`
    case 'udt':
      return `{${type.fields.map((field) => `${quoteName(field.name)}: ${exampleLiteral(field.type)}`).join(', ')}}`
    default:
      return EXAMPLES[type.kind]
  }
}

/** The 100-nanosecond steps from 1582 to 1970. */
const UUID_EPOCH = 122_192_928_000_000_000n

/** A value that is hard to type, and the name of the button that makes it. Times are in UTC. */
export function generatorOf({ kind }: TypeSpec): { readonly label: string; make(now: Date): string } | undefined {
  if (kind === 'text' || kind === 'ascii') return { label: 'Empty', make: () => '' }
  if (kind === 'uuid') return { label: 'New UUID', make: () => crypto.randomUUID() }
  if (kind === 'timestamp') return { label: 'Now', make: (now) => now.toISOString().replace('T', ' ') }
  if (kind !== 'timeuuid') return undefined
  return {
    label: 'Now',
    make(now): string {
      const time = (BigInt(now.getTime()) * 10_000n + UUID_EPOCH).toString(16).padStart(15, '0')
      return `${time.slice(7)}-${time.slice(3, 7)}-1${time.slice(0, 3)}${crypto.randomUUID().slice(18)}`
    },
  }
}

/** A text area turns a carriage return into a line feed, so a value that has one is edited with escapes. */
export function escapeReturns(text: string): string {
  return text.replaceAll('\\', '\\\\').replaceAll('\r', '\\r')
}

export function unescapeReturns(text: string): string {
  return text.replace(/\\([\\r])/g, (_, escaped: string) => (escaped === 'r' ? '\r' : '\\'))
}
