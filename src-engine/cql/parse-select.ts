import type { Ordering, SelectItem, Selector, SelectStatement, Term } from './ast'
import { parseColumnName, parseTableName, type Cursor } from './cursor'
import { parseRelations } from './parse-relation'
import {
  acceptAtom,
  acceptTypeHint,
  atCall,
  opensTerm,
  parseBraces,
  parseCall,
  parseIntegerTerm,
  refuseArithmetic,
} from './parse-term'
import type { Lexeme } from './scanner'

const CELL_FUNCTIONS: ReadonlySet<string> = new Set(['writetime', 'maxwritetime', 'ttl'])

/** What follows SELECT. */
export function parseSelect(cursor: Cursor): SelectStatement {
  const json = acceptModifier(cursor, 'json')
  const distinct = acceptModifier(cursor, 'distinct')
  const items = cursor.accept('*') ? [] : cursor.separated(',', parseItem)
  cursor.expect('from')
  const table = parseTableName(cursor)
  const where = cursor.accept('where') ? parseRelations(cursor) : []
  if (cursor.at('group')) throw cursor.unsupported('GROUP BY is')
  const orderBy = cursor.acceptPhrase('order', 'by') ? cursor.separated(',', parseOrdering) : []
  const perPartitionLimit = cursor.acceptPhrase('per', 'partition', 'limit') ? parseIntegerTerm(cursor) : undefined
  const limit = cursor.accept('limit') ? parseIntegerTerm(cursor) : undefined
  const allowFiltering = cursor.acceptPhrase('allow', 'filtering')
  return { kind: 'select', table, json, distinct, items, where, orderBy, perPartitionLimit, limit, allowFiltering }
}

/** JSON and DISTINCT are also names of columns, so each is a modifier only where a selection follows it. */
function acceptModifier(cursor: Cursor, word: string): boolean {
  if (!cursor.at(word)) return false
  const next = cursor.peek(1)
  const followed = next.key === 'as' ? !isAliasAhead(cursor) : next.key === '*' || opensTerm(next)
  return followed && cursor.accept(word)
}

/** Tells `json AS j` from `JSON as`, which selects a column named `as`. */
function isAliasAhead(cursor: Cursor): boolean {
  return opensTerm(cursor.peek(2))
}

function parseItem(cursor: Cursor): SelectItem {
  return {
    selector: parseSelector(cursor),
    alias: cursor.accept('as') ? cursor.name('a result column name') : undefined,
  }
}

function parseSelector(cursor: Cursor): Selector {
  const selector = cursor.nested(parseBareSelector)
  refuseParts(cursor)
  refuseArithmetic(cursor)
  return selector
}

function refuseParts(cursor: Cursor): void {
  if (cursor.at('[')) throw cursor.unsupported('Selecting elements of a collection is')
  if (cursor.at('.')) throw cursor.unsupported('Selecting fields of a user-defined type is')
}

function parseBareSelector(cursor: Cursor): Selector {
  const atom = acceptAtom(cursor)
  if (atom !== undefined) return { kind: 'term', term: atom }
  if (atCall(cursor)) return parseFunction(cursor)

  const first = cursor.current
  const parseElement = (): Term => toTerm(parseSelector(cursor), cursor, first)
  switch (first.key) {
    case '-':
      throw cursor.unsupported('Arithmetic is')
    case '[':
      return { kind: 'term', term: { kind: 'list', elements: cursor.bracketed('[', ']', parseElement) } }
    case '{':
      return { kind: 'term', term: parseBraces(cursor, parseElement) }
    case '(': {
      const type = acceptTypeHint(cursor)
      if (type !== undefined) return { kind: 'term', term: { kind: 'hint', type, term: parseElement() } }
      const inner = cursor.parenthesized(parseSelector)
      if (inner.length === 1) return inner[0]
      const elements = inner.map((selector: Selector): Term => toTerm(selector, cursor, first))
      return { kind: 'term', term: { kind: 'tuple', elements } }
    }
    default:
      return { kind: 'column', name: parseColumnName(cursor) }
  }
}

function parseFunction(cursor: Cursor): Selector {
  const name = cursor.current.key
  if (name === 'count' && cursor.peek(1).key === '(' && cursor.peek(2).key === '*') {
    cursor.acceptPhrase('count', '(', '*', ')')
    return { kind: 'count-rows' }
  }
  if (!CELL_FUNCTIONS.has(name) || cursor.peek(1).key !== '(') return parseCall(cursor, parseSelector)
  cursor.acceptPhrase(name, '(')
  const column: Selector = { kind: 'column', name: parseColumnName(cursor) }
  refuseParts(cursor)
  cursor.expect(')')
  return { kind: 'call', keyspace: undefined, name, args: [column] }
}

function toTerm(selector: Selector, cursor: Cursor, where: Lexeme): Term {
  if (selector.kind === 'term') return selector.term
  if (selector.kind !== 'call')
    throw cursor.unsupported('Columns in a selected collection, tuple or type hint are', where)
  return { ...selector, args: selector.args.map((argument: Selector): Term => toTerm(argument, cursor, where)) }
}

function parseOrdering(cursor: Cursor): Ordering {
  const column = parseColumnName(cursor)
  if (cursor.at('ann')) throw cursor.unsupported('Nearest-neighbour search is')
  return { column, descending: cursor.acceptOneOf(['asc', 'desc']) === 'desc' }
}
