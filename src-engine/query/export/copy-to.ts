import { printQualifiedName, quoteName } from '../../cql'
import type { CopyStatement } from '../../cql'
import { countOf } from '../../plan'
import { columnsOf, requireColumn } from '../../schema'
import type { Control, Store } from '../../store'
import { copyToOptions, CqlshRecords, openWriter, TextWriter } from '../../transfer/export'
import type { ExportColumn, RowWriter } from '../../transfer/export'
import { copyPath } from '../copy-from'
import type { Scope } from '../terms/scope'
import { checkOverwrite, prepareQuery } from './export-rows'
import { writeResult } from './write-result'

/** Writes a table to a file, all of it or none, and gives the summary. */
export async function copyTo(
  statement: CopyStatement,
  store: Store,
  keyspace: string | undefined,
  scope: Scope,
  control: Control,
): Promise<string> {
  const { options, warnings } = copyToOptions(statement.options, statement.file)
  const { format, dialect, beginToken, endToken, rowsPerFile } = options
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
  const { plan } = prepareQuery(store, `SELECT ${names(columns)} FROM ${from}${where}`, keyspace)

  const path = copyPath(statement.file)
  checkOverwrite(path, format ?? 'csv')
  const open = (typed: readonly ExportColumn[]): RowWriter =>
    format
      ? openWriter(path, typed, { format, table: table.name })
      : new TextWriter(path, new CqlshRecords(typed, dialect), rowsPerFile)
  const written = await writeResult({ plan, store, scope }, path, open, control)
  for (const warning of [...warnings, ...written.warnings]) scope.warnings.add(warning)
  const files = Math.ceil(written.rows / (rowsPerFile ?? Infinity))
  return `${countOf(written.rows, 'row')} exported${files > 1 ? ` to ${countOf(files, 'file')}` : ''}`
}
