import type { Selector } from './ast'
import { parseColumnName, parseFieldName, type Cursor } from './cursor'
import { acceptCast, arithmeticRule } from './parse-arithmetic'
import { acceptAtom, acceptTypeHint, atCall, parseBraces, parseCall, parseTerm } from './parse-term'

const CELL_FUNCTIONS: ReadonlySet<string> = new Set(['writetime', 'maxwritetime', 'ttl'])

export const parseSelector: (cursor: Cursor) => Selector = arithmeticRule(
  parseFactor,
  (operation: Selector): Selector => operation,
)

function parseFactor(cursor: Cursor): Selector {
  if (!cursor.at('-')) return cursor.chain(parseWhole, acceptPart)
  cursor.advance()
  return { kind: 'negation', operand: cursor.nested(parseFactor) }
}

/** `.field`, `[key]` or `[from..to]` after `operand`. */
function acceptPart(cursor: Cursor, operand: Selector): Selector | undefined {
  if (!cursor.at('.') && !cursor.at('[')) return undefined
  if (cursor.advance().key === '.') return { kind: 'field', operand, field: parseFieldName(cursor) }
  const from = cursor.at('..') ? undefined : parseTerm(cursor)
  if (from !== undefined && cursor.accept(']')) return { kind: 'element', operand, key: from }
  cursor.expect('..')
  const to = from !== undefined && cursor.at(']') ? undefined : parseTerm(cursor)
  cursor.expect(']')
  return { kind: 'slice', operand, from, to }
}

/** A selector, up to any part or operator that follows it. */
function parseWhole(cursor: Cursor): Selector {
  const atom = acceptAtom(cursor)
  if (atom !== undefined) return { kind: 'term', term: atom }
  if (atCall(cursor)) return cursor.nested(parseFunction)
  return cursor.at('[') || cursor.at('{') || cursor.at('(') ? cursor.nested(parseBracketed) : parseColumn(cursor)
}

function parseColumn(cursor: Cursor): Selector {
  return { kind: 'column', name: parseColumnName(cursor) }
}

function parseBracketed(cursor: Cursor): Selector {
  if (cursor.at('[')) return { kind: 'list', elements: cursor.bracketed('[', ']', parseSelector, Infinity) }
  if (cursor.at('{')) return parseBraces(cursor, parseSelector)
  const type = acceptTypeHint(cursor)
  if (type !== undefined) return { kind: 'hint', type, operand: parseWhole(cursor) }
  return { kind: 'tuple', elements: cursor.parenthesized(parseSelector) }
}

function parseFunction(cursor: Cursor): Selector {
  const name = cursor.current.key
  if (name === 'count' && cursor.peek(1).key === '(' && cursor.peek(2).key === '*') {
    cursor.acceptPhrase('count', '(', '*', ')')
    return { kind: 'count-rows' }
  }
  if (!CELL_FUNCTIONS.has(name) || cursor.peek(1).key !== '(') {
    return acceptCast(cursor, parseSelector) ?? parseCall(cursor, parseSelector)
  }
  cursor.acceptPhrase(name, '(')
  const cell = cursor.chain(parseColumn, acceptPart)
  cursor.expect(')')
  return { kind: 'call', keyspace: undefined, name, args: [cell] }
}
