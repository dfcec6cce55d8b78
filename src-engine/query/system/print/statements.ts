import { printQualifiedName, printRelation, quoteName, quoteString, quoteTypeName } from '../../../cql'
import {
  columnsOf,
  findColumn,
  isKeyColumn,
  lastDrops,
  SAI_CLASS,
  SASI_CLASS,
  type ColumnDefinition,
  type DroppedColumn,
  type IndexDefinition,
  type KeyspaceDefinition,
  type TableDefinition,
} from '../../../schema'
import { isMultiCell, type UserTypeSpec } from '../../../types'
import { printColumnType, withoutUserTypes } from './column-type'
import { defaultsBeside, fullOptions, printDouble } from './full-options'
import { tableUuid } from './table-uuid'

// The statements that create each part of a schema, laid out as by Cassandra 5.0's DESCRIBE, white space included.

const DOUBLE_OPTIONS: readonly string[] = ['bloom_filter_fp_chance', 'crc_check_chance']

export function printKeyspace({ name, replication, durableWrites }: KeyspaceDefinition): string {
  const { class: strategy, ...factors } = replication
  const shortName = strategy.slice(strategy.lastIndexOf('.') + 1)
  const map = printEntries([['class', shortName], ...sortedEntries(factors)])
  return `CREATE KEYSPACE ${quoteName(name)} WITH replication = ${map}  AND durable_writes = ${durableWrites};`
}

export function printUserType({ keyspace, name, fields }: UserTypeSpec): string {
  const lines = fields.map((field) => `${quoteName(field.name)} ${printColumnType(field.type)}`)
  return `CREATE TYPE ${quoteName(keyspace)}.${quoteTypeName(name)} ${printBlock(lines)};`
}

/**
 * With `internals` it has the table's id and its dropped columns, and the statements that drop them follow. `brief` leaves
 * out the options that have their default value.
 */
export function printTable(table: TableDefinition, internals: boolean, brief: boolean = false): string {
  const dropped = internals ? droppedAgain(table) : []
  const columns = [
    ...inDescribeOrder(table).filter(({ name }) => !dropped.some((other) => other.name === name)),
    ...dropped,
  ]
  const lines = columns.map(printColumn)
  if (columns.filter(isKeyColumn).length === 1) lines[0] += ' PRIMARY KEY'
  else lines.push(printPrimaryKey(table))

  const tableName = printQualifiedName(table)
  const options = printOptions(table, internals, brief)
  const statements = [`CREATE TABLE ${tableName} ${printBlock(lines)}${options && ` WITH ${options}`};`]
  for (const { name, droppedAt } of dropped) {
    statements.push(`ALTER TABLE ${tableName} DROP ${quoteName(name)} USING TIMESTAMP ${droppedAt};`)
    const successor = findColumn(table, name)
    if (successor) statements.push(`ALTER TABLE ${tableName} ADD ${printColumn(successor)};`)
  }
  return statements.join('\n')
}

export function printView(
  view: TableDefinition,
  base: TableDefinition,
  internals: boolean,
  brief: boolean = false,
): string {
  const options = printOptions(view, internals, brief)
  const lines = [
    `CREATE MATERIALIZED VIEW ${printQualifiedName(view)} AS`,
    `    SELECT ${view.view?.includesAll ? '*' : printNames(view.columns)}`,
    `    FROM ${printQualifiedName(base)}`,
    `    WHERE ${printWhere(view)}`,
    `    ${printPrimaryKey(view)}`,
  ]
  return `${lines.join('\n')}${options && `\n WITH ${options}`};`
}

export function printWhere({ view }: TableDefinition): string {
  return view?.where.map(printRelation).join(' AND ') ?? ''
}

export function printIndex(table: TableDefinition, index: IndexDefinition): string {
  const subject = `INDEX ${quoteName(index.name)} ON ${printQualifiedName(table)} (${printIndexTarget(table, index)})`
  const className = indexClass(index)
  if (className === undefined) return `CREATE ${subject};`
  const options = sortedEntries(index.options)
  const suffix = options.length > 0 ? ` WITH OPTIONS = ${printEntries(options)}` : ''
  return `CREATE CUSTOM ${subject} USING ${quoteString(className)}${suffix};`
}

/** Undefined for a legacy index. */
export function indexClass({ kind, className = SAI_CLASS }: IndexDefinition): string | undefined {
  if (kind === 'legacy') return undefined
  return kind === 'sai' ? className : SASI_CLASS
}

export function printIndexTarget(table: TableDefinition, { columnId, target }: IndexDefinition): string {
  const name = printNames(table.columns.filter(({ id }) => id === columnId))
  return target === 'simple' ? name : `${target}(${name})`
}

/** The dropped columns as they can be declared today, so that each can be dropped and its successor added. */
function droppedAgain(table: TableDefinition): DroppedColumn[] {
  return lastDrops(table).flatMap((column) => {
    const successor = findColumn(table, column.name)
    // A key column can be renamed to a dropped name, and cannot be dropped.
    if (successor && isKeyColumn(successor)) return []
    return [{ ...column, type: withoutUserTypes(column.type) }]
  })
}

/** As for `SELECT *`, except that a multi-cell column follows the others of its kind. */
function inDescribeOrder(table: TableDefinition): ColumnDefinition[] {
  return (['partition', 'clustering', 'static', 'regular'] as const).flatMap((kind) =>
    columnsOf(table, kind).sort((a, b) => Number(isMultiCell(a.type)) - Number(isMultiCell(b.type))),
  )
}

export function printColumn({ name, type, kind }: ColumnDefinition): string {
  return `${quoteName(name)} ${printColumnType(type)}${kind === 'static' ? ' static' : ''}`
}

function printPrimaryKey(table: TableDefinition): string {
  const partition = columnsOf(table, 'partition')
  const first = partition.length > 1 ? `(${printNames(partition)})` : printNames(partition)
  return `PRIMARY KEY (${[first, ...columnsOf(table, 'clustering').map(({ name }) => quoteName(name))].join(', ')})`
}

function printOptions(table: TableDefinition, internals: boolean, brief: boolean): string {
  const clauses = internals ? [`ID = ${tableUuid(table)}`] : []
  const order = columnsOf(table, 'clustering').map(
    ({ name, descending }) => `${quoteName(name)} ${descending ? 'DESC' : 'ASC'}`,
  )
  if (order.length > 0) clauses.push(`CLUSTERING ORDER BY (${order.join(', ')})`)
  const options = { ...fullOptions(table.options), auto_repair: table.options.others.auto_repair }
  const defaults = new Map(brief ? Object.entries(defaultsBeside(table.options)) : [])
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || (table.view && name === 'default_time_to_live')) continue
    if (defaults.has(name) && printValue(defaults.get(name)) === printValue(value)) continue
    clauses.push(`${name} = ${DOUBLE_OPTIONS.includes(name) ? printDouble(Number(value)) : printValue(value)}`)
  }
  return clauses.join('\n    AND ')
}

function printValue(value: string | number | boolean | Readonly<Record<string, string>>): string {
  if (typeof value === 'object') return printEntries(sortedEntries(value))
  return typeof value === 'string' ? quoteString(value) : String(value)
}

function sortedEntries(map: Readonly<Record<string, string>>): [string, string][] {
  return Object.entries(map).sort(([a], [b]) => (a < b ? -1 : 1))
}

function printEntries(entries: readonly (readonly string[])[]): string {
  return `{${entries.map((entry) => entry.map(quoteString).join(': ')).join(', ')}}`
}

function printNames(columns: readonly ColumnDefinition[]): string {
  return columns.map(({ name }) => quoteName(name)).join(', ')
}

function printBlock(lines: readonly string[]): string {
  return `(\n    ${lines.join(',\n    ')}\n)`
}
