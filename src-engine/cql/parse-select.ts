import { MAX_SELECTORS } from '../limits'
import type { Ordering, SelectItem, SelectStatement } from './ast'
import { parseColumnName, parseTableName, type Cursor } from './cursor'
import { parseRelations } from './parse-relation'
import { parseSelector } from './parse-selector'
import { opensTerm, parseIntegerTerm, parseTerm } from './parse-term'

/** What follows SELECT. */
export function parseSelect(cursor: Cursor): SelectStatement {
  const json = acceptModifier(cursor, 'json')
  const distinct = acceptModifier(cursor, 'distinct')
  const items = parseSelectItems(cursor, MAX_SELECTORS)
  cursor.expect('from')
  const table = parseTableName(cursor)
  const where = cursor.accept('where') ? parseRelations(cursor) : []
  const groupBy = cursor.acceptPhrase('group', 'by') ? cursor.separated(',', parseSelector) : []
  const orderBy = cursor.acceptPhrase('order', 'by') ? cursor.separated(',', parseOrdering) : []
  const perPartitionLimit = cursor.acceptPhrase('per', 'partition', 'limit') ? parseIntegerTerm(cursor) : undefined
  const limit = cursor.accept('limit') ? parseIntegerTerm(cursor) : undefined
  const allowFiltering = cursor.acceptPhrase('allow', 'filtering')
  return {
    kind: 'select',
    table,
    json,
    distinct,
    items,
    where,
    groupBy,
    orderBy,
    perPartitionLimit,
    limit,
    allowFiltering,
  }
}

export function parseSelectItems(cursor: Cursor, most?: number): SelectItem[] {
  return cursor.accept('*') ? [] : cursor.separated(',', parseItem, most)
}

/** JSON and DISTINCT are also names of columns, so each is a modifier only where a selection follows it. */
function acceptModifier(cursor: Cursor, word: string): boolean {
  if (!cursor.at(word)) return false
  const next = cursor.peek(1)
  // `json[1..2]` is a slice, though `JSON [1]` selects a list.
  if (next.key === '[' && cursor.search(['[', ']', '..'], 2) === '..') return false
  const followed = next.key === 'as' ? !isAliasAhead(cursor) : next.key === '*' || next.key === '-' || opensTerm(next)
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

function parseOrdering(cursor: Cursor): Ordering {
  const column = parseColumnName(cursor)
  const annOf = cursor.acceptPhrase('ann', 'of') ? parseTerm(cursor) : undefined
  const descending = cursor.acceptOneOf(['asc', 'desc']) === 'desc'
  return annOf === undefined ? { column, descending } : { column, descending, annOf }
}
