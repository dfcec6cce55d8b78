import type { AlterTypeStatement, CreateTypeStatement, DropTypeStatement, FieldDeclaration, TypeChange } from './ast'
import { parseFieldName, type Cursor } from './cursor'
import { parseRenames } from './parse-table'
import { parseType, parseUserTypeName } from './parse-type'

// Each statement's function starts after the word TYPE.

export function parseCreateType(cursor: Cursor): CreateTypeStatement {
  const ifNotExists = cursor.acceptPhrase('if', 'not', 'exists')
  const type = parseUserTypeName(cursor)
  cursor.expect('(')
  const fields = [parseField(cursor)]
  // Cassandra overlooks spare commas, except at the start.
  while (cursor.accept(','))
    if (!cursor.at(',') && !cursor.at(')'))
      cursor.checkCount(fields.push(parseField(cursor)), undefined, 'A user type', 'fields')
  cursor.expect(')')
  return { kind: 'create-type', type, ifNotExists, fields }
}

export function parseAlterType(cursor: Cursor): AlterTypeStatement {
  const ifExists = cursor.acceptPhrase('if', 'exists')
  return { kind: 'alter-type', type: parseUserTypeName(cursor), ifExists, change: parseChange(cursor) }
}

export function parseDropType(cursor: Cursor): DropTypeStatement {
  const ifExists = cursor.acceptPhrase('if', 'exists')
  return { kind: 'drop-type', type: parseUserTypeName(cursor), ifExists }
}

function parseField(cursor: Cursor): FieldDeclaration {
  return { name: parseFieldName(cursor), type: parseType(cursor) }
}

function parseChange(cursor: Cursor): TypeChange {
  const kind = cursor.expectOneOf(['add', 'rename', 'alter'])
  switch (kind) {
    case 'add':
      return { kind, ifNotExists: cursor.acceptPhrase('if', 'not', 'exists'), field: parseField(cursor) }
    case 'rename':
      return { kind, ifExists: cursor.acceptPhrase('if', 'exists'), renames: parseRenames(cursor, parseFieldName) }
    case 'alter': {
      const name = parseFieldName(cursor)
      cursor.expect('type')
      return { kind, field: { name, type: parseType(cursor) } }
    }
  }
}
