import type { ColumnKind, TableDefinition } from '../../../src-engine/schema'
import { asNew, newColumn, rebaseColumns, type ColumnDesign } from './columns'
import { moveInKey, NO_KEY, storedColumns, storedKey, type KeyDesign } from './key'
import { rebaseOptions, storedOptions, type OptionsDesign } from './options'
import { freeze } from './type-choices'

export interface TableDesign {
  readonly keyspace: string
  readonly name: string
  readonly columns: readonly ColumnDesign[]
  readonly key: KeyDesign
  readonly options: OptionsDesign
}

export function newTable(keyspace: string): TableDesign {
  const id = newColumn([], 'id', { kind: 'uuid' })
  return { keyspace, name: '', columns: [id], key: { ...NO_KEY, partition: [id.id] }, options: {} }
}

export function tableDesignOf(table: TableDefinition): TableDesign {
  const { keyspace, name, options } = table
  return { keyspace, name, columns: storedColumns(table), key: storedKey(table), options: storedOptions(options) }
}

/** A new table like this one, in which everything can be changed. */
export function copyOfTable(design: TableDesign, name: string): TableDesign {
  return { ...design, name, columns: asNew(design.columns) }
}

/** A key column is frozen, as Cassandra demands. It goes before the key column `before`, or else last. */
export function withRole(design: TableDesign, id: string, role: ColumnKind, before?: string): TableDesign {
  const part = role === 'partition' || role === 'clustering' ? role : undefined
  const columns = design.columns.map((column) =>
    column.id === id
      ? { ...column, static: role === 'static', type: part ? freeze(column.type) : column.type }
      : column,
  )
  return { ...design, columns, key: moveInKey(design.key, id, part, before) }
}

/** For a column that is not stored yet. */
export function withoutColumn(design: TableDesign, column: ColumnDesign): TableDesign {
  const columns = design.columns.filter(({ id }) => id !== column.id)
  return { ...design, columns, key: moveInKey(design.key, column.id) }
}

/** Carries the edits that led from `base` to `mine` over to the table as it now is. */
export function rebaseTable(base: TableDesign, mine: TableDesign, live: TableDesign): TableDesign {
  return {
    ...live,
    columns: rebaseColumns(mine.columns, live.columns),
    options: rebaseOptions(base.options, mine.options, live.options),
  }
}
