import { printQualifiedName, quoteName, type AlterTableStatement, type TableChange } from '../cql'
import { invalid, misconfigured, portabilityNote } from '../errors'
import { typeName } from '../types'
import { canSucceed, checkColumnType, inSelectOrder, isKeyColumn, STATIC_WITHOUT_CLUSTERING } from './column-rules'
import type { ColumnDefinition, Schema, TableDefinition } from './definitions'
import { sameData, withTable, type Edit } from './edit'
import { columnsOf, findColumn, isCounterTable, requireColumn } from './lookup'
import { changeTableOptions } from './table-options'
import { checkCounterExpiry, editedTable } from './table-rules'

type Change<Kind extends TableChange['kind']> = Extract<TableChange, { kind: Kind }>

export function alterTable(edit: Edit, statement: AlterTableStatement): Schema {
  const table = editedTable(edit, statement)
  if (!table) return edit.schema
  const altered = applyChange(table, statement.change, edit.warnings)
  return sameData(altered, table) ? edit.schema : withTable(edit.schema, altered)
}

function applyChange(table: TableDefinition, change: TableChange, warnings: string[]): TableDefinition {
  switch (change.kind) {
    case 'add':
      return addColumns(table, change)
    case 'drop':
      return dropColumns(table, change, warnings)
    case 'rename':
      return renameColumns(table, change, warnings)
    case 'options': {
      if (change.properties.has('id')) throw misconfigured('Cannot alter table id.')
      const altered = { ...table, options: changeTableOptions(table.options, change.properties, warnings) }
      checkCounterExpiry(altered)
      return altered
    }
  }
}

function addColumns(table: TableDefinition, change: Change<'add'>): TableDefinition {
  const columns = byName(table.columns)
  const dropped = byName(table.droppedColumns)
  const clustered = columnsOf(table, 'clustering').length > 0
  const counters = isCounterTable(table)
  let id = table.nextColumnId
  for (const { name, type, static: isStatic } of change.columns) {
    checkColumnType(type)
    if (columns.has(name)) {
      if (change.ifNotExists) continue
      throw invalid(`Column with name '${name}' already exists`)
    }
    if (isStatic && !clustered) throw invalid(STATIC_WITHOUT_CLUSTERING)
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
  if (!canSucceed(type, dropped.type)) {
    throw invalid(
      `Cannot add a column '${name}' of type ${typeName(type)}, ` +
        `incompatible with previously dropped column '${name}' of type ${typeName(dropped.type)}`,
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

function dropColumns(table: TableDefinition, change: Change<'drop'>, warnings: string[]): TableDefinition {
  const columns = byName(table.columns)
  const droppedColumns = [...table.droppedColumns]
  for (const name of new Set(change.columns)) {
    const column = columns.get(name)
    if (!column) {
      if (change.ifExists) continue
      throw invalid(`Column ${name} was not found in table '${printQualifiedName(table)}'`)
    }
    if (isKeyColumn(column)) throw invalid(`Cannot drop PRIMARY KEY column ${name}`)
    checkUnindexed(table, column, 'Cannot drop')
    columns.delete(name)
    droppedColumns.push(column)
  }
  if (change.timestamp !== undefined) {
    warnings.push(
      portabilityNote(
        `Sibyl drops all of a column's values. Cassandra keeps those written after timestamp ${change.timestamp}, ` +
          'and shows them if the column is added again.',
      ),
    )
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
