import { SibylError } from '../errors'
import type {
  AlterTableStatement,
  ColumnDeclaration,
  CreateTableStatement,
  DropTableStatement,
  Ordering,
  PrimaryKey,
  TableChange,
} from './ast'
import { parseColumnName, parseTableName, type Cursor } from './cursor'
import { parseProperties, parseProperty, type PropertyMap } from './parse-properties'
import { opensBuiltInType, parseType } from './parse-type'
import { isName } from './scanner'

// Each statement's function starts after the word TABLE.

export function parseCreateTable(cursor: Cursor): CreateTableStatement {
  const ifNotExists = cursor.acceptPhrase('if', 'not', 'exists')
  const table = parseTableName(cursor)

  const columns: ColumnDeclaration[] = []
  const primaryKeys: PrimaryKey[] = []
  cursor.expect('(')
  do {
    // Cassandra overlooks spare commas, except at the start.
    if (columns.length + primaryKeys.length > 0 && (cursor.at(',') || cursor.at(')'))) continue
    if (cursor.acceptPhrase('primary', 'key')) {
      primaryKeys.push(parsePrimaryKey(cursor))
      continue
    }
    const column = parseColumnDeclaration(cursor)
    cursor.checkCount(columns.push(column), undefined, 'A table', 'columns')
    if (cursor.acceptPhrase('primary', 'key')) primaryKeys.push({ partition: [column.name], clustering: [] })
  } while (cursor.accept(','))
  cursor.expect(')')
  return { kind: 'create-table', table, ifNotExists, columns, primaryKeys, ...parseTableOptions(cursor) }
}

/** The WITH clause of a new table or view, if there is one. */
export function parseTableOptions(cursor: Cursor): Pick<CreateTableStatement, 'clusteringOrder' | 'properties'> {
  const clusteringOrder: Ordering[] = []
  const properties: PropertyMap = new Map()
  for (let more = cursor.accept('with'); more; more = cursor.accept('and')) {
    refuseCompactStorage(cursor)
    if (cursor.acceptPhrase('clustering', 'order', 'by')) {
      for (const ordering of cursor.parenthesized(parseClusteringOrder)) clusteringOrder.push(ordering)
    } else {
      parseProperty(cursor, properties)
    }
  }
  return { clusteringOrder, properties }
}

export function parseAlterTable(cursor: Cursor): AlterTableStatement {
  const ifExists = cursor.acceptPhrase('if', 'exists')
  return { kind: 'alter-table', table: parseTableName(cursor), ifExists, change: parseChange(cursor) }
}

export function parseDropTable(cursor: Cursor): DropTableStatement {
  const ifExists = cursor.acceptPhrase('if', 'exists')
  return { kind: 'drop-table', table: parseTableName(cursor), ifExists }
}

function parseColumnDeclaration(cursor: Cursor): ColumnDeclaration {
  const column = { name: parseColumnName(cursor), type: parseType(cursor), static: cursor.accept('static') }
  if (cursor.at('masked')) throw cursor.unsupported('Data masking is')
  return column
}

export function parsePrimaryKey(cursor: Cursor): PrimaryKey {
  cursor.expect('(')
  const partition = parseOneOrSeveral(cursor, parseColumnName)
  const clustering = cursor.accept(',') ? cursor.separated(',', parseColumnName) : []
  cursor.expect(')')
  return { partition, clustering }
}

function parseClusteringOrder(cursor: Cursor): Ordering {
  return { column: parseColumnName(cursor), descending: cursor.expectOneOf(['asc', 'desc']) === 'desc' }
}

function parseChange(cursor: Cursor): TableChange {
  if (cursor.at('alter')) throw refusedColumnChange(cursor)
  switch (cursor.expectOneOf(['add', 'drop', 'rename', 'with'])) {
    case 'add': {
      if (cursor.at('column') && isName(cursor.peek(1)) && opensBuiltInType(cursor.peek(2))) {
        throw cursor.unexpected('a column name', 'ADD is not followed by the word COLUMN')
      }
      const ifNotExists = cursor.acceptPhrase('if', 'not', 'exists')
      return { kind: 'add', ifNotExists, columns: parseOneOrSeveral(cursor, parseColumnDeclaration) }
    }
    case 'drop': {
      refuseCompactStorage(cursor)
      const ifExists = cursor.acceptPhrase('if', 'exists')
      const columns = parseOneOrSeveral(cursor, parseColumnName)
      if (!cursor.acceptPhrase('using', 'timestamp')) return { kind: 'drop', ifExists, columns, timestamp: undefined }
      if (cursor.current.kind !== 'integer') throw cursor.unexpected('an integer')
      return { kind: 'drop', ifExists, columns, timestamp: cursor.source(cursor.advance()) }
    }
    case 'rename': {
      const ifExists = cursor.acceptPhrase('if', 'exists')
      return { kind: 'rename', ifExists, renames: parseRenames(cursor, parseColumnName) }
    }
    case 'with':
      return { kind: 'options', properties: parseProperties(cursor) }
  }
}

/** ALTER changes a column's type, which Cassandra refuses, or its mask. */
function refusedColumnChange(cursor: Cursor): SibylError {
  const first = cursor.advance()
  cursor.acceptPhrase('if', 'exists')
  parseColumnName(cursor)
  if (cursor.expectOneOf(['type', 'masked', 'drop']) !== 'type') return cursor.unsupported('Data masking is', first)
  return new SibylError('invalid', 'Altering column types is no longer supported', cursor.position(first))
}

export function parseRenames(cursor: Cursor, parseName: (cursor: Cursor) => string): [string, string][] {
  return cursor.separated('and', (): [string, string] => {
    const from = parseName(cursor)
    cursor.expect('to')
    return [from, parseName(cursor)]
  })
}

function parseOneOrSeveral<Item>(cursor: Cursor, parseItem: (cursor: Cursor) => Item): Item[] {
  return cursor.at('(') ? cursor.parenthesized(parseItem) : [parseItem(cursor)]
}

function refuseCompactStorage(cursor: Cursor): void {
  if (cursor.at('compact') && cursor.peek(1).key === 'storage') throw cursor.unsupported('COMPACT STORAGE is')
}
