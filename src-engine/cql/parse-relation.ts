import type { Comparison, InValues, Marker, Relation, Term, TupleTerm } from './ast'
import { parseColumnName, type Cursor } from './cursor'
import { parseTerm, parseTuple } from './parse-term'

export const COMPARISONS: readonly Comparison[] = ['=', '<', '<=', '>', '>=', '!=']

const MOST_RELATIONS = 1000

/** What follows WHERE. */
export function parseRelations(cursor: Cursor): Relation[] {
  const relations = cursor.separated('and', parseRelation, MOST_RELATIONS)
  if (cursor.at('or')) throw cursor.unexpected('the next clause', 'CQL has no OR; IN matches any of several values')
  return relations
}

function parseRelation(cursor: Cursor): Relation {
  if (cursor.at('(')) {
    const afterName = cursor.peek(2).key
    if (afterName === ',' || afterName === ')') return parseTupleRelation(cursor)
    cursor.advance()
    const relation = cursor.nested(parseRelation)
    cursor.expect(')')
    return relation
  }
  if (cursor.at('token')) {
    cursor.advance()
    const columns = cursor.parenthesized(parseColumnName)
    return { kind: 'token', columns, operator: cursor.expectOneOf(COMPARISONS), value: parseTerm(cursor) }
  }
  if (cursor.at('expr') && cursor.peek(1).key === '(') throw cursor.unsupported('Custom index expressions are')
  return parseColumnRelation(cursor)
}

function parseColumnRelation(cursor: Cursor): Relation {
  const column = parseColumnName(cursor)
  const comparison = cursor.acceptOneOf(COMPARISONS)
  if (comparison !== undefined) return { kind: 'column', column, operator: comparison, value: parseTerm(cursor) }
  if (cursor.accept('in')) return { kind: 'in', column, values: parseInValues(cursor, parseTerm) }
  if (cursor.accept('like')) return { kind: 'column', column, operator: 'LIKE', value: parseTerm(cursor) }
  const contains = acceptContains(cursor)
  if (contains !== undefined) return { kind: 'column', column, operator: contains, value: parseTerm(cursor) }
  if (cursor.acceptPhrase('is', 'not', 'null')) return { kind: 'not-null', column }
  cursor.expect('[')
  const key = parseTerm(cursor)
  cursor.expect(']')
  return { kind: 'entry', column, key, operator: cursor.expectOneOf(COMPARISONS), value: parseTerm(cursor) }
}

function parseTupleRelation(cursor: Cursor): Relation {
  const columns = cursor.parenthesized(parseColumnName)
  if (!cursor.accept('in')) {
    return { kind: 'tuple', columns, operator: cursor.expectOneOf(COMPARISONS), value: parseTupleOrMarker(cursor) }
  }
  // The values are all tuples or all markers.
  const parseValue = cursor.peek(1).key === '(' ? parseTuple : parseMarker
  return { kind: 'tuple-in', columns, values: parseInValues(cursor, parseValue) }
}

export function acceptContains(cursor: Cursor): 'CONTAINS' | 'CONTAINS KEY' | undefined {
  if (!cursor.accept('contains')) return undefined
  return cursor.accept('key') ? 'CONTAINS KEY' : 'CONTAINS'
}

export function parseInValues(cursor: Cursor, parseValue: (cursor: Cursor) => Term): InValues {
  return cursor.acceptMarker() ?? { kind: 'values', terms: cursor.bracketed('(', ')', parseValue, Infinity) }
}

function parseTupleOrMarker(cursor: Cursor): TupleTerm | Marker {
  return cursor.acceptMarker() ?? parseTuple(cursor)
}

function parseMarker(cursor: Cursor): Marker {
  const marker = cursor.acceptMarker()
  if (marker === undefined) throw cursor.unexpected('a list of tuples or of bind markers')
  return marker
}
