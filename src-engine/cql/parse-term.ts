import type { FunctionCall, IntegerTerm, Literal, Term, TupleTerm, TypeSyntax } from './ast'
import { parseFieldName, type Cursor } from './cursor'
import { acceptCast, arithmeticRule } from './parse-arithmetic'
import { parseType } from './parse-type'
import { isName, type Lexeme, type LexemeKind } from './scanner'
import { GENERIC_TYPE_WORDS, SCALAR_TYPE_WORDS } from './words'

const LITERAL_KINDS: readonly LexemeKind[] = ['string', 'integer', 'float', 'boolean', 'uuid', 'hex', 'duration']
const TERM_OPENERS: ReadonlySet<string> = new Set(['null', 'token', '?', ':', '(', '[', '{'])
/** Valid names for anything but a function. */
const NOT_FUNCTIONS: ReadonlySet<string> = new Set([
  'cast',
  'distinct',
  'json',
  'key',
  'maxwritetime',
  'ttl',
  'writetime',
])

export const parseTerm: (cursor: Cursor) => Term = arithmeticRule(parseFactor, (operation: Term): Term => operation)

/** As `parseTerm`, but it leaves the `+ c` of `c = t + c`. */
export const parseTermBeforeColumn: (cursor: Cursor) => Term = arithmeticRule(
  parseFactor,
  (operation: Term): Term => operation,
  (cursor: Cursor): boolean => cursor.at('+') && atColumn(cursor, 1),
)

function parseFactor(cursor: Cursor): Term {
  if (!cursor.at('-')) return parseOperand(cursor)
  cursor.advance()
  return { kind: 'negation', operand: cursor.nested(parseOperand) }
}

/** A term, up to any operator that follows it. */
function parseOperand(cursor: Cursor): Term {
  return acceptAtom(cursor) ?? cursor.nested(parseCompound)
}

/** A literal, NULL or a marker, if one is there. */
export function acceptAtom(cursor: Cursor): Term | undefined {
  if (!cursor.at('null')) return acceptLiteral(cursor) ?? cursor.acceptMarker()
  cursor.advance()
  return { kind: 'null' }
}

export function acceptLiteral(cursor: Cursor): Literal | undefined {
  const type = cursor.current.kind
  switch (type) {
    case 'string':
      return { kind: 'literal', type, text: cursor.string('a string') }
    case 'boolean':
      return { kind: 'literal', type, text: cursor.source(cursor.advance()).toLowerCase() }
    case 'float':
      return { kind: 'literal', type, text: spellFloat(cursor.source(cursor.advance())) }
    case 'integer':
    case 'uuid':
    case 'hex':
    case 'duration':
      return { kind: 'literal', type, text: cursor.source(cursor.advance()) }
    default:
      return undefined
  }
}

export function parseIntegerTerm(cursor: Cursor): IntegerTerm {
  const term = cursor.current.kind === 'integer' ? acceptLiteral(cursor) : cursor.acceptMarker()
  if (term === undefined) throw cursor.unexpected('an integer')
  return term
}

export function parseTuple(cursor: Cursor): TupleTerm {
  return { kind: 'tuple', elements: cursor.parenthesized(parseTerm) }
}

/** Whether `name(` or `keyspace.name(` starts `distance` lexemes ahead. */
export function atCall(cursor: Cursor, distance: number = 0): boolean {
  const qualified = isName(cursor.peek(distance)) && cursor.peek(distance + 1).key === '.'
  const place = qualified ? distance + 2 : distance
  const name = cursor.peek(place)
  return (isName(name) || name.key === 'token') && cursor.peek(place + 1).key === '('
}

export function atColumn(cursor: Cursor, distance: number): boolean {
  return isName(cursor.peek(distance)) && !atCall(cursor, distance)
}

/** Only where `atCall` holds. */
export function parseCall<Argument>(
  cursor: Cursor,
  parseArgument: (cursor: Cursor) => Argument,
): FunctionCall<Argument> {
  let keyspace: string | undefined
  if (cursor.peek(1).key === '.') {
    keyspace = cursor.name('a keyspace name')
    cursor.advance()
  }
  if (NOT_FUNCTIONS.has(cursor.current.key)) throw cursor.unexpected('a function name')
  const name = cursor.at('token') ? cursor.advance().key : cursor.name('a function name')
  return { kind: 'call', keyspace, name, args: cursor.bracketed('(', ')', parseArgument) }
}

/** Takes `(type)` at an opening parenthesis, unless that starts a tuple or wraps a column named like a type. */
export function acceptTypeHint(cursor: Cursor): TypeSyntax | undefined {
  const first = cursor.peek(1)
  const second = cursor.peek(2)
  if (!GENERIC_TYPE_WORDS.has(first.key) || second.key !== '<') {
    const close = second.key === '.' ? 4 : 2
    if (!isName(first) || cursor.peek(close).key !== ')' || !opensTerm(cursor.peek(close + 1))) return undefined
  }
  cursor.advance()
  const type = parseType(cursor)
  cursor.expect(')')
  return type
}

/** `{a, b}` gives elements and `{a: b}` entries. `{}` gives no elements. */
export function parseBraces<Item>(
  cursor: Cursor,
  parseItem: (cursor: Cursor) => Item,
): { kind: 'set'; elements: Item[] } | { kind: 'map'; entries: [Item, Item][] } {
  cursor.expect('{')
  if (cursor.accept('}')) return { kind: 'set', elements: [] }
  const first = parseItem(cursor)
  if (cursor.accept(':')) {
    const entries: [Item, Item][] = [[first, parseItem(cursor)]]
    while (cursor.accept(',')) {
      const key = parseItem(cursor)
      cursor.expect(':')
      entries.push([key, parseItem(cursor)])
    }
    cursor.expect('}')
    return { kind: 'map', entries }
  }
  const elements = [first]
  while (cursor.accept(',')) elements.push(parseItem(cursor))
  cursor.expect('}')
  return { kind: 'set', elements }
}

export function opensTerm(lexeme: Lexeme): boolean {
  return LITERAL_KINDS.includes(lexeme.kind) || TERM_OPENERS.has(lexeme.key) || (isName(lexeme) && lexeme.key !== 'as')
}

function parseCompound(cursor: Cursor): Term {
  switch (cursor.current.key) {
    case '[':
      return { kind: 'list', elements: cursor.bracketed('[', ']', parseTerm, Infinity) }
    case '{':
      if (!isName(cursor.peek(1)) || cursor.peek(2).key !== ':') return parseBraces(cursor, parseTerm)
      return { kind: 'udt', fields: cursor.bracketed('{', '}', parseFieldValue) }
    case '(': {
      const type = acceptTypeHint(cursor)
      return type === undefined ? parseTuple(cursor) : { kind: 'hint', type, term: parseOperand(cursor) }
    }
  }
  if (atCall(cursor)) return acceptCast(cursor, parseOperand) ?? parseCall(cursor, parseTerm)
  const mayBeText = isName(cursor.current) && !SCALAR_TYPE_WORDS.has(cursor.current.key)
  throw cursor.unexpected('a value', mayBeText ? 'Text goes in single quotes' : undefined)
}

function parseFieldValue(cursor: Cursor): [string, Term] {
  const name = parseFieldName(cursor)
  cursor.expect(':')
  return [name, parseTerm(cursor)]
}

function spellFloat(written: string): string {
  const last = written[written.length - 1]
  if (last === 'n' || last === 'N') return 'NaN'
  if (last === 'y' || last === 'Y') return written[0] === '-' ? '-Infinity' : 'Infinity'
  return written
}
