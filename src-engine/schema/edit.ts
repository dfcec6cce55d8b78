import type { QualifiedName } from '../cql'
import { invalid } from '../errors'
import type { KeyspaceDefinition, Schema, TableDefinition } from './definitions'
import { findKeyspace, keyspaceOf } from './lookup'
import { isSystemKeyspace } from './system-keyspaces'

const LONGEST_KEYSPACE_NAME = 48

export interface SchemaContext {
  /** The one in use, for names without a keyspace. */
  readonly keyspace: string | undefined
  readonly sasiEnabled: boolean
  readonly viewsEnabled: boolean
  /** What CREATE INDEX makes without USING. */
  readonly defaultIndex: 'legacy' | 'sai'
  /** Dates the drop of a column. A schema that is only tried needs none. */
  readonly dropTime?: () => number
}

/** One statement's surroundings. Rules add their warnings here, and return the new schema. */
export interface Edit extends SchemaContext {
  readonly schema: Schema
  readonly warnings: string[]
}

/** Keyspaces, tables and indexes have such names, even in quotes. */
export function isPlainName(name: string): boolean {
  return /^\w+$/.test(name)
}

/** Throws unless statements may change a keyspace of this name. It need not exist. */
export function checkKeyspaceName(name: string): void {
  if (isSystemKeyspace(name)) throw invalid(`${name} keyspace is not user-modifiable.`)
  if (!isPlainName(name)) {
    throw invalid(
      `Keyspace name must not be empty and must contain alphanumeric or underscore characters only (got "${name}")`,
    )
  }
  if (name.length > LONGEST_KEYSPACE_NAME) {
    throw invalid(
      `Keyspace name must not be more than ${LONGEST_KEYSPACE_NAME} characters long ` +
        `(got ${name.length} characters for "${name}")`,
    )
  }
}

/** The checked name of the keyspace in which a statement changes a table or an index. */
export function editedKeyspace(edit: Edit, name: QualifiedName): string {
  const keyspace = keyspaceOf(name, edit.keyspace)
  checkKeyspaceName(keyspace)
  return keyspace
}

export function existingKeyspace(schema: Schema, name: string): KeyspaceDefinition {
  const keyspace = findKeyspace(schema, name)
  if (keyspace) return keyspace
  throw invalid(`Keyspace '${name}' doesn't exist`)
}

/** Replaces the keyspace of the same name. All that is unchanged keeps its identity. */
export function withKeyspace(schema: Schema, keyspace: KeyspaceDefinition): Schema {
  return { ...schema, keyspaces: schema.keyspaces.map((old) => (old.name === keyspace.name ? keyspace : old)) }
}

/** Replaces the table of the same id. */
export function withTable(schema: Schema, table: TableDefinition): Schema {
  const keyspace = existingKeyspace(schema, table.keyspace)
  return withKeyspace(schema, {
    ...keyspace,
    tables: keyspace.tables.map((old) => (old.id === table.id ? table : old)),
  })
}

/** The table has the schema's next id. */
export function withNewTable(schema: Schema, table: TableDefinition): Schema {
  const keyspace = existingKeyspace(schema, table.keyspace)
  return { ...withKeyspace(schema, { ...keyspace, tables: [...keyspace.tables, table] }), nextId: table.id + 1 }
}

export function withoutTable(schema: Schema, table: TableDefinition): Schema {
  const keyspace = existingKeyspace(schema, table.keyspace)
  return withKeyspace(schema, { ...keyspace, tables: keyspace.tables.filter(({ id }) => id !== table.id) })
}

export function findRepeat(names: readonly string[]): string | undefined {
  const seen = new Set<string>()
  for (const name of names) {
    if (seen.has(name)) return name
    seen.add(name)
  }
  return undefined
}

/** Compares plain data, whatever the order of its keys. */
export function sameData(left: unknown, right: unknown): boolean {
  if (left === right) return true
  if (typeof left !== 'object' || typeof right !== 'object' || left === null || right === null) return false
  const leftEntries = Object.entries(left)
  const rightValues = new Map<string, unknown>(Object.entries(right))
  return (
    leftEntries.length === rightValues.size &&
    leftEntries.every(([key, value]) => sameData(value, rightValues.get(key)))
  )
}
