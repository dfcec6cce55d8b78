import {
  printRelation,
  quoteName,
  type AlterViewStatement,
  type CreateViewStatement,
  type DropViewStatement,
  type Relation,
  type SelectItem,
} from '../cql'
import { invalid, portabilityNote } from '../errors'
import { isMultiCell, typeName } from '../types'
import { inSelectOrder, isKeyColumn } from './column-rules'
import type { ColumnDefinition, Schema, TableDefinition } from './definitions'
import {
  editedKeyspace,
  existingKeyspace,
  findRepeat,
  sameData,
  withNewTable,
  withoutTable,
  withTable,
  type Edit,
} from './edit'
import { findTable, isCounterTable, keyspaceOf, requireColumn } from './lookup'
import { alterTableOptions, changeTableOptions, DEFAULT_TABLE_OPTIONS } from './table-options'
import { checkGivenId, checkTableName, GRACE_REASON, tableExists } from './table-rules'
import { holdsDuration } from './type-tree'

const VIEW_WARNING =
  'Materialized views are experimental and are not recommended for production use. ' +
  'A cluster needs materialized_views_enabled: true in cassandra.yaml.'
const EXPIRY_REASON =
  'Data in a materialized view always expire at the same time than the corresponding data in the parent table.'

export function createView(edit: Edit, statement: CreateViewStatement): Schema {
  const { schema } = edit
  const { name } = statement.view
  const keyspace = editedKeyspace(edit, statement.view)
  if (keyspaceOf(statement.base, keyspace) !== keyspace) {
    throw invalid('Cannot create a materialized view on a table in a different keyspace')
  }
  const orderedTwice = findRepeat(statement.clusteringOrder.map(({ column }) => column))
  if (orderedTwice !== undefined) {
    throw invalid(`Duplicate column '${orderedTwice}' in CLUSTERING ORDER BY clause for view '${name}'`)
  }
  if (!edit.viewsEnabled) {
    throw invalid(
      'Materialized views are disabled. Enable in cassandra.yaml to use. In Sibyl, that file is sibyl.yaml.',
    )
  }
  existingKeyspace(schema, keyspace)
  const base = findTable(schema, keyspace, statement.base.name)
  if (!base || base.view) throw invalid(`Base table '${statement.base.name}' doesn't exist`)
  const namesake = findTable(schema, keyspace, name)
  if (namesake && !namesake.view) {
    throw invalid(`Cannot create materialized view '${name}' - a table with the same name already exists`)
  }
  if (namesake) {
    if (statement.ifNotExists) return schema
    throw tableExists(namesake)
  }
  checkBase(base, name)

  const columns = defineColumns(statement, base)
  const where = checkWhere(statement, base, edit.warnings)
  const options = changeTableOptions(DEFAULT_TABLE_OPTIONS, statement.properties, edit.warnings)
  if (options.defaultTimeToLive !== 0) {
    throw invalid(`Cannot set default_time_to_live for a materialized view. ${EXPIRY_REASON}`)
  }
  const view: TableDefinition = {
    id: schema.nextId,
    keyspace,
    name,
    columns,
    nextColumnId: columns.length,
    droppedColumns: [],
    indexes: [],
    options,
    view: { baseId: base.id, includesAll: statement.items.length === 0, where },
  }
  checkTableName(view)
  checkGivenId(schema, view)
  edit.warnings.push(VIEW_WARNING, ...decimalNotes(view, base))
  return withNewTable(schema, view)
}

/** A partition key tells 1.0 from 1.00, and a clustering column does not. */
function decimalNotes({ columns }: TableDefinition, base: TableDefinition): string[] {
  return columns
    .filter(({ name, kind, type }) => {
      const origin = requireColumn(base, name)
      return type.kind === 'decimal' && isKeyColumn(origin) && origin.kind !== kind
    })
    .map(({ name }) =>
      portabilityNote(
        `if ${quoteName(name)} has one number with different trailing zeros, such as 1.5 and 1.50, Cassandra's view can lose a row or keep a deleted one. Write it with a fixed scale.`,
      ),
    )
}

export function alterView(edit: Edit, statement: AlterViewStatement): Schema {
  const view = editedView(edit, statement)
  if (!view) return edit.schema
  const options = alterTableOptions(view.options, statement.properties, edit.warnings)
  if (options.gcGraceSeconds === 0) {
    throw invalid(`Cannot alter gc_grace_seconds of a materialized view to 0, ${GRACE_REASON}`)
  }
  if (options.defaultTimeToLive !== 0) {
    throw invalid(
      `Forbidden default_time_to_live detected for a materialized view. ${EXPIRY_REASON} ` +
        'default_time_to_live must be set to zero, see CASSANDRA-12868 for more information',
    )
  }
  return sameData(options, view.options) ? edit.schema : withTable(edit.schema, { ...view, options })
}

export function dropView(edit: Edit, statement: DropViewStatement): Schema {
  const view = editedView(edit, statement)
  return view ? withoutTable(edit.schema, view) : edit.schema
}

/** Undefined where IF EXISTS excuses its absence. */
function editedView(
  edit: Edit,
  { view: name, ifExists }: AlterViewStatement | DropViewStatement,
): TableDefinition | undefined {
  const keyspace = editedKeyspace(edit, name)
  const table = findTable(edit.schema, keyspace, name.name)
  if (table?.view) return table
  if (ifExists) return undefined
  throw invalid(`Materialized view '${keyspace}.${name.name}' doesn't exist`)
}

function checkBase(base: TableDefinition, viewName: string): void {
  if (isCounterTable(base)) throw invalid('Materialized views are not supported on counter tables')
  if (base.options.gcGraceSeconds === 0) {
    throw invalid(
      `Cannot create materialized view '${viewName}' for base table '${base.name}' with gc_grace_seconds of 0, ` +
        GRACE_REASON,
    )
  }
}

function defineColumns(statement: CreateViewStatement, base: TableDefinition): ColumnDefinition[] {
  const { view, items, primaryKey, clusteringOrder } = statement
  const chosen = items.length === 0 ? base.columns : items.map((item, place) => selectedColumn(base, item, place))
  const selected = new Map(chosen.map((column) => [column.name, column]))
  const staticColumn = chosen.find(({ kind }) => kind === 'static')
  if (staticColumn) {
    throw invalid(`Cannot include static column '${staticColumn.name}' in materialized view '${view.name}'`)
  }

  const defined = new Map<string, ColumnDefinition>()
  for (const name of [...primaryKey.partition, ...primaryKey.clustering]) {
    const column = selected.get(name)
    const where = `for materialized view '${view.name}'`
    if (!column) throw invalid(`Unknown column '${name}' referenced in PRIMARY KEY ${where}`)
    if (defined.has(name)) throw invalid(`Duplicate column '${name}' in PRIMARY KEY clause ${where}`)
    checkKeyType(column)
    const id = defined.size
    const kind = id < primaryKey.partition.length ? 'partition' : 'clustering'
    // With no CLUSTERING ORDER, a column keeps the direction that it has in the base table.
    const { descending } = clusteringOrder.find((ordering) => ordering.column === name) ?? column
    defined.set(name, { id, name, type: column.type, kind, descending: kind === 'clustering' && descending })
  }
  const ordered = clusteringOrder.map(({ column }) => column)
  if (ordered.length > 0 && !sameData(ordered, primaryKey.clustering)) {
    throw invalid('Clustering key columns must exactly match columns in CLUSTERING ORDER BY directive')
  }
  checkKeyCoversBase(view.name, [...defined.keys()], base)

  for (const { name, type } of selected.values()) {
    if (!defined.has(name)) defined.set(name, { id: defined.size, name, type, kind: 'regular', descending: false })
  }
  return inSelectOrder(defined.values())
}

function selectedColumn(base: TableDefinition, { selector, alias }: SelectItem, place: number): ColumnDefinition {
  if (alias !== undefined)
    throw invalid(`Cannot use aliases when defining a materialized view (got AS ${quoteName(alias)})`)
  if (selector.kind === 'column') return requireColumn(base, selector.name)
  throw invalid(
    `Can only select columns by name when defining a materialized view (got an expression as item ${place + 1})`,
  )
}

function checkKeyType({ name, type }: ColumnDefinition): void {
  if (isMultiCell(type)) {
    const sort = type.kind === 'udt' ? 'user-defined' : 'collection'
    throw invalid(`Invalid non-frozen ${sort} type '${typeName(type)}' for PRIMARY KEY column '${name}'`)
  }
  if (holdsDuration(type)) throw invalid(`duration type is not supported for PRIMARY KEY column '${name}'`)
}

function checkKeyCoversBase(viewName: string, key: readonly string[], base: TableDefinition): void {
  const baseKey = base.columns.filter(isKeyColumn).map(({ name }) => name)
  const missing = baseKey.filter((name) => !key.includes(name))
  if (missing.length > 0) {
    throw invalid(
      `Cannot create materialized view '${viewName}' without primary key columns ${missing.join(', ')} ` +
        `from base table '${base.name}'`,
    )
  }
  const added = key.filter((name) => !baseKey.includes(name))
  if (added.length > 1) {
    throw invalid(
      `Cannot include more than one non-primary key column in materialized view primary key (got ${added.join(', ')})`,
    )
  }
}

/** Gives the clause to store. It has the IS NOT NULL relations that were left out, so that DESCRIBE is portable. */
function checkWhere({ where, primaryKey }: CreateViewStatement, base: TableDefinition, warnings: string[]): Relation[] {
  if (where.some(({ kind }) => kind === 'token')) {
    throw invalid('Cannot use token relation when defining a materialized view')
  }
  const restricted = new Set(where.flatMap(relationColumns).map((name) => requireColumn(base, name)))
  const unrestricted = [...primaryKey.partition, ...primaryKey.clustering]
    .map((name) => requireColumn(base, name))
    .filter((column) => !restricted.has(column))
  if (!unrestricted.every(isKeyColumn)) {
    const names = unrestricted.map(({ name }) => name).join(', ')
    throw invalid(`Primary key columns ${names} must be restricted with 'IS NOT NULL' or otherwise`)
  }
  const filtered = new Set(where.filter(({ kind }) => kind !== 'not-null').flatMap(relationColumns))
  const illegal = [...filtered].filter((name) => !isKeyColumn(requireColumn(base, name)))
  if (illegal.length > 0) {
    throw invalid(
      `Non-primary key columns can only be restricted with 'IS NOT NULL' (got: ${illegal.join(',')} restricted illegally)`,
    )
  }
  const implied = unrestricted.map(({ name }): Relation => ({ kind: 'not-null', column: name }))
  if (implied.length > 0) {
    const relations = implied.map(printRelation).join(' AND ')
    warnings.push(portabilityNote(`Cassandra 5.0 needs every key column of a view restricted. Add ${relations}.`))
  }
  return [...where, ...implied]
}

function relationColumns(relation: Relation): readonly string[] {
  return 'column' in relation ? [relation.column] : relation.columns
}

/** The view after its base table has gained the columns `added`. */
export function withBaseColumns(view: TableDefinition, added: readonly ColumnDefinition[]): TableDefinition {
  const regular = added.filter(({ kind }) => kind === 'regular')
  if (!view.view?.includesAll || regular.length === 0) return view
  const columns = regular.map((column, place) => ({ ...column, id: view.nextColumnId + place }))
  return {
    ...view,
    columns: inSelectOrder([...view.columns, ...columns]),
    nextColumnId: view.nextColumnId + columns.length,
  }
}

/** The view after key columns of its base table, which are all in its own key, have taken new names. */
export function withBaseNames(view: TableDefinition, names: ReadonlyMap<string, string>): TableDefinition {
  if (!view.view || names.size === 0) return view
  const rename = (name: string): string => names.get(name) ?? name
  const where = view.view.where.map((relation) =>
    'column' in relation
      ? { ...relation, column: rename(relation.column) }
      : { ...relation, columns: relation.columns.map(rename) },
  )
  const columns = view.columns.map((column) =>
    names.has(column.name) ? { ...column, name: rename(column.name) } : column,
  )
  return { ...view, columns, view: { ...view.view, where } }
}
