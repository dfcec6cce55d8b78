import { printQualifiedName } from '../../src-engine/cql'
import { countOf, formatCount } from '../../src-engine/plan'
import type { ImportChoice, ImportOutcome, ImportPlan, RejectedRow } from '../../src-engine/query/calls/import-api'

/** What is kept of an import that ran, or that rejected rows. */
export interface ImportReport extends Omit<ImportOutcome, 'plan'> {
  readonly keyspace: string
  readonly table: string
  readonly tableExists: boolean
  /** The file's, malformed ones too. */
  readonly records: number
  /** What `RejectedRow.line` counts. */
  readonly unit: string
  readonly milliseconds: number
}

export function lineHeading({ lineUnit = 'line' }: ImportPlan): string {
  return { line: 'Line', row: 'Row', record: 'Record' }[lineUnit]
}

export function reportOf({ plan, ...outcome }: ImportOutcome, milliseconds: number): ImportReport {
  const { keyspace, table, tableExists } = plan
  const records = plan.records + plan.malformedRecords
  return { ...outcome, keyspace, table, tableExists, records, unit: lineHeading(plan), milliseconds }
}

export function headline({ imported, rows, rejectedCount, records, keyspace, table }: ImportReport): string {
  if (imported) return `Imported ${countOf(rows, 'row')} into ${printQualifiedName({ keyspace, name: table })}`
  return `Nothing was imported: ${countOf(rejectedCount, 'row')} of ${formatCount(records)} cannot be stored`
}

export function repeatsKey({ firstLine }: RejectedRow): boolean {
  return firstLine !== undefined
}

/** The ways to read the file again that the rejected rows suggest, each once. */
export function remedies(rejected: readonly RejectedRow[]): ImportChoice[] {
  const all = rejected.flatMap(({ choices }) => choices)
  return [...new Map(all.map((choice) => [JSON.stringify(choice.options), choice])).values()]
}
