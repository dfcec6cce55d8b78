import {
  allTables,
  baseOf,
  columnsOf,
  isCounterTable,
  isKeyColumn,
  lastDrops,
  type ColumnDefinition,
  type DroppedColumn,
  type IndexDefinition,
  type KeyspaceDefinition,
  type Schema,
  type TableDefinition,
} from '../../schema'
import type { UserTypeSpec } from '../../types'
import {
  fullOptions,
  indexClass,
  printColumnType,
  printIndexTarget,
  printWhere,
  tableUuid,
  withoutUserTypes,
} from './print'
import { withSystemSchema } from './system-tables'

type Row = Record<string, unknown>

/**
 * The rows of a table that `findSystemTable` gave, in no particular order. Each has every column, with null or a value
 * that the column's type can encode.
 */
export function systemRows(schema: Schema, table: TableDefinition): Row[] {
  return sparseRows(withSystemSchema(schema), table.name).map((row) =>
    Object.fromEntries(table.columns.map(({ name }) => [name, row[name] ?? null])),
  )
}

function sparseRows(schema: Schema, name: string): Row[] {
  const tables = allTables(schema)
  switch (name) {
    case 'keyspaces':
      return schema.keyspaces.map(keyspaceRow)
    case 'types':
      return schema.keyspaces.flatMap(({ types }) => types.map(typeRow))
    case 'tables':
      return tables.filter(({ view }) => !view).map(tableRow)
    case 'views':
      return tables.filter(({ view }) => view).map((view) => viewRow(view, baseOf(schema, view)))
    case 'columns':
      return tables.flatMap((table) => table.columns.map((column) => columnRow(table, column)))
    case 'dropped_columns':
      return tables.flatMap((table) => lastDrops(table).map((column) => droppedColumnRow(table, column)))
    case 'indexes':
      return tables.flatMap((table) => table.indexes.map((index) => indexRow(table, index)))
    default:
      // Sibyl has no functions, aggregates, triggers or masks.
      return []
  }
}

function keyspaceRow({ name, durableWrites, replication }: KeyspaceDefinition): Row {
  return { keyspace_name: name, durable_writes: durableWrites, replication: toMap(replication) }
}

function typeRow({ keyspace, name, fields }: UserTypeSpec): Row {
  return {
    keyspace_name: keyspace,
    type_name: name,
    field_names: fields.map((field) => field.name),
    field_types: fields.map((field) => printColumnType(field.type)),
  }
}

function tableRow(table: TableDefinition): Row {
  const flags = new Set(isCounterTable(table) ? ['compound', 'counter'] : ['compound'])
  return { ...tableKey(table), ...optionValues(table), flags }
}

function viewRow(view: TableDefinition, base: TableDefinition): Row {
  return {
    keyspace_name: view.keyspace,
    view_name: view.name,
    ...optionValues(view),
    base_table_id: tableUuid(base),
    base_table_name: base.name,
    include_all_columns: view.view?.includesAll,
    where_clause: printWhere(view),
  }
}

/** Cassandra leaves its newer options null at their defaults, and `cdc` always, unless the node has it switched on. */
function optionValues(table: TableDefinition): Row {
  const options = fullOptions(table.options)
  return {
    ...options,
    allow_auto_snapshot: options.allow_auto_snapshot ? null : false,
    caching: toMap(options.caching),
    cdc: null,
    compaction: toMap(options.compaction),
    compression: toMap(options.compression),
    dclocal_read_repair_chance: 0,
    extensions: toMap(options.extensions),
    id: tableUuid(table),
    incremental_backups: options.incremental_backups ? null : false,
    memtable: options.memtable === 'default' ? null : options.memtable,
    read_repair_chance: 0,
  }
}

function columnRow(table: TableDefinition, column: ColumnDefinition): Row {
  const { name, kind, descending, type } = column
  return {
    ...tableKey(table),
    column_name: name,
    clustering_order: kind !== 'clustering' ? 'none' : descending ? 'desc' : 'asc',
    column_name_bytes: new TextEncoder().encode(name),
    kind: kind === 'partition' ? 'partition_key' : kind,
    position: isKeyColumn(column) ? columnsOf(table, kind).indexOf(column) : -1,
    type: printColumnType(type),
  }
}

function droppedColumnRow(table: TableDefinition, { name, kind, type, droppedAt }: DroppedColumn): Row {
  return {
    ...tableKey(table),
    column_name: name,
    dropped_time: BigInt(droppedAt) / 1000n,
    kind,
    type: printColumnType(withoutUserTypes(type)),
  }
}

function indexRow(table: TableDefinition, index: IndexDefinition): Row {
  const className = indexClass(index)
  const options = toMap(index.options).set('target', printIndexTarget(table, index))
  if (className !== undefined) options.set('class_name', className)
  return {
    ...tableKey(table),
    index_name: index.name,
    kind: className === undefined ? 'COMPOSITES' : 'CUSTOM',
    options,
  }
}

function tableKey({ keyspace, name }: TableDefinition): Row {
  return { keyspace_name: keyspace, table_name: name }
}

function toMap(record: Readonly<Record<string, string>>): Map<string, string> {
  return new Map(Object.entries(record))
}
