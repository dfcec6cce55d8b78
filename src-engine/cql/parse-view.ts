import { SibylError } from '../errors'
import type { AlterViewStatement, CreateViewStatement, DropViewStatement, QualifiedName } from './ast'
import { parseTableName, type Cursor } from './cursor'
import { parseProperties } from './parse-properties'
import { parseRelations } from './parse-relation'
import { parseSelectItems } from './parse-select'
import { parsePrimaryKey, parseTableOptions } from './parse-table'

// Each statement's function starts after the words MATERIALIZED VIEW.

export function parseCreateView(cursor: Cursor): CreateViewStatement {
  const ifNotExists = cursor.acceptPhrase('if', 'not', 'exists')
  const view = parseViewName(cursor)
  cursor.expect('as')
  const query = cursor.current
  cursor.expect('select')
  const items = parseSelectItems(cursor)
  cursor.expect('from')
  const base = parseTableName(cursor)
  const where = cursor.accept('where') ? parseRelations(cursor) : []
  cursor.expect('primary')
  cursor.expect('key')
  const primaryKey = parsePrimaryKey(cursor)
  const options = parseTableOptions(cursor)
  if (cursor.markers.length > 0) {
    const message = 'Bind variables are not allowed in CREATE MATERIALIZED VIEW statements'
    throw new SibylError('invalid', message, cursor.position(query))
  }
  return { kind: 'create-view', view, ifNotExists, base, items, where, primaryKey, ...options }
}

export function parseAlterView(cursor: Cursor): AlterViewStatement {
  const ifExists = cursor.acceptPhrase('if', 'exists')
  const view = parseViewName(cursor)
  cursor.expect('with')
  return { kind: 'alter-view', view, ifExists, properties: parseProperties(cursor) }
}

export function parseDropView(cursor: Cursor): DropViewStatement {
  const ifExists = cursor.acceptPhrase('if', 'exists')
  return { kind: 'drop-view', view: parseViewName(cursor), ifExists }
}

function parseViewName(cursor: Cursor): QualifiedName {
  return cursor.qualifiedName('a view name')
}
