import type { FileFormat } from '../../types'
import { CsvRows } from './csv-rows'
import { JsonRows } from './json-rows'
import type { ExportColumn, RowWriter } from './row-writer'
import { SqliteWriter } from './sqlite-writer'
import { TextWriter } from './text-writer'

export interface FileStyle {
  readonly format: FileFormat
  /** CSV and TSV: whether text that looks like a formula gets a leading apostrophe. True by default. */
  readonly guard?: boolean
  /** CSV and TSV: whether the file starts with the mark by which Excel knows UTF-8. */
  readonly byteOrderMark?: boolean
  /** SQLite: the name of the table. */
  readonly table: string
}

/** A writer of a file from which an import gives back every value. `path` must be absolute. */
export function openWriter(path: string, columns: readonly ExportColumn[], style: FileStyle): RowWriter {
  const { format, guard, byteOrderMark = false, table } = style
  if (format === 'sqlite') return new SqliteWriter(path, table, columns)
  if (format === 'json' || format === 'jsonl') return new TextWriter(path, new JsonRows(columns, format === 'json'))
  return new TextWriter(path, new CsvRows(columns, { delimiter: format === 'tsv' ? '\t' : ',', guard }, byteOrderMark))
}
