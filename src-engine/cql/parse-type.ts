import { typeName, type ScalarKind, type TypeSpec } from '../types'
import type { Cursor } from './cursor'
import { isName, type Lexeme } from './scanner'
import { GENERIC_TYPE_WORDS, SCALAR_TYPE_WORDS } from './words'

/** The type as written, except that `frozen` reaches every collection inside. The schema judges how types nest. */
export function parseType(cursor: Cursor): TypeSpec {
  const first = cursor.current
  const { key } = first
  if (SCALAR_TYPE_WORDS.has(key)) {
    cursor.advance()
    return { kind: key === 'varchar' ? 'text' : (key as ScalarKind) }
  }
  switch (key) {
    case 'list':
    case 'set':
      return { kind: key, element: parseSoleArgument(cursor), frozen: false }
    case 'map': {
      cursor.advance()
      const mapKey = parseArgumentAfter(cursor, '<')
      const value = parseArgumentAfter(cursor, ',')
      cursor.expect('>')
      return { kind: 'map', key: mapKey, value, frozen: false }
    }
    case 'frozen': {
      const inner = parseSoleArgument(cursor)
      if ('frozen' in inner) return freeze(inner)
      throw cursor.error(
        `frozen<> is only allowed on collections, tuples, and user-defined types (got ${typeName(inner)})`,
        first,
      )
    }
    case 'tuple':
      throw cursor.unsupported('Tuple types are')
    case 'vector':
      throw cursor.unsupported('Vector types are')
  }
  if (first.kind === 'string' && !first.unterminated) throw cursor.unsupported('Custom types are')
  if (!isName(first)) throw cursor.unexpected('a type')
  const { keyspace, name } = cursor.qualifiedName('a type')
  const written = keyspace === undefined ? name : `${keyspace}.${name}`
  throw cursor.unsupported(`Unknown type ${written}. User-defined types are`, first)
}

export function opensBuiltInType({ key }: Lexeme): boolean {
  return SCALAR_TYPE_WORDS.has(key) || GENERIC_TYPE_WORDS.has(key)
}

function parseSoleArgument(cursor: Cursor): TypeSpec {
  cursor.advance()
  const argument = parseArgumentAfter(cursor, '<')
  cursor.expect('>')
  return argument
}

function parseArgumentAfter(cursor: Cursor, symbol: string): TypeSpec {
  cursor.expect(symbol)
  return cursor.nested(parseType)
}

function freeze(type: TypeSpec): TypeSpec {
  if (!('frozen' in type) || type.frozen) return type
  if (type.kind === 'map') return { kind: 'map', key: freeze(type.key), value: freeze(type.value), frozen: true }
  return { kind: type.kind, element: freeze(type.element), frozen: true }
}
