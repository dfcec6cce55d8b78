import { printQualifiedName } from '../../src-engine/cql'
import { countOf, formatCount } from '../../src-engine/plan'
import { printable } from '../../src-engine/plan/show'
import type {
  ImportChoice,
  ImportNote,
  ImportOutcome,
  ImportPlan,
  RejectedRow,
} from '../../src-engine/query/calls/import-api'

const MOST_CHOICES = 8

function shellWord(text: string): string {
  if (text === '\t') return 'tab'
  return /^[\w./%,=-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`
}

/** The options of `sibyl import` that make the choice. */
function flagsOf({ options }: ImportChoice): string {
  const flags = Object.entries(options).map(([name, value]: [string, unknown]) => {
    const flag = name === 'nullText' ? 'null' : name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)
    return typeof value === 'boolean' ? `--${value ? '' : 'no-'}${flag}` : `--${flag} ${shellWord(String(value))}`
  })
  return flags.join(' ')
}

function choiceLines(choices: readonly ImportChoice[], more: readonly (readonly [string, string])[] = []): string[] {
  const pairs = [...choices.slice(0, MOST_CHOICES).map((choice) => [flagsOf(choice), choice.label]), ...more]
  const width = Math.max(...pairs.map(([flags]) => flags.length))
  return pairs.map(([flags, label]) => `  ${flags.padEnd(width)}  ${label}`)
}

export function scriptOf(statements: readonly string[]): string {
  return statements.map((statement) => `${statement.split('\n').map(printable).join('\n')};\n`).join('')
}

export function warningLines(notes: readonly ImportNote[]): string[] {
  return notes.flatMap(({ message, choices }) => [`Warning: ${message}`, ...choiceLines(choices)])
}

/** What keeps the plan from running, with the options that settle it. */
export function obstacleLines({ questions, problems, fields, tableExists, options }: ImportPlan): string[] {
  const asked = questions.flatMap(({ message, field, choices }) => {
    const asText =
      field === undefined || tableExists ? [] : [[`--type ${shellWord(`${field}=text`)}`, 'Keep it as text'] as const]
    return [`Error: ${message}`, ...choiceLines(choices, asText)]
  })
  const stray = tableExists && problems.length > 0 ? fields.find(({ column }) => column === null)?.field : undefined
  const remedies: [string, string][] =
    stray === undefined
      ? []
      : [
          [`--column ${shellWord(`${stray}=COLUMN`)}`, 'Choose its column'],
          [`--skip ${shellWord(stray)}`, 'Leave it out'],
        ]
  if (stray !== undefined && options.header) {
    remedies.push(['--no-header', 'The file has no header, and its fields are in the order of SELECT *'])
  }
  return [...asked, ...problems.map((problem) => `Error: ${problem}`), ...choiceLines([], remedies)]
}

/** A line for each listed row. A choice is shown after the first row that it would settle. */
export function rejectionLines({ rejected, rejectedCount, plan }: ImportOutcome): string[] {
  const shown = new Set<string>()
  const isNew = (choice: ImportChoice): boolean => !shown.has(flagsOf(choice)) && Boolean(shown.add(flagsOf(choice)))
  const lines = rejected.flatMap((row) => [describeRow(row, plan), ...choiceLines(row.choices.filter(isNew))])
  const unlisted = rejectedCount - rejected.length
  return unlisted > 0 ? [...lines, `… and ${formatCount(unlisted)} more.`] : lines
}

function describeRow({ line, column, value, cause }: RejectedRow, { lineUnit }: ImportPlan): string {
  const place = [`${lineUnit} ${line}`, column && `column ${column}`, value !== undefined && `value '${value}'`]
  return `Rejected ${place.filter(Boolean).join(', ')}: ${cause}`
}

export function summaryLines({ imported, rows, overwritten, rejected, rejectedCount, plan }: ImportOutcome): string[] {
  const table = printQualifiedName({ keyspace: plan.keyspace, name: plan.table })
  if (imported) {
    const asides = [
      overwritten > 0 && `${formatCount(overwritten)} overwritten by a later record`,
      rejectedCount > 0 && `${formatCount(rejectedCount)} rejected`,
    ]
    return [[`${countOf(rows, 'row')} imported into ${table}`, ...asides.filter(Boolean)].join('; ')]
  }
  if (rejectedCount === 0) return ['Nothing was imported.']
  const remedies: [string, string][] = []
  if (rejected.some(({ firstLine }) => firstLine !== undefined)) {
    if (!plan.tableExists)
      remedies.push(['--key COLUMNS', 'Choose a key that is unique'], ['--row-number', 'Number the records'])
    remedies.push(['--overwrite', 'Keep the last record of each key'])
  }
  if (rejected.some(({ firstLine }) => firstLine === undefined))
    remedies.push(['--skip-rejected', 'Import the other rows'])
  return [
    `Error: ${countOf(rejectedCount, 'row was', 'rows were')} rejected, so nothing was imported.`,
    ...choiceLines([], remedies),
  ]
}
