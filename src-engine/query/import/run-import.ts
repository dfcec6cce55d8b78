import { printQualifiedName, quoteName } from '../../cql'
import { formatCount } from '../../plan'
import { isCounterTable } from '../../schema'
import type { TableDefinition } from '../../schema'
import type { Control, ImportReport, ImportSource, Store } from '../../store'
import type { ImportOutcome, ImportPlan, ImportRequest } from '../calls/import-api'
import { plainNote } from './mapping'
import { withNewTable } from './new-table'
import { planImport } from './plan-import'
import type { ReadFile } from './read-file'

export interface ImportRun extends Control {
  /** The table's default, if absent. */
  readonly ttl?: number
  /** Gives the one value of a query. Without it, an existing table gets no row numbers. */
  readonly query?: (cql: string) => Promise<unknown>
}

/** `file` must have been read whole, unless it has questions. */
export async function runImport(
  store: Store,
  request: ImportRequest,
  file: ReadFile,
  run: ImportRun,
): Promise<ImportOutcome> {
  const { plan, definition } = planImport(store, request, file)
  const nothing = { plan, rows: 0, overwritten: 0, rejected: [], rejectedCount: 0, warnings: plan.warnings }
  if (!definition || plan.questions.length + plan.problems.length > 0) return { ...nothing, imported: false }
  if (plan.fields.length === 0 && !file.survey.malformed) return { ...nothing, imported: true }

  const { tableExists, rowNumberColumn } = plan
  const hadRows = tableExists && holdsData(store, definition)
  const last = hadRows && rowNumberColumn ? await run.query?.(greatest(rowNumberColumn, definition)) : undefined
  const firstNumber = Number(last ?? 0) + 1
  const source = {
    ...sourceOf(request, file, plan, definition, firstNumber),
    ttl: run.ttl ?? definition.options.defaultTimeToLive,
  }
  const control = { signal: run.signal, onProgress: run.onProgress }
  const loaded = tableExists
    ? await store.load(store.table(definition), source, control)
    : await store.loadNew((schema) => withNewTable(store, schema, definition, plan.statements), source, control)

  const { failed, warnings, ...counts } = loaded.report as ImportReport
  const merged = rowNumberColumn
    ? `The rows were added to those of the table, and numbered from ${formatCount(firstNumber)}.`
    : "The table had data already. A row with the same key as a record of the file now has that record's values."
  const notes = [...plan.warnings.filter((note) => note !== file.survey.malformed), ...warnings]
  if (hadRows && !failed) notes.push(plainNote(merged))
  return { imported: !failed, plan, rows: loaded.records ?? 0, ...counts, warnings: notes }
}

function sourceOf(
  request: ImportRequest,
  { layout, survey }: ReadFile,
  plan: ImportPlan,
  table: TableDefinition,
  firstNumber: number,
): ImportSource {
  const columns = plan.fields.flatMap(({ column }, field) =>
    column === null ? [] : { name: column, source: { field, spelling: survey.fields[field].spelling } },
  )
  const { rowNumberColumn: name } = plan
  return {
    path: layout.path,
    layout,
    fields: plan.fields.map(({ field }) => field),
    columns: name === undefined ? columns : [{ name, source: { firstNumber } }, ...columns],
    intoNewTable: !plan.tableExists && !isCounterTable(table),
    overwrite: request.overwrite ?? false,
    skipRejected: request.skipRejected ?? false,
  }
}

function holdsData(store: Store, definition: TableDefinition): boolean {
  const { sstables, memtables } = store.table(definition)
  return sstables.length > 0 || memtables.some((memtable) => memtable.rowCount > 0)
}

function greatest(column: string, table: TableDefinition): string {
  return `SELECT max(${quoteName(column)}) FROM ${printQualifiedName(table)}`
}
