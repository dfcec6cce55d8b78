import { printQualifiedName } from '../../cql'
import { listOf } from '../../plan'
import { columnsOf, isCounterTable, isKeyColumn } from '../../schema'
import type { ColumnDefinition, TableDefinition } from '../../schema'
import { looseName, plainName } from '../../transfer/import'
import type { ImportKey, ImportRequest } from '../calls/import-api'
import { isPadding, plainNote, ROW_NUMBER } from './mapping'
import type { ChosenField, Mapping } from './mapping'

/** From the strictest. A column that one has matched is not offered to the next. */
const NAME_FORMS: readonly ((name: string) => string)[] = [
  String,
  (name): string => name.toLowerCase(),
  (name): string => plainName(name) || name,
  looseName,
]

/** Fields go to the columns of their names, or without a header to the columns in the order of `SELECT *`. */
export function mapToExistingTable(
  table: TableDefinition,
  request: ImportRequest,
  fields: readonly ChosenField[],
  { records, named }: { readonly records: number; readonly named: boolean },
): Mapping {
  const name = printQualifiedName(table)
  const key = keyOf(table)
  const [first, second] = table.columns.filter(isKeyColumn)
  const numbered =
    !second && new RegExp(`^${ROW_NUMBER}(?:_\\d+)?$`).test(first.name) && ['int', 'bigint'].includes(first.type.kind)
  const inOrder = table.columns.slice(numbered && fields.length < table.columns.length ? 1 : 0)
  const columns = named
    ? matchByName(table.columns, fields, records)
    : fields.map(({ choice }, at) => (choice?.column === undefined ? inOrder.at(at)?.name : choice.column))
  const rowNumberColumn = numbered && !columns.includes(first.name) ? first.name : undefined
  const unfilled = table.columns.filter((column) => !columns.includes(column.name) && column.name !== rowNumberColumn)

  const problems: string[] = []
  const complain = (names: readonly string[], sentence: (list: string) => string): void => {
    if (names.length > 0) problems.push(sentence(listOf([...new Set(names)])))
  }
  const chosen = columns.filter((column) => typeof column === 'string')
  if (table.view) problems.push(`${name} is a materialized view. Import into its base table.`)
  const unmatched = fields.filter((_, at) => columns[at] === undefined).map((field) => field.name)
  complain(
    unmatched,
    (list) => `No column of ${name} matches ${list}. Choose a column for each such field, or leave it out.`,
  )
  complain(
    chosen.filter((column) => !table.columns.some((one) => one.name === column)),
    (list) => `${name} has no column named ${list}.`,
  )
  complain(
    chosen.filter((column, at) => chosen.indexOf(column) < at),
    (list) => `More than one field goes to ${list}.`,
  )
  // A file without records, such as [], need not name its fields.
  const lacking = fields.length === 0 ? [] : unfilled
  complain(
    lacking.filter(isKeyColumn).map((column) => column.name),
    (list) => `No field goes to ${list}, which the primary key needs.`,
  )
  if (request.key !== undefined && !(request.key === 'row-number' ? numbered : sameKey(request.key, key))) {
    problems.push(`${name} exists, and has another primary key: ${listOf([...key.partition, ...key.clustering])}.`)
  }
  const others = lacking.filter((column) => !isKeyColumn(column)).map((column) => column.name)
  const warnings = [
    ...(others.length > 0 ? [`No field goes to ${listOf(others)}.`] : []),
    ...(fields.some(({ choice }) => choice?.type) ? [`${name} exists, so its columns keep their types.`] : []),
    ...(isCounterTable(table) ? ["Counters are set to the file's values. Nothing is added to them."] : []),
  ].map(plainNote)
  return {
    columns: columns.map((column) => column ?? null),
    unmatched,
    key,
    rowNumberColumn,
    statements: [],
    definition: table,
    problems,
    warnings,
  }
}

function keyOf(table: TableDefinition): ImportKey {
  const namesOf = (kind: ColumnDefinition['kind']): string[] => columnsOf(table, kind).map(({ name }) => name)
  return { partition: namesOf('partition'), clustering: namesOf('clustering') }
}

function sameKey(given: ImportKey, key: ImportKey): boolean {
  const spell = ({ partition, clustering }: ImportKey): string =>
    JSON.stringify([...partition, ...clustering].map(looseName))
  return spell(given) === spell(key)
}

/** Undefined for a field that matches no column. */
function matchByName(
  columns: readonly ColumnDefinition[],
  fields: readonly ChosenField[],
  records: number,
): (string | null | undefined)[] {
  const matches = fields.map(({ choice }) => choice?.column)
  for (const form of NAME_FORMS) {
    const free = new Map(columns.filter(({ name }) => !matches.includes(name)).map(({ name }) => [form(name), name]))
    fields.forEach(({ name }, at) => {
      if (matches[at] !== undefined) return
      matches[at] = free.get(form(name))
      free.delete(form(name))
    })
  }
  return matches.map((match, at) => (match === undefined && isPadding(fields[at], records) ? null : match))
}
