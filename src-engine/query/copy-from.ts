import { homedir } from 'node:os'
import { resolve } from 'node:path'
import type { CopyStatement } from '../cql'
import { invalid, portabilityNote, unsupported } from '../errors'
import { countOf } from '../plan'
import { isCounterTable, isKeyColumn, requireColumn } from '../schema'
import type { TableDefinition } from '../schema'
import type { Control, Store } from '../store'
import { csvOptions, toFormat } from '../transfer'
import { FILE_FORMATS, fileFormatOf, isDelimited } from '../types'
import type { FileFormat } from '../types'
import { checkReadable, copyByName } from './import'
import type { Scope } from './terms/scope'
import { namesOf } from './where/restriction'
import { checkTtl } from './write/using'

/** As cqlsh does, from the working directory, and with ~ for the home directory. */
export function copyPath(file: string): string {
  return resolve(file.replace(/^~(?=[/\\])/, homedir))
}

/** Loads a file, all of it or none, and gives the summary. */
export async function copyFrom(
  statement: CopyStatement,
  table: TableDefinition,
  store: Store,
  scope: Scope,
  control: Control,
): Promise<string> {
  if (table.view) throw invalid('Cannot directly modify a materialized view')
  const path = copyPath(statement.file)
  const given = Object.fromEntries(statement.options)
  const { format, notes } = formatOf(given, path)
  const { options, warnings } = csvOptions(format === 'tsv' ? { delimiter: '\t', ...given } : given)
  if (given.sourcetable !== undefined && format !== 'json' && format !== 'sqlite') {
    throw invalid('The COPY option SOURCETABLE is for SQLite and JSON files')
  }
  const fields = statement.columns ?? table.columns.map(({ name }) => name)
  const columns = fields.filter((name) => !options.skipColumns.includes(name)).map((name) => requireColumn(table, name))
  if (new Set(columns).size < columns.length) throw invalid('The column names contains duplicates')
  const missing = table.columns.filter((column) => isKeyColumn(column) && !columns.includes(column))
  if (missing.length > 0) throw invalid(`COPY needs the whole primary key, and would not load ${namesOf(missing)}`)
  if (isCounterTable(table)) throw unsupported('COPY into a counter table is')
  const ttl = checkTtl(options.ttl ?? table.options.defaultTimeToLive, scope)

  checkReadable(store.files, path)
  const loaded = isDelimited(format)
    ? await store.load(store.table(table), { path, fields, options, ttl }, control)
    : await copyByName(store, { path, format, table, columns: statement.columns, given, options }, { ...control, ttl })
  for (const warning of [...notes, ...warnings, ...(loaded.warnings ?? [])]) scope.warnings.add(warning)
  return `${countOf(loaded.records ?? 0, 'row')} imported`
}

/** By the FORMAT option, or else the file's extension. */
function formatOf(given: Readonly<Record<string, string>>, path: string): { format: FileFormat; notes: string[] } {
  if (given.format !== undefined) {
    return {
      format: toFormat(given.format, 'format'),
      notes: [portabilityNote('cqlsh has no FORMAT option, and reads only CSV.')],
    }
  }
  const format = fileFormatOf(path) ?? 'csv'
  if (format === 'csv' || (format === 'tsv' && given.delimiter !== undefined)) return { format, notes: [] }
  const note = `The file's extension chose ${FILE_FORMATS[format].label}. cqlsh reads CSV, as FORMAT = 'csv' does.`
  return { format, notes: [portabilityNote(note)] }
}
