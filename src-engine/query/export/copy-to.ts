import { printQualifiedName, quoteName } from '../../cql'
import type { CopyOutStatement, CopyStatement } from '../../cql'
import { invalid } from '../../errors'
import { countOf } from '../../plan'
import { columnsOf, requireColumn } from '../../schema'
import type { Control, Store } from '../../store'
import { copyToOptions, CqlshRecords, openWriter, TextWriter } from '../../transfer/export'
import type { CopyToOptions, ExportColumn, RowWriter } from '../../transfer/export'
import { typeOf } from '../../types'
import { copyPath } from '../copy-from'
import { runSelect } from '../select/run-select'
import type { SelectPlan } from '../select/select-plan'
import type { SelectRun } from '../select/select-run'
import type { Tabular } from '../tabular'
import type { Scope } from '../terms/scope'
import { checkOverwrite, prepareQuery } from './export-rows'
import { shapeOf, writeResult } from './write-result'

const OUT_COLUMNS: Tabular['columns'] = [{ name: '[csv]', type: typeOf({ kind: 'text' }) }]

/** Writes a table to a file, all of it or none, and gives the summary. */
export async function copyTo(
  statement: CopyStatement,
  store: Store,
  keyspace: string | undefined,
  scope: Scope,
  control: Control,
): Promise<string> {
  const { options, warnings } = copyToOptions(statement.options, statement.file)
  const { format, dialect, rowsPerFile } = options
  const plan = queryOf(statement, options, store, keyspace)
  const path = copyPath(statement.file)
  checkOverwrite(path, format ?? 'csv')
  const open = (typed: readonly ExportColumn[]): RowWriter =>
    format
      ? openWriter(path, typed, { format, table: statement.table.name })
      : new TextWriter(path, new CqlshRecords(typed, dialect), rowsPerFile)
  const written = await writeResult({ plan, store, scope }, path, open, control)
  for (const warning of [...warnings, ...written.warnings]) scope.warnings.add(warning)
  const files = Math.ceil(written.rows / (rowsPerFile ?? Infinity))
  return `${countOf(written.rows, 'row')} exported${files > 1 ? ` to ${countOf(files, 'file')}` : ''}`
}

/** A page of COPY TO STDOUT: a row for each record, without its line break. */
export async function copyOut(
  statement: CopyOutStatement,
  keyspace: string | undefined,
  run: Omit<SelectRun, 'plan'>,
): Promise<Tabular & { readonly pagingState?: string }> {
  const { options, warnings } = copyToOptions(statement.options, '')
  if (options.format) throw invalid('COPY TO STDOUT writes only CSV. SELECT JSON gives JSON')
  if (options.rowsPerFile) warnings.push('MAXOUTPUTSIZE has no effect on STDOUT.')
  const plan = queryOf(statement, options, run.store, keyspace)
  const records = new CqlshRecords(plan.layout.typedColumns, options.dialect)
  const { rows, pagingState } = await runSelect({ ...run, plan }, shapeOf(records.row.bind(records)))
  const lines = options.dialect.header && run.options.pagingState === undefined ? [records.start(), ...rows] : rows
  for (const warning of [...warnings, ...records.warnings]) run.scope.warnings.add(warning)
  return { columns: OUT_COLUMNS, rows: lines.map((line) => [Buffer.from(line.slice(0, -'\r\n'.length))]), pagingState }
}

function queryOf(
  statement: CopyStatement | CopyOutStatement,
  { beginToken, endToken }: CopyToOptions,
  store: Store,
  keyspace: string | undefined,
): SelectPlan {
  const from = printQualifiedName(statement.table)
  const table = prepareQuery(store, `SELECT * FROM ${from}`, keyspace).plan.table.definition
  const columns = statement.columns?.map((name) => requireColumn(table, name)) ?? table.columns
  const names = (list: typeof columns): string => list.map(({ name }) => quoteName(name)).join(', ')
  const token = `token(${names(columnsOf(table, 'partition'))})`
  const bounds = [
    ...(beginToken === undefined ? [] : [`${token} > ${beginToken}`]),
    ...(endToken === undefined ? [] : [`${token} <= ${endToken}`]),
  ]
  const where = bounds.length > 0 ? ` WHERE ${bounds.join(' AND ')}` : ''
  return prepareQuery(store, `SELECT ${names(columns)} FROM ${from}${where}`, keyspace).plan
}
