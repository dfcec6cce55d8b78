import type { CreateIndexStatement, DropIndexStatement, IndexTarget, Properties } from './ast'
import { parseColumnName, parseTableName, type Cursor } from './cursor'
import { parseProperties } from './parse-properties'

const TARGET_KINDS = ['keys', 'values', 'entries', 'full'] as const

// Each statement's function starts after the word INDEX.

export function parseCreateIndex(cursor: Cursor, custom: boolean): CreateIndexStatement {
  const ifNotExists = cursor.acceptPhrase('if', 'not', 'exists')
  let name: CreateIndexStatement['name']
  if (!cursor.accept('on')) {
    name = { keyspace: undefined, name: cursor.name('an index name') }
    cursor.expect('on')
  }
  const table = parseTableName(cursor)
  const targets = cursor.bracketed('(', ')', parseTarget)
  const using = cursor.accept('using') ? cursor.string('an index class in single quotes') : undefined
  const properties: Properties = cursor.accept('with') ? parseProperties(cursor) : new Map()
  return { kind: 'create-index', name, table, custom, ifNotExists, targets, using, properties }
}

export function parseDropIndex(cursor: Cursor): DropIndexStatement {
  const ifExists = cursor.acceptPhrase('if', 'exists')
  return { kind: 'drop-index', index: cursor.qualifiedName('an index name'), ifExists }
}

function parseTarget(cursor: Cursor): IndexTarget {
  if (cursor.peek(1).key !== '(') return { column: parseColumnName(cursor), kind: 'simple' }
  const kind = cursor.expectOneOf(TARGET_KINDS)
  cursor.expect('(')
  const column = parseColumnName(cursor)
  cursor.expect(')')
  return { column, kind }
}
