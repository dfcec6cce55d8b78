import type { ScalarKind } from '../types'
import type { QualifiedName, TypeSyntax } from './ast'
import type { Cursor } from './cursor'
import { isName, type Lexeme } from './scanner'
import { GENERIC_TYPE_WORDS, NOT_TYPE_NAMES, SCALAR_TYPE_WORDS } from './words'

export function parseType(cursor: Cursor): TypeSyntax {
  const first = cursor.current
  const next = cursor.peek(1).key
  if (SCALAR_TYPE_WORDS.has(first.key) && next !== '.') return parseScalarType(cursor)
  if (GENERIC_TYPE_WORDS.has(first.key) && (next === '<' || !isName(first))) return cursor.nested(parseGenericType)
  if (first.kind === 'string' && !first.unterminated) throw cursor.unsupported('Custom types are')
  if (!isName(first)) throw cursor.unexpected('a type')
  return { kind: 'udt', ...parseUserTypeName(cursor), frozen: false }
}

export function parseScalarType(cursor: Cursor): { kind: ScalarKind } {
  if (!SCALAR_TYPE_WORDS.has(cursor.current.key)) throw cursor.unexpected('a native type')
  const { key } = cursor.advance()
  return { kind: key === 'varchar' ? 'text' : (key as ScalarKind) }
}

export function parseUserTypeName(cursor: Cursor): QualifiedName {
  const last = cursor.peek(cursor.peek(1).key === '.' ? 2 : 0)
  const name = cursor.qualifiedName('a type name')
  if (NOT_TYPE_NAMES.has(last.key)) throw cursor.error(`Invalid (reserved) user type name ${last.key}`, last)
  return name
}

export function opensBuiltInType({ key }: Lexeme): boolean {
  return SCALAR_TYPE_WORDS.has(key) || GENERIC_TYPE_WORDS.has(key)
}

function parseGenericType(cursor: Cursor): TypeSyntax {
  const first = cursor.advance()
  cursor.expect('<')
  const type = parseArguments(cursor, first)
  cursor.expect('>')
  return type
}

function parseArguments(cursor: Cursor, generic: Lexeme): TypeSyntax {
  const kind = generic.key
  if (kind === 'tuple') return { kind, elements: cursor.separated(',', parseType) }
  const element = parseType(cursor)
  switch (kind) {
    case 'list':
    case 'set':
      return { kind, element, frozen: false }
    case 'map':
      cursor.expect(',')
      return { kind, key: element, value: parseType(cursor), frozen: false }
    case 'vector':
      cursor.expect(',')
      return { kind, element, dimension: parseDimension(cursor) }
  }
  if ('frozen' in element) return { ...element, frozen: true }
  if (element.kind === 'tuple' || element.kind === 'vector') return element
  const problem = `frozen<> is only allowed on collections, tuples, and user-defined types (got ${element.kind})`
  throw cursor.error(problem, generic)
}

function parseDimension(cursor: Cursor): number {
  const dimension = Number(cursor.source(cursor.current))
  if (cursor.current.kind !== 'integer' || dimension !== (dimension | 0)) throw cursor.unexpected('a 32-bit integer')
  cursor.advance()
  return dimension
}
