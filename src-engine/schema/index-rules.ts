import { quoteName, type CreateIndexStatement, type DropIndexStatement, type IndexTarget } from '../cql'
import { invalid, misconfigured, SibylError } from '../errors'
import { isCollection, isMultiCell, type TypeSpec } from '../types'
import type { ColumnDefinition, IndexDefinition, Schema, TableDefinition } from './definitions'
import { editedKeyspace, existingKeyspace, findRepeat, isPlainName, sameData, withTable, type Edit } from './edit'
import { columnsOf, findIndex, findTable, isCounterTable, requireColumn, requireIndex } from './lookup'
import { checkPropertyNames, readMap } from './properties'
import { SAI_CLASS } from './sai-options'
import { checkSaiIndex, checkSaiOptionNames } from './sai-rules'
import { SASI_CLASS } from './sasi-catalogue'
import { checkSasiIndex } from './sasi-rules'
import { holdsDuration } from './type-tree'

const LONGEST_INDEXED_COLUMN_NAME = 48
const LEGACY_CLASS = 'legacy_local_table'

const DURATION_HOLDERS: Readonly<Partial<Record<TypeSpec['kind'], string>>> = {
  list: 'collections',
  set: 'collections',
  map: 'collections',
  tuple: 'tuples',
  udt: 'UDTs',
}

type IndexKind = IndexDefinition['kind']

export function createIndex(edit: Edit, statement: CreateIndexStatement): Schema {
  const { schema } = edit
  const keyspace = editedKeyspace(edit, statement.table)
  const className = statement.using ?? (edit.defaultIndex === 'sai' ? 'sai' : LEGACY_CLASS)
  const kind = kindOf(className, statement.custom)
  const legacy = kind === 'legacy'
  const options = readOptions(statement, legacy)
  if (kind === 'sasi' && !edit.sasiEnabled) {
    throw invalid('SASI indexes are disabled. Enable in cassandra.yaml to use. In Sibyl, that file is sibyl.yaml.')
  }

  existingKeyspace(schema, keyspace)
  const table = findTable(schema, keyspace, statement.table.name)
  if (!table) throw invalid(`Table '${statement.table.name}' doesn't exist`)
  const givenName = statement.name?.name
  if (givenName !== undefined && findIndex(schema, keyspace, givenName)) {
    if (statement.ifNotExists) return schema
    throw invalid(`Index '${givenName}' already exists`)
  }
  if (isCounterTable(table)) throw invalid("Secondary indexes on counter tables aren't supported")
  if (table.view) throw invalid("Secondary indexes on materialized views aren't supported")

  const columns = checkTargets(table, statement.targets, legacy)
  if (givenName !== undefined && !isPlainName(givenName)) throw misconfigured(`Illegal index name ${givenName}`)
  if (!kind) {
    throw misconfigured(
      `Unable to find custom indexer class '${className}'. The classes are 'sai', '${SASI_CLASS}' and, ` +
        `without CUSTOM, '${LEGACY_CLASS}'.`,
    )
  }
  if (kind === 'sai') checkSaiOptionNames(options)
  const column = soleColumn(kind, columns)
  const target = targetOf(column, statement.targets[0])
  const warnings = checkKind(kind, table, column, target, options)
  const index: IndexDefinition = {
    id: schema.nextId,
    name: givenName ?? defaultName(schema, table, column),
    kind,
    ...(kind === 'sai' && { className }),
    columnId: column.id,
    target,
    options,
  }
  const twin = table.indexes.find((other) => sameData({ ...other, id: index.id, name: index.name }, index))
  if (twin) {
    if (statement.ifNotExists) return schema
    throw invalid(`Index ${index.name} is a duplicate of existing index ${twin.name}`)
  }
  const rival = (other: IndexDefinition): boolean =>
    other.kind === 'sai' && other.columnId === column.id && other.target === target
  if (kind === 'sai' && table.indexes.some(rival)) {
    throw invalid(`Cannot create more than one storage-attached index on the same column: ${column.name}`)
  }
  for (const warning of warnings) edit.warnings.push(warning)
  return { ...withTable(schema, { ...table, indexes: [...table.indexes, index] }), nextId: index.id + 1 }
}

export function dropIndex(edit: Edit, { index: name, ifExists }: DropIndexStatement): Schema {
  const keyspace = editedKeyspace(edit, name)
  if (ifExists && !findIndex(edit.schema, keyspace, name.name)) return edit.schema
  const { table, index } = requireIndex(edit.schema, name, keyspace)
  return withTable(edit.schema, { ...table, indexes: table.indexes.filter((other) => other !== index) })
}

/** The targets that an index of this kind, with no options, can have on a column. Existing indexes do not count. */
export function possibleTargets(
  table: TableDefinition,
  column: ColumnDefinition,
  kind: IndexKind,
): IndexDefinition['target'][] {
  if (table.view || isCounterTable(table)) return []
  const { type } = column
  const parts = type.kind === 'map' ? (['values', 'keys', 'entries'] as const) : (['values'] as const)
  const targets = isCollection(type) ? (type.frozen ? (['full'] as const) : parts) : (['simple'] as const)
  return targets.filter((target) => {
    try {
      checkTargets(table, [{ column: column.name, kind: target }], kind === 'legacy')
      checkKind(kind, table, column, target, {})
      return true
    } catch (error) {
      if (error instanceof SibylError) return false
      throw error
    }
  })
}

/** The rules of one kind of index. Gives its warnings. */
function checkKind(
  kind: IndexKind,
  table: TableDefinition,
  column: ColumnDefinition,
  target: IndexDefinition['target'],
  options: IndexDefinition['options'],
): string[] {
  if (kind === 'legacy') return []
  return kind === 'sai' ? checkSaiIndex(column, target, options) : checkSasiIndex(table, column, options)
}

function kindOf(className: string, custom: boolean): IndexKind | undefined {
  if (className === SASI_CLASS) return 'sasi'
  if (className === SAI_CLASS || /^(sai|StorageAttachedIndex)$/i.test(className)) return 'sai'
  return !custom && className.toLowerCase() === LEGACY_CLASS ? 'legacy' : undefined
}

function soleColumn(kind: IndexKind, columns: readonly ColumnDefinition[]): ColumnDefinition {
  if (columns.length === 1) return columns[0]
  const names = columns.map(({ name }) => quoteName(name)).join(', ')
  if (kind === 'sasi') {
    throw misconfigured(`failed to retrieve target column for: ${names}. A SASI index is on exactly one column.`)
  }
  throw invalid(
    columns.length === 0
      ? 'Failed to retrieve target column for: . A storage-attached index is on exactly one column.'
      : `A storage-attached index cannot be created over multiple columns: ${names}`,
  )
}

/** A bare collection stands for its values. */
function targetOf({ type }: ColumnDefinition, { kind }: IndexTarget): IndexDefinition['target'] {
  return kind === 'simple' && isCollection(type) ? 'values' : kind
}

function readOptions({ properties }: CreateIndexStatement, legacy: boolean): IndexDefinition['options'] {
  checkPropertyNames(properties, ['options'])
  if (legacy && properties.size > 0) throw invalid('Cannot specify options for a non-CUSTOM index')
  const options = readMap(properties, 'options') ?? new Map<string, string>()
  for (const name of ['class_name', 'target']) {
    if (options.has(name)) throw invalid(`Cannot specify ${name} as a CUSTOM option`)
  }
  return Object.fromEntries(options)
}

/** The rules that every kind of index shares. Gives the targets' columns. */
function checkTargets(table: TableDefinition, targets: readonly IndexTarget[], legacy: boolean): ColumnDefinition[] {
  const repeat = findRepeat(targets.map(({ column }) => column))
  if (legacy && targets.length === 0) {
    throw invalid('Only CUSTOM indexes can be created without specifying a target column')
  }
  if (legacy && targets.length > 1) throw invalid('Only CUSTOM indexes support multiple columns')
  if (repeat !== undefined) throw invalid(`Duplicate column '${repeat}' in index target list`)
  return targets.map((target) => {
    const column = requireColumn(table, target.column)
    checkIndexable(table, column, legacy)
    checkTargetKind(column, targetOf(column, target))
    if (column.type.kind === 'udt' && isMultiCell(column.type)) {
      throw invalid(`Cannot create index on non-frozen UDT column ${column.name}`)
    }
    return column
  })
}

/** Whether SAI and SASI take a column of this name. */
export function isIndexableName(name: string): boolean {
  return isPlainName(name) && name.length <= LONGEST_INDEXED_COLUMN_NAME
}

function checkIndexable(table: TableDefinition, { name, type, kind }: ColumnDefinition, legacy: boolean): void {
  if (!legacy && !isPlainName(name)) throw invalid(`Column '${name}' contains non-alphanumeric-underscore characters`)
  if (!legacy && name.length > LONGEST_INDEXED_COLUMN_NAME) {
    throw invalid(
      `Column '${name}' is longer than the permissible name length of ${LONGEST_INDEXED_COLUMN_NAME} characters`,
    )
  }
  if (holdsDuration(type)) {
    const holders = DURATION_HOLDERS[type.kind]
    throw invalid(
      `Secondary indexes are not supported on ${holders ? `${holders} containing durations` : 'duration columns'}`,
    )
  }
  if (kind === 'partition' && columnsOf(table, 'partition').length === 1) {
    throw invalid(`Cannot create secondary index on the only partition key column ${name}`)
  }
}

function checkTargetKind({ name, type }: ColumnDefinition, kind: IndexTarget['kind']): void {
  const frozen = isCollection(type) && type.frozen
  if (frozen && kind !== 'full') {
    throw invalid(
      `Cannot create ${kind}() index on frozen column ${name}. ` +
        `Frozen collections are immutable and must be fully indexed by using the 'full(${quoteName(name)})' modifier`,
    )
  }
  if (!frozen && kind === 'full') throw invalid('full() indexes can only be created on frozen collections')
  if (!isCollection(type) && kind !== 'simple') {
    throw invalid(`Cannot create ${kind}() index on ${name}. Non-collection columns only support simple indexes`)
  }
  if ((kind === 'keys' || kind === 'entries') && type.kind !== 'map') {
    throw invalid(`Cannot create index on ${kind} of column ${name} with non-map type`)
  }
}

function defaultName(schema: Schema, table: TableDefinition, column: ColumnDefinition): string {
  const stem = `${table.name}_${column.name}_idx`.replaceAll(/\W/g, '')
  let name = stem
  for (let suffix = 1; findIndex(schema, table.keyspace, name); suffix++) name = `${stem}_${suffix}`
  return name
}
