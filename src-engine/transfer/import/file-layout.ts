import { invalid } from '../../errors'
import { listOf } from '../../plan'
import type { FileSystem, ReadableFile } from '../../storage'
import { excerpt, fileFormatOf, isDelimited, type FileFormat } from '../../types'
import { markedEncoding } from '../byte-order-mark'
import type { ImportNote, ImportOptions, LineUnit } from '../import-options'
import { checkOptions } from './check-options'
import { delimitedLayout } from './delimited-layout'
import { DelimitedRecords } from './delimited-records'
import { JsonRecords, rowMembers } from './json-records'
import type { RecordSource } from './records'
import { SqliteRecords, sqliteTables } from './sqlite-records'

const HEAD_BYTES = 2 ** 16
/** By their first bytes. */
const OTHER_FILES: readonly (readonly [string, string])[] = [
  ['PK\x03\x04', 'a workbook or a zip archive. Save the sheet as CSV, or unpack the archive'],
  ['\xd0\xcf\x11\xe0', 'an Excel workbook. Save the sheet as CSV'],
  ['\x1f\x8b', 'compressed with gzip. Unpack it first'],
  ['PAR1\x15', 'a Parquet file. Convert it to CSV or JSON Lines'],
]

/** All that it takes to read a file's records, as plain data. */
export interface FileLayout {
  readonly path: string
  readonly options: ImportOptions & { readonly format: FileFormat }
  readonly unit: LineUnit
  /** Whether `""` is no value in a column that is not text, rather than its type's zero-length value. */
  readonly quotesAllText: boolean
}

export interface DetectedLayout {
  readonly layout: FileLayout
  readonly bytes: number
  readonly sourceTables: readonly string[]
  readonly questions: readonly ImportNote[]
  readonly warnings: readonly ImportNote[]
}

/** Reads only the file's start. `table` and `columns` are those that it is meant for, where they are known. */
export function detectLayout(
  files: FileSystem,
  path: string,
  request: ImportOptions,
  target: { readonly table?: string; readonly columns: readonly string[] },
): DetectedLayout {
  const given = checkOptions(request)
  const file = files.openToRead(path)
  try {
    const head = file.read(0, HEAD_BYTES)
    const magic = head.toString('latin1', 0, 16)
    const other = OTHER_FILES.find(([start]) => magic.startsWith(start))
    if (other) throw invalid(`Cannot import ${path}: it is ${other[1]}`)
    const encoding = given.encoding ?? markedEncoding(head) ?? 'utf-8'
    const start = new TextDecoder(encoding).decode(head)
    const format = given.format ?? (magic === 'SQLite format 3\0' ? 'sqlite' : formatOfText(path, start))
    if (format === 'sqlite') return { ...sqliteLayout(path, { ...given, format }, target.table), bytes: file.size }

    const options = { ...given, format, encoding }
    const found =
      format === 'json' || format === 'jsonl'
        ? jsonLayout(file, path, options, start, target.table)
        : csvLayout(file, path, options, target.columns)
    const unmarked = given.encoding === undefined && /^[^\r\n]*\0/.test(start)
    return { ...found, bytes: file.size, ...(unmarked && { questions: [NUL_BYTES], warnings: [] }) }
  } finally {
    file.close()
  }
}

/** The records, with the options on nulls applied. */
export function openRecords(files: FileSystem, { path, options, unit }: FileLayout): RecordSource {
  const { format, sourceTable = '', nullText, emptyIsNull } = options
  const source: RecordSource =
    format === 'sqlite'
      ? new SqliteRecords(path, sourceTable)
      : isDelimited(format)
        ? new DelimitedRecords(files.openToRead(path), options)
        : new JsonRecords(files.openToRead(path), options, unit === 'record')
  if (nullText === undefined && !emptyIsNull) return source
  const next = source.next.bind(source)
  source.next = (): ReturnType<typeof next> => {
    const record = next()
    record?.values.forEach((value, at, values) => {
      if (value === '' ? emptyIsNull || nullText === '' : value?.trim() === nullText) values[at] = null
    })
    return record
  }
  return source
}

const NUL_BYTES: ImportNote = {
  message: 'Line 1 has NUL bytes, so the file is not UTF-8 text. It needs the name of its encoding.',
  choices: [
    { label: 'UTF-16, as Windows writes it', options: { encoding: 'utf-16le' } },
    { label: 'UTF-16, big-endian', options: { encoding: 'utf-16be' } },
  ],
}

type Found = Omit<DetectedLayout, 'bytes'>

function formatOfText(path: string, start: string): FileFormat {
  const named = fileFormatOf(path)
  if (named === 'jsonl' && /^\s*\[\s*\{/.test(start)) return 'json'
  return named ?? (/^\s*(?:\[\s*)?\{\s*"/.test(start) ? 'json' : 'csv')
}

function csvLayout(file: ReadableFile, path: string, given: FileLayout['options'], columns: readonly string[]): Found {
  const { options, quotesAllText, questions, warnings } = delimitedLayout(file, given, columns)
  const layout: FileLayout = { path, options: { ...options, format: given.format }, unit: 'line', quotesAllText }
  return { layout, sourceTables: [], questions, warnings }
}

function jsonLayout(
  file: ReadableFile,
  path: string,
  given: FileLayout['options'],
  start: string,
  table: string | undefined,
): Found {
  const sourceTables = given.format === 'json' ? rowMembers(file, given.encoding) : []
  const named = given.sourceTable ?? sourceTables.find((name) => name.toLowerCase() === table?.toLowerCase())
  const sourceTable = named ?? sourceTables.at(0)
  const unit = given.format === 'json' && !/[\r\n]/.test(start.trim()) ? 'record' : 'line'
  const options = sourceTable === undefined ? given : { ...given, sourceTable }
  const found: Found = {
    layout: { path, options, unit, quotesAllText: false },
    sourceTables,
    questions: [],
    warnings: [],
  }
  if (given.sourceTable !== undefined || sourceTable === undefined) return found
  if (named === undefined && sourceTables.length > 1) {
    const message = `The file has rows in several members: ${excerpt(listOf(sourceTables))}.`
    return { ...found, questions: [{ message, choices: tableChoices(sourceTables) }] }
  }
  const message = `The rows are those of the member '${excerpt(sourceTable)}'. The rest of the file is not imported.`
  return {
    ...found,
    warnings: [{ message, choices: tableChoices(sourceTables.filter((name) => name !== sourceTable)) }],
  }
}

function sqliteLayout(path: string, given: FileLayout['options'], table: string | undefined): Found {
  const sourceTables = sqliteTables(path)
  if (sourceTables.length === 0) throw invalid(`Cannot import ${path}: it has no tables`)
  const wanted = given.sourceTable ?? table
  const named = sourceTables.find((name) => name.toLowerCase() === wanted?.toLowerCase())
  const all = excerpt(listOf(sourceTables))
  if (given.sourceTable !== undefined && named === undefined) {
    throw invalid(`${path} has no table '${excerpt(given.sourceTable)}'. It has ${all}`)
  }
  const open = named === undefined && sourceTables.length > 1
  const options = { ...given, sourceTable: named ?? sourceTables[0] }
  return {
    layout: { path, options, unit: 'row', quotesAllText: false },
    sourceTables,
    questions: open ? [{ message: `The file has several tables: ${all}.`, choices: tableChoices(sourceTables) }] : [],
    warnings: [],
  }
}

function tableChoices(names: readonly string[]): ImportNote['choices'] {
  return names.map((sourceTable) => ({ label: `Import ${sourceTable}`, options: { sourceTable } }))
}
