import type { AlterKeyspaceStatement, CreateKeyspaceStatement, DropKeyspaceStatement } from './ast'
import type { Cursor } from './cursor'
import { parseProperties } from './parse-properties'

// Each starts after the word KEYSPACE.

export function parseCreateKeyspace(cursor: Cursor): CreateKeyspaceStatement {
  const ifNotExists = cursor.acceptPhrase('if', 'not', 'exists')
  const keyspace = cursor.name('a keyspace name')
  cursor.expect('with')
  return { kind: 'create-keyspace', keyspace, ifNotExists, properties: parseProperties(cursor) }
}

export function parseAlterKeyspace(cursor: Cursor): AlterKeyspaceStatement {
  const ifExists = cursor.acceptPhrase('if', 'exists')
  const keyspace = cursor.name('a keyspace name')
  cursor.expect('with')
  return { kind: 'alter-keyspace', keyspace, ifExists, properties: parseProperties(cursor) }
}

export function parseDropKeyspace(cursor: Cursor): DropKeyspaceStatement {
  const ifExists = cursor.acceptPhrase('if', 'exists')
  return { kind: 'drop-keyspace', keyspace: cursor.name('a keyspace name'), ifExists }
}
