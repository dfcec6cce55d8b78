import { parseStatement, parseTypeText, printQualifiedName, printType, quoteName } from '../../cql'
import type { QualifiedName, SchemaStatement } from '../../cql'
import { SibylError } from '../../errors'
import { listOf } from '../../plan'
import { changeSchema, findKeyspace, requireTable } from '../../schema'
import type { Schema, TableDefinition } from '../../schema'
import type { Store } from '../../store'
import { distinctName, keyCandidates, looseName, plainName } from '../../transfer/import'
import type { ImportKey, ImportRequest } from '../calls/import-api'
import { printColumnType } from '../system/print'
import { isPadding, ROW_NUMBER } from './mapping'
import type { ChosenField, Mapping } from './mapping'

interface NewColumn {
  readonly name: string
  readonly type: string
  readonly field: ChosenField
}

/** The schema after the statements of an import. Throws as they would. */
export function withNewTable(
  { settings }: Pick<Store, 'settings'>,
  before: Schema,
  name: QualifiedName,
  statements: readonly string[],
): { schema: Schema; table: TableDefinition } {
  const context = { ...settings, keyspace: undefined }
  const schema = statements.reduce(
    (sofar, cql) => changeSchema(sofar, parseStatement(cql).statement as SchemaStatement, context).schema,
    before,
  )
  return { schema, table: requireTable(schema, name, undefined) }
}

export function mapToNewTable(
  store: Store,
  request: ImportRequest,
  table: string,
  fields: readonly ChosenField[],
  records: number,
): Mapping {
  const { keyspace } = request
  const problems: string[] = []
  const names = columnNames(fields, records)
  const columns = fields.flatMap((field, at) => {
    const name = names[at]
    return name === null ? [] : { name, type: typeText(field, problems), field }
  })
  if (keyspace === '') problems.push('The keyspace needs a name.')
  if (table === '') problems.push('The table needs a name.')
  if (names.includes('')) problems.push('A column needs a name.')
  if (columns.length === 0) problems.push(fields.length === 0 ? 'The file has no fields.' : 'Every field is left out.')

  const given = request.key
  const own =
    given === undefined
      ? proposeKey(columns)
      : given === 'row-number'
        ? undefined
        : resolveKey(given, columns, problems)
  const rowNumberColumn = own ? undefined : distinctName(ROW_NUMBER, (name) => names.includes(name))
  const key = own ?? { partition: [rowNumberColumn ?? ROW_NUMBER], clustering: [] }
  const numbers = rowNumberColumn ? [{ name: rowNumberColumn, type: records < 2 ** 30 ? 'int' : 'bigint' }] : []
  const statements = [
    ...(findKeyspace(store.schema, keyspace) ? [] : [createKeyspace(keyspace)]),
    createTable({ keyspace, name: table }, [...numbers, ...columns], key),
  ]
  const mapping = { columns: names, key, rowNumberColumn, statements, problems, warnings: [] }
  if (problems.length > 0) return mapping
  try {
    return { ...mapping, definition: withNewTable(store, store.schema, { keyspace, name: table }, statements).table }
  } catch (error) {
    if (!(error instanceof SibylError)) throw error
    return { ...mapping, problems: [error.message.replace(/\.?$/, '.')] }
  }
}

/** A proposed name gives way to one that was chosen. */
function columnNames(fields: readonly ChosenField[], records: number): (string | null)[] {
  const taken = new Set(fields.map(({ choice }) => choice?.column))
  return fields.map((field, at) => {
    if (field.choice?.column !== undefined) return field.choice.column
    if (isPadding(field, records)) return null
    const name = distinctName(plainName(field.name) || `column_${at + 1}`, (candidate) => taken.has(candidate))
    taken.add(name)
    return name
  })
}

function typeText({ name, type, choice }: ChosenField, problems: string[]): string {
  try {
    if (choice?.type !== undefined) return printType(parseTypeText(choice.type))
  } catch (error) {
    if (!(error instanceof SibylError)) throw error
    problems.push(`'${choice?.type}' is not a CQL type, for the field ${name}.`)
  }
  return printColumnType(type)
}

/** The primary key of an SQLite table, or else a column that is unique. Another type than the proposed one may not be. */
function proposeKey(columns: readonly NewColumn[]): ImportKey | undefined {
  const declared = columns
    .filter(({ field }) => field.keyPlace)
    .sort((a, b) => Number(a.field.keyPlace) - Number(b.field.keyPlace))
  const isWhole =
    declared.length > 1 && declared.every(({ field }) => field.keyLength === declared.length && field.nulls === 0)
  if (isWhole) return { partition: [declared[0].name], clustering: declared.slice(1).map(({ name }) => name) }
  const unique = columns.filter(
    ({ type, field }) => field.unique && [printColumnType(field.type), 'text'].includes(type),
  )
  const [best] = keyCandidates(unique.map(({ name, field }) => ({ ...field, column: name })))
  return best && { partition: [best.column], clustering: [] }
}

/** A name may also be spelled as the file has it. */
function resolveKey(key: ImportKey, columns: readonly NewColumn[], problems: string[]): ImportKey {
  const resolve = (name: string): string => {
    const column =
      columns.find((one) => one.name === name) ??
      columns.find(({ field }) => field.name === name) ??
      columns.find((one) => looseName(one.name) === looseName(name))
    if (!column)
      problems.push(`The key names ${name}, which is not among the columns: ${listOf(columns.map((one) => one.name))}.`)
    return column?.name ?? name
  }
  if (key.partition.length === 0) problems.push('The primary key needs a partition column.')
  return { partition: key.partition.map(resolve), clustering: key.clustering.map(resolve) }
}

function createKeyspace(name: string): string {
  return `CREATE KEYSPACE ${quoteName(name)} WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}`
}

function createTable(table: QualifiedName, columns: readonly { name: string; type: string }[], key: ImportKey): string {
  const partition = key.partition.map(quoteName).join(', ')
  const parts = [key.partition.length > 1 ? `(${partition})` : partition, ...key.clustering.map(quoteName)]
  const lines = [...columns.map(({ name, type }) => `${quoteName(name)} ${type}`), `PRIMARY KEY (${parts.join(', ')})`]
  return `CREATE TABLE ${printQualifiedName(table)} (\n  ${lines.join(',\n  ')}\n)`
}
