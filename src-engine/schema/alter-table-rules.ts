import { printQualifiedName, quoteName, type AlterTableStatement, type TableChange } from '../cql'
import { invalid, misconfigured, portabilityNote } from '../errors'
import { isMultiCell, typeName } from '../types'
import { inSelectOrder, isKeyColumn, NESTED_CELLS, nestsCells, STATIC_WITHOUT_CLUSTERING } from './column-rules'
import type { ColumnDefinition, Schema, TableDefinition } from './definitions'
import { sameData, withTable, type Edit } from './edit'
import { columnsOf, findColumn, isCounterTable, requireColumn, viewsOf } from './lookup'
import { resolveType } from './resolve-type'
import { canSucceed, droppedType } from './succession'
import { alterTableOptions } from './table-options'
import { checkCounterExpiry, editedTable, GRACE_REASON } from './table-rules'
import { withBaseColumns, withBaseNames } from './view-rules'

type Change<Kind extends TableChange['kind']> = Extract<TableChange, { kind: Kind }>

export function alterTable(edit: Edit, statement: AlterTableStatement): Schema {
  const table = editedTable(edit, statement)
  if (!table) return edit.schema
  if (table.view) throw invalid('Cannot use ALTER TABLE on a materialized view; use ALTER MATERIALIZED VIEW instead')
  const altered = applyChange(edit, table, statement.change)
  if (sameData(altered, table)) return edit.schema
  return [altered, ...alteredViews(edit.schema, table, altered)].reduce(withTable, edit.schema)
}

function alteredViews(schema: Schema, old: TableDefinition, altered: TableDefinition): TableDefinition[] {
  const added = altered.columns.filter(({ id }) => id >= old.nextColumnId)
  const names = new Map(
    old.columns
      .filter(isKeyColumn)
      .map(({ id, name }) => [name, altered.columns[id].name] as const)
      .filter(([from, to]) => from !== to),
  )
  return viewsOf(schema, old).map((view) => withBaseNames(withBaseColumns(view, added), names))
}

function applyChange(edit: Edit, table: TableDefinition, change: TableChange): TableDefinition {
  const { schema, warnings } = edit
  switch (change.kind) {
    case 'add':
      return addColumns(schema, table, change)
    case 'drop':
      return dropColumns(edit, table, change)
    case 'rename':
      return renameColumns(table, change, warnings)
    case 'options': {
      const altered = { ...table, options: alterTableOptions(table.options, change.properties, warnings) }
      checkCounterExpiry(altered)
      if (altered.options.gcGraceSeconds === 0 && viewsOf(schema, table).length > 0) {
        throw invalid(`Cannot alter gc_grace_seconds of the base table of a materialized view to 0, ${GRACE_REASON}`)
      }
      return altered
    }
  }
}

function addColumns(schema: Schema, table: TableDefinition, change: Change<'add'>): TableDefinition {
  const columns = byName(table.columns)
  const dropped = byName(table.droppedColumns)
  const clustered = columnsOf(table, 'clustering').length > 0
  const counters = isCounterTable(table)
  let id = table.nextColumnId
  for (const { name, type: syntax, static: isStatic } of change.columns) {
    const type = resolveType(schema, table.keyspace, syntax)
    if (columns.has(name)) {
      if (change.ifNotExists) continue
      throw invalid(`Column with name '${name}' already exists`)
    }
    if (isStatic && !clustered) throw invalid(STATIC_WITHOUT_CLUSTERING)
    if (nestsCells(type)) throw invalid(`${NESTED_CELLS} for column ${name}`)
    const column: ColumnDefinition = { id: id++, name, type, kind: isStatic ? 'static' : 'regular', descending: false }
    const predecessor = dropped.get(name)
    if (predecessor) checkSuccessor(column, predecessor)
    if (counters !== (type.kind === 'counter')) {
      const [columnSort, tableSort] = counters ? ['non counter', 'counter'] : ['counter', 'non counter']
      throw misconfigured(
        `${table.keyspace}.${table.name}: Cannot have a ${columnSort} column ("${name}") in a ${tableSort} table`,
      )
    }
    columns.set(name, column)
  }
  return { ...table, columns: inSelectOrder(columns.values()), nextColumnId: id }
}

/** Sibyl never reads a dropped column's cells again. These limits are Cassandra's, and keep the schema portable. */
function checkSuccessor({ name, type, kind }: ColumnDefinition, dropped: ColumnDefinition): void {
  const oldType = droppedType(dropped.type)
  if (!canSucceed(type, oldType)) {
    throw invalid(
      `Cannot add a column '${name}' of type ${typeName(type)}, ` +
        `incompatible with previously dropped column '${name}' of type ${typeName(oldType)}`,
    )
  }
  if (kind !== dropped.kind) {
    throw invalid(
      `Cannot re-add previously dropped column '${name}' of kind ${kind.toUpperCase()}, ` +
        `incompatible with previous kind ${dropped.kind.toUpperCase()}`,
    )
  }
  if (type.kind === 'counter') throw invalid(`Cannot re-add previously dropped counter column ${name}`)
}

function dropColumns({ schema, dropTime }: Edit, table: TableDefinition, change: Change<'drop'>): TableDefinition {
  const time = BigInt(change.timestamp ?? dropTime?.() ?? 0)
  if (BigInt.asIntN(64, time) !== time) throw invalid(`The timestamp ${change.timestamp} does not fit in 64 bits`)
  const columns = byName(table.columns)
  const droppedColumns = [...table.droppedColumns]
  for (const name of new Set(change.columns)) {
    const column = columns.get(name)
    if (!column) {
      if (change.ifExists) continue
      throw invalid(`Column ${name} was not found in table '${printQualifiedName(table)}'`)
    }
    if (isKeyColumn(column)) throw invalid(`Cannot drop PRIMARY KEY column ${name}`)
    if (column.type.kind === 'udt' && isMultiCell(column.type)) {
      throw invalid(`Cannot drop non-frozen column ${name} of user type ${typeName(column.type)}`)
    }
    checkUnindexed(table, column, 'Cannot drop')
    if (viewsOf(schema, table).length > 0) {
      throw invalid(`Cannot drop column ${name} on base table ${table.name} with materialized views`)
    }
    columns.delete(name)
    droppedColumns.push({ ...column, droppedAt: String(time) })
  }
  return { ...table, columns: [...columns.values()], droppedColumns }
}

function renameColumns(table: TableDefinition, change: Change<'rename'>, warnings: string[]): TableDefinition {
  const columns = [...table.columns]
  const renamed = { ...table, columns }
  // As in Cassandra, each pair is judged against the table as it was, and a column's last new name counts.
  for (const [from, to] of new Map(change.renames)) {
    if (change.ifExists && !findColumn(table, from)) {
      warnings.push(
        portabilityNote(`Cassandra 5.0 refuses to rename the missing column ${quoteName(from)}, even with IF EXISTS.`),
      )
      continue
    }
    const column = requireColumn(table, from)
    if (!isKeyColumn(column)) throw invalid(`Cannot rename non PRIMARY KEY column ${from}`)
    if (findColumn(table, to) ?? findColumn(renamed, to)) {
      throw invalid(
        `Cannot rename column ${from} to ${to} in table '${printQualifiedName(table)}'; ` +
          'another column with that name already exists',
      )
    }
    checkUnindexed(table, column, "Can't rename")
    columns[column.id] = { ...column, name: to }
  }
  return renamed
}

function checkUnindexed(table: TableDefinition, column: ColumnDefinition, refusal: string): void {
  const names = table.indexes.filter(({ columnId }) => columnId === column.id).map(({ name }) => name)
  if (names.length === 0) return
  throw invalid(`${refusal} column ${column.name} because it has dependent secondary indexes (${names.join(', ')})`)
}

/** Of two columns with one name, the later wins. */
function byName(columns: readonly ColumnDefinition[]): Map<string, ColumnDefinition> {
  return new Map(columns.map((column) => [column.name, column]))
}
