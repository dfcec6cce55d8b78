import { printQualifiedName, quoteName, type QualifiedName } from '../cql'
import { invalid, SibylError, unsupported } from '../errors'
import type { UserTypeSpec } from '../types'
import type {
  ColumnDefinition,
  ColumnKind,
  DroppedColumn,
  IndexDefinition,
  KeyspaceDefinition,
  Schema,
  TableDefinition,
} from './definitions'
import { isSystemKeyspace } from './system-keyspaces'

export const EMPTY_SCHEMA: Schema = { keyspaces: [], nextId: 1 }

const SYSTEM_SCHEMA: KeyspaceDefinition = {
  name: 'system_schema',
  replication: { class: 'org.apache.cassandra.locator.LocalStrategy' },
  durableWrites: true,
  types: [],
  tables: [],
}

export interface TableIndex {
  readonly table: TableDefinition
  readonly index: IndexDefinition
}

export function findKeyspace(schema: Schema, name: string): KeyspaceDefinition | undefined {
  return schema.keyspaces.find((keyspace) => keyspace.name === name)
}

export function findTable(schema: Schema, keyspace: string, name: string): TableDefinition | undefined {
  return findKeyspace(schema, keyspace)?.tables.find((table) => table.name === name)
}

export function findUserType(schema: Schema, keyspace: string, name: string): UserTypeSpec | undefined {
  return findKeyspace(schema, keyspace)?.types.find((type) => type.name === name)
}

/** Oldest first. */
export function viewsOf(schema: Schema, table: TableDefinition): TableDefinition[] {
  return findKeyspace(schema, table.keyspace)?.tables.filter(({ view }) => view?.baseId === table.id) ?? []
}

/** `view` must be a materialized view of this schema. */
export function baseOf(schema: Schema, view: TableDefinition): TableDefinition {
  const base = findKeyspace(schema, view.keyspace)?.tables.find(({ id }) => id === view.view?.baseId)
  if (base) return base
  throw new SibylError('internal', `${printQualifiedName(view)} has no base table`)
}

export function findColumn(table: TableDefinition, name: string): ColumnDefinition | undefined {
  return table.columns.find((column) => column.name === name)
}

/** An index's name is unique in its keyspace. */
export function findIndex(schema: Schema, keyspace: string, name: string): TableIndex | undefined {
  for (const table of findKeyspace(schema, keyspace)?.tables ?? []) {
    const index = table.indexes.find((candidate) => candidate.name === name)
    if (index) return { table, index }
  }
  return undefined
}

export function allTables(schema: Schema): TableDefinition[] {
  return schema.keyspaces.flatMap((keyspace) => keyspace.tables)
}

/** Key columns come in key order. */
export function columnsOf(table: TableDefinition, kind: ColumnKind): ColumnDefinition[] {
  return table.columns.filter((column) => column.kind === kind)
}

/** For each name, the column of that name that was dropped last. */
export function lastDrops({ droppedColumns }: TableDefinition): DroppedColumn[] {
  return [...new Map(droppedColumns.map((column) => [column.name, column])).values()]
}

/** The write time of the last drop of each column that was added again. A key column that took the name is none. */
export function dropTimes(table: TableDefinition): Map<string, bigint> {
  if (table.droppedColumns.length === 0) return new Map()
  const present = new Set([...columnsOf(table, 'static'), ...columnsOf(table, 'regular')].map(({ name }) => name))
  const addedAgain = lastDrops(table).filter(({ name }) => present.has(name))
  return new Map(addedAgain.map(({ name, droppedAt }) => [name, BigInt(droppedAt)]))
}

/** A counter table stays one after its last counter is dropped. */
export function isCounterTable({ columns, droppedColumns }: TableDefinition): boolean {
  return [columns, droppedColumns].some((list) => list.some(({ type }) => type.kind === 'counter'))
}

/** The keyspace that a name belongs to: its own, or else the one in use. */
export function keyspaceOf(name: QualifiedName, currentKeyspace: string | undefined): string {
  const keyspace = name.keyspace ?? currentKeyspace
  if (keyspace !== undefined) return keyspace
  throw invalid('No keyspace has been specified. USE a keyspace, or explicitly specify keyspace.tablename')
}

/** Fails as USE does. `system_schema` comes without its tables, which no schema stores. */
export function requireKeyspace(schema: Schema, name: string): KeyspaceDefinition {
  const keyspace = findKeyspace(schema, name)
  if (keyspace) return keyspace
  if (name === SYSTEM_SCHEMA.name) return SYSTEM_SCHEMA
  throw isSystemKeyspace(name) ? unsupported('System keyspaces are') : invalid(`Keyspace '${name}' does not exist`)
}

/** Fails as a query or a write does. */
export function requireTable(
  schema: Schema,
  name: QualifiedName,
  currentKeyspace: string | undefined,
): TableDefinition {
  const keyspace = keyspaceOf(name, currentKeyspace)
  const table = findTable(schema, keyspace, name.name)
  if (table) return table
  if (isSystemKeyspace(keyspace)) throw unsupported('System keyspaces are')
  throw invalid(`${findKeyspace(schema, keyspace) ? `table ${name.name}` : `keyspace ${keyspace}`} does not exist`)
}

export function requireColumn(table: TableDefinition, name: string): ColumnDefinition {
  const column = findColumn(table, name)
  if (column) return column
  throw invalid(`Undefined column name ${quoteName(name)} in table ${printQualifiedName(table)}`)
}

/** Fails as DROP INDEX does. */
export function requireIndex(schema: Schema, name: QualifiedName, currentKeyspace: string | undefined): TableIndex {
  const keyspace = keyspaceOf(name, currentKeyspace)
  const found = findIndex(schema, keyspace, name.name)
  if (found) return found
  // The last quote is in Cassandra's text.
  throw invalid(`Index '${keyspace}.${name.name}' doesn't exist'`)
}
