import {
  printQualifiedName,
  quoteName,
  type CreateTableStatement,
  type DropTableStatement,
  type PrimaryKey,
} from '../cql'
import { invalid, misconfigured, SibylError } from '../errors'
import { isMultiCell, typeName, type TypeSpec } from '../types'
import { inSelectOrder, isKeyColumn, NESTED_CELLS, nestsCells, STATIC_WITHOUT_CLUSTERING } from './column-rules'
import type { ColumnDefinition, Schema, TableDefinition } from './definitions'
import {
  editedKeyspace,
  existingKeyspace,
  findRepeat,
  isPlainName,
  withNewTable,
  withoutTable,
  type Edit,
} from './edit'
import { allTables, findTable, isCounterTable, viewsOf } from './lookup'
import { resolveType } from './resolve-type'
import { changeTableOptions, DEFAULT_TABLE_OPTIONS } from './table-options'
import { holdsDuration } from './type-tree'

const LONGEST_TABLE_NAME = 222

/** Why neither a view nor its base table may have a `gc_grace_seconds` of 0. */
export const GRACE_REASON =
  'since this value is used to TTL undelivered updates. ' +
  'Setting gc_grace_seconds too low might cause undelivered updates to expire before being replayed.'

interface DeclaredColumn {
  readonly name: string
  readonly type: TypeSpec
  readonly static: boolean
}

export function createTable(edit: Edit, statement: CreateTableStatement): Schema {
  const { schema } = edit
  const { name } = statement.table
  const primaryKey = checkDeclarations(statement)
  const keyspace = existingKeyspace(schema, editedKeyspace(edit, statement.table))
  const namesake = findTable(schema, keyspace.name, name)
  if (namesake) {
    if (statement.ifNotExists) return schema
    throw tableExists(namesake)
  }

  const options = changeTableOptions(DEFAULT_TABLE_OPTIONS, statement.properties, edit.warnings)
  const declared = statement.columns.map((column) => ({
    ...column,
    type: resolveType(schema, keyspace.name, column.type),
  }))
  const columns = defineColumns(statement, declared, primaryKey)
  const table: TableDefinition = {
    id: schema.nextId,
    keyspace: keyspace.name,
    name,
    columns,
    nextColumnId: columns.length,
    droppedColumns: [],
    indexes: [],
    options,
  }
  if (isCounterTable(table) && columns.some((column) => !isKeyColumn(column) && column.type.kind !== 'counter')) {
    throw invalid('Cannot mix counter and non counter columns in the same table')
  }
  checkCounterExpiry(table)
  checkTableName(table)
  checkGivenId(schema, table)
  return withNewTable(schema, table)
}

export function tableExists({ keyspace, name }: TableDefinition): SibylError {
  return new SibylError('already-exists', `Cannot add already existing table "${name}" to keyspace "${keyspace}"`)
}

export function dropTable(edit: Edit, statement: DropTableStatement): Schema {
  const dropped = editedTable(edit, statement)
  if (!dropped) return edit.schema
  if (dropped.view) {
    throw invalid('Cannot use DROP TABLE on a materialized view. Please use DROP MATERIALIZED VIEW instead.')
  }
  const views = viewsOf(edit.schema, dropped).map(({ name }) => name)
  if (views.length > 0) {
    // Cassandra's text has the keyspace in the brackets.
    throw invalid(
      `Cannot drop a table when materialized views still depend on it (${dropped.keyspace}). First drop ${views.join(', ')}.`,
    )
  }
  return withoutTable(edit.schema, dropped)
}

/** The table that ALTER or DROP names. Undefined where IF EXISTS excuses its absence. */
export function editedTable(
  edit: Edit,
  { table: name, ifExists }: Pick<DropTableStatement, 'table' | 'ifExists'>,
): TableDefinition | undefined {
  const keyspace = editedKeyspace(edit, name)
  const table = findTable(edit.schema, keyspace, name.name)
  if (!table && !ifExists) throw invalid(`Table '${keyspace}.${name.name}' doesn't exist`)
  return table
}

export function checkCounterExpiry(table: TableDefinition): void {
  if (isCounterTable(table) && table.options.defaultTimeToLive > 0) {
    throw invalid('Cannot set default_time_to_live on a table with counters')
  }
}

/** What Cassandra checks even where IF NOT EXISTS finds the table. */
function checkDeclarations({ table, columns, primaryKeys, clusteringOrder }: CreateTableStatement): PrimaryKey {
  const declaredTwice = findRepeat(columns.map(({ name }) => name))
  if (declaredTwice) throw invalid(`Duplicate column '${declaredTwice}' declaration for table '${table.name}'`)
  if (primaryKeys.length !== 1) {
    // The misspelling is in Cassandra's text.
    const problem = primaryKeys.length === 0 ? 'No PRIMARY KEY specifed' : 'Multiple PRIMARY KEY specified'
    throw invalid(`${problem} for table '${table.name}' (exactly one required)`)
  }
  const orderedTwice = findRepeat(clusteringOrder.map(({ column }) => column))
  if (orderedTwice) {
    throw invalid(`Duplicate column '${orderedTwice}' in CLUSTERING ORDER BY clause for table '${table.name}'`)
  }
  return primaryKeys[0]
}

function defineColumns(
  statement: CreateTableStatement,
  columns: readonly DeclaredColumn[],
  { partition, clustering }: PrimaryKey,
): ColumnDefinition[] {
  if (columns.some(({ type }) => nestsCells(type))) throw invalid(NESTED_CELLS)

  const tableName = statement.table.name
  const declared = new Map(columns.map((column) => [column.name, column]))
  const defined = new Map<string, ColumnDefinition>()
  for (const name of [...partition, ...clustering]) {
    const column = declared.get(name)
    if (!column) throw invalid(`Unknown column '${name}' referenced in PRIMARY KEY for table '${tableName}'`)
    if (defined.has(name)) throw invalid(`Duplicate column '${name}' in PRIMARY KEY clause for table '${tableName}'`)
    checkKeyColumn(column)
    const id = defined.size
    const kind = id < partition.length ? 'partition' : 'clustering'
    const descending = statement.clusteringOrder[id - partition.length]?.descending ?? false
    defined.set(name, { id, name, type: column.type, kind, descending })
  }
  checkClusteringOrder(statement, clustering)

  for (const { name, type, static: isStatic } of columns) {
    if (defined.has(name)) continue
    if (isStatic && clustering.length === 0) throw invalid(STATIC_WITHOUT_CLUSTERING)
    defined.set(name, { id: defined.size, name, type, kind: isStatic ? 'static' : 'regular', descending: false })
  }
  return inSelectOrder(defined.values())
}

function checkKeyColumn({ name, type, static: isStatic }: DeclaredColumn): void {
  if (isMultiCell(type)) {
    const sort =
      type.kind === 'udt'
        ? `user-defined type ${quoteName(`${type.keyspace}.${type.name}`)}`
        : `collection type ${typeName(type)}`
    throw invalid(`Invalid non-frozen ${sort} for PRIMARY KEY column '${name}'`)
  }
  if (type.kind === 'counter') throw invalid(`counter type is not supported for PRIMARY KEY column '${name}'`)
  if (holdsDuration(type)) throw invalid(`duration type is not supported for PRIMARY KEY column '${name}'`)
  if (isStatic) throw invalid(`Static column '${name}' cannot be part of the PRIMARY KEY`)
}

/** The directive must name the first clustering columns, in their order. */
function checkClusteringOrder({ clusteringOrder }: CreateTableStatement, clustering: readonly string[]): void {
  const ordered = clusteringOrder.map(({ column }) => column)
  const known = new Set(clustering)
  const strangers = ordered.filter((name) => !known.has(name))
  if (strangers.length > 0) {
    throw invalid(
      'Only clustering key columns can be defined in CLUSTERING ORDER directive: ' +
        `[${strangers.join(', ')}] are not clustering columns`,
    )
  }
  const place = ordered.findIndex((name, index) => name !== clustering[index])
  if (place < 0) return
  if (!ordered.includes(clustering[place])) throw invalid(`Missing CLUSTERING ORDER for column ${clustering[place]}`)
  throw invalid(
    'The order of columns in the CLUSTERING ORDER directive must match that of the clustering columns ' +
      `(${clustering[place]} must appear before ${ordered[place]})`,
  )
}

export function checkTableName({ keyspace, name }: TableDefinition): void {
  if (!isPlainName(name)) {
    throw misconfigured(
      `${keyspace}.${name}: Table name must not be empty or not contain non-alphanumeric-underscore characters ` +
        `(got "${name}")`,
    )
  }
  if (name.length > LONGEST_TABLE_NAME) {
    throw misconfigured(
      `${keyspace}.${name}: Table name must not be more than ${LONGEST_TABLE_NAME} characters long ` +
        `(got ${name.length} characters for "${name}")`,
    )
  }
}

/** The `id` option is only kept, but a cluster could not hold two tables with the same one. */
export function checkGivenId(schema: Schema, { options: { others } }: TableDefinition): void {
  if (others.id === undefined) return
  const id = String(others.id).toLowerCase()
  const holder = allTables(schema).find(({ options }) => String(options.others.id).toLowerCase() === id)
  if (holder) throw misconfigured(`Table id ${id} is already that of ${printQualifiedName(holder)}`)
}
