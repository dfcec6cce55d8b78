import type { ExportRequest } from '../../src-engine/query/calls/export-api'
import { EXPORT_FORMATS, exportFormatOf, type ExportFormat } from '../../src-engine/types'
import type { FileRequest } from '../../src-main/workbench/api'

export interface ExportSource {
  /** One SELECT. */
  readonly cql: string
  readonly keyspace?: string
  /** The file name to suggest, without an extension. */
  readonly name: string
}

/** What the dialog's form holds. */
export interface ExportForm {
  format: ExportFormat
  guard: boolean
  byteOrderMark: boolean
  /** SQLite's. If it is blank, the name of the table that is read. */
  table: string
}

export const FORMAT_HINTS: Readonly<Record<ExportFormat, string>> = {
  csv: 'A header, then a line for each row. Null and empty text stay apart.',
  tsv: 'As CSV, with tabs between the fields.',
  json: 'One array, with an object for each row. Numbers keep all their digits.',
  jsonl: 'An object on each line, for tools that read a row at a time.',
  sqlite: 'One table. An existing database keeps its other tables, and one of the same name is replaced.',
}

export function isDelimited(format: ExportFormat): boolean {
  return format === 'csv' || format === 'tsv'
}

export function fileRequest({ name }: ExportSource, format: ExportFormat): FileRequest {
  const { label, extensions } = EXPORT_FORMATS[format]
  const stem = name.replace(/[\\/:*?"<>|\p{Cc}]/gu, '_')
  return { purpose: 'save', title: `Export as ${label}`, extensions, name: `${stem}.${extensions[0]}` }
}

/** Why the file would mislead whoever opens it, if it would. */
export function extensionFault(path: string, format: ExportFormat): string | undefined {
  const named = exportFormatOf(path)
  if (named === undefined || named === format) return undefined
  const [{ label }, other] = [EXPORT_FORMATS[format], EXPORT_FORMATS[named].label]
  return `${path} is named as a ${other} file, but the format is ${label}. Choose ${other}, or another name.`
}

export function exportRequest({ cql, keyspace }: ExportSource, form: ExportForm, path: string): ExportRequest {
  const { format, guard, byteOrderMark, table } = form
  return { cql, keyspace, path, format, guard, byteOrderMark, table: table.trim() || undefined }
}
