import { quoteString } from '../../cql'
import { invalid } from '../../errors'
import { countOf, listOf } from '../../plan'
import type { TableDefinition } from '../../schema'
import { describeReplaced } from '../../store'
import type { Store } from '../../store'
import type { CsvOptions } from '../../transfer'
import { FILE_FORMATS, type FileFormat } from '../../types'
import type { ImportChoice, ImportNote, ImportOutcome, ImportRequest } from '../calls/import-api'
import { planImport } from './plan-import'
import { readFile } from './read-file'
import { runImport } from './run-import'
import type { ImportRun } from './run-import'

/** COPY's names for the options of an import. */
const OPTION_NAMES: Readonly<Record<string, string>> = {
  encoding: 'ENCODING',
  nullText: 'NULL',
  sourceTable: 'SOURCETABLE',
}
const CSV_ONLY = [
  'header',
  'delimiter',
  'quote',
  'escape',
  'skiprows',
  'maxrows',
  'decimalsep',
  'thousandssep',
  'boolstyle',
]

export interface NamedCopy {
  readonly path: string
  readonly format: FileFormat
  readonly table: TableDefinition
  /** The column list. With one, other fields are left out. */
  readonly columns: readonly string[] | undefined
  /** By lower-case name. */
  readonly given: Readonly<Record<string, string>>
  /** What `given` comes to. */
  readonly options: CsvOptions
}

/** COPY FROM for JSON, JSON Lines and SQLite, whose fields go to the columns of their names. */
export async function copyByName(
  store: Store,
  copy: NamedCopy,
  run: ImportRun,
): Promise<{ records: number; warnings: string[] }> {
  const { path, format, table, columns, given } = copy
  const misplaced = CSV_ONLY.find((name) => name in given)
  if (misplaced) {
    const { label } = FILE_FORMATS[format]
    throw invalid(`The COPY option ${misplaced.toUpperCase()} is for CSV, not ${label}. For CSV, use FORMAT = 'csv'`)
  }
  const { encoding, dateTimeFormat, skipColumns } = copy.options
  const options = { format, encoding, nullText: given.null, dateFormat: dateTimeFormat, sourceTable: given.sourcetable }
  const whole: ImportRequest = { path, options, keyspace: table.keyspace, table: table.name, overwrite: true }
  const file = await readFile(store, whole, run)

  const fields = planImport(store, whole, file).plan.fields.flatMap(({ field, column }) => {
    const isSkipped = skipColumns.includes(field) || skipColumns.includes(column ?? field)
    const isUnlisted = columns !== undefined && (column === null || !columns.includes(column))
    return isSkipped || isUnlisted ? { field, column: null } : []
  })
  const request = { ...whole, fields }
  const { plan } = planImport(store, request, file)
  const filled = plan.fields.map(({ column }) => column)
  const wanted = new Set([...(columns ?? []), ...plan.key.partition].filter((name) => !skipColumns.includes(name)))
  const unfilled = plan.records === 0 ? [] : [...wanted].filter((name) => !filled.includes(name))
  if (plan.questions.length > 0) throw invalid(`${path}: ${sentences(plan.questions[0])}`)
  if (unfilled.length > 0) throw invalid(`${path} has no field for ${listOf(unfilled)}`)
  if (plan.problems.length > 0)
    throw invalid(`${path}: ${plan.problems.join(' ')} SKIPCOLS or a column list leaves fields out.`)

  const outcome = await runImport(store, request, file, run)
  if (!outcome.imported) throw invalid(describeRejection(path, outcome))
  const { rows, overwritten } = outcome
  const warnings = outcome.warnings.map(sentences)
  if (overwritten > 0) warnings.push(describeReplaced(overwritten))
  return { records: rows + overwritten, warnings }
}

function describeRejection(path: string, { rejected: [first], rejectedCount, plan }: ImportOutcome): string {
  const { line, column, value, cause, choices } = first
  const place = [
    path,
    `${plan.lineUnit} ${line}`,
    column && `column ${column}`,
    value !== undefined && `value '${value}'`,
  ]
  const others = rejectedCount > 1 ? ` In all, ${countOf(rejectedCount, 'record')} were rejected.` : ''
  return `${place.filter(Boolean).join(', ')}: ${sentences({ message: cause, choices })}${others}`
}

function sentences({ message, choices }: ImportNote): string {
  const [first] = choices
  return first ? `${message} ${remedy(first)}` : message
}

function remedy({ options }: ImportChoice): string {
  if (options.emptyIsNull) return "If it means no value, add NULL = ''."
  const [[name, value]] = Object.entries(options)
  if (name in OPTION_NAMES) return `An option such as ${OPTION_NAMES[name]} = ${quoteString(String(value))} settles it.`
  return "DATETIMEFORMAT settles it, as in DATETIMEFORMAT = '%d/%m/%Y'."
}
