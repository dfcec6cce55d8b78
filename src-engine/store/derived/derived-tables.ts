import { allTables } from '../../schema'
import type { IndexDefinition, Schema, TableDefinition } from '../../schema'
import type { Derivation, Derived, ViewFilter } from './derivation'
import { hiddenRows, hiddenTable } from './hidden-table'
import { viewRows } from './view-rows'

/** The indexes that have a file for each SSTable. */
export function attachedIndexes(indexes: readonly IndexDefinition[]): IndexDefinition[] {
  return indexes.filter(({ kind }) => kind !== 'legacy')
}

function hiddenTables(base: TableDefinition): Derived[] {
  return base.indexes
    .filter(({ kind }) => kind === 'legacy')
    .map((index) => ({ table: hiddenTable(index, base), index }))
}

export function derivedFrom(schema: Schema, base: TableDefinition): Derived[] {
  const tables = schema.keyspaces.find(({ name }) => name === base.keyspace)?.tables ?? []
  return [...tables.filter(({ view }) => view?.baseId === base.id).map((table) => ({ table })), ...hiddenTables(base)]
}

/** Every table that has files: those of the schema, and the hidden ones. */
export function storedTables(schema: Schema): TableDefinition[] {
  return allTables(schema).flatMap((base) => [base, ...hiddenTables(base).map(({ table }) => table)])
}

export function derivationOf({ table, index }: Derived, base: TableDefinition, filter: ViewFilter): Derivation {
  return index ? hiddenRows(table, index, base) : viewRows(table, base, filter)
}
