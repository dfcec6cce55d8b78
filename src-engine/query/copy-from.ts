import { homedir } from 'node:os'
import { basename, resolve } from 'node:path'
import type { CopyStatement } from '../cql'
import { invalid, unsupported } from '../errors'
import { isCounterTable, isKeyColumn, requireColumn } from '../schema'
import type { TableDefinition } from '../schema'
import { LOCK } from '../storage'
import type { Control, Store } from '../store'
import { csvOptions } from '../transfer'
import type { Scope } from './terms/scope'
import { namesOf } from './where/restriction'
import { checkTtl } from './write/using'

/** As cqlsh does, from the working directory, and with ~ for the home directory. */
export function copyPath(file: string): string {
  return resolve(file.replace(/^~(?=[/\\])/, homedir))
}

/** Loads a CSV file, all of it or none, and gives the summary. */
export async function copyFrom(
  statement: CopyStatement,
  table: TableDefinition,
  store: Store,
  scope: Scope,
  control: Control,
): Promise<string> {
  if (table.view) throw invalid('Cannot directly modify a materialized view')
  const { options, warnings } = csvOptions(Object.fromEntries(statement.options))
  const fields = statement.columns ?? table.columns.map(({ name }) => name)
  const columns = fields.filter((name) => !options.skipColumns.includes(name)).map((name) => requireColumn(table, name))
  if (new Set(columns).size < columns.length) throw invalid('The column names contains duplicates')
  const missing = table.columns.filter((column) => isKeyColumn(column) && !columns.includes(column))
  if (missing.length > 0) throw invalid(`COPY needs the whole primary key, and would not load ${namesOf(missing)}`)
  if (isCounterTable(table)) throw unsupported('COPY into a counter table is')
  const ttl = checkTtl(options.ttl ?? table.options.defaultTimeToLive, scope)

  const path = copyPath(statement.file)
  const kind = store.files.kindOf(path)
  if (kind !== 'file')
    throw invalid(`Cannot read ${path}: ${kind === 'absent' ? 'there is no such file' : 'it is not a regular file'}`)
  // Opening a lock file and closing it again would drop the lock.
  if (basename(path) === LOCK) throw invalid(`Cannot read ${path}: it is the lock of a data directory`)

  const loaded = await store.load(store.table(table), { path, fields, options, ttl }, control)
  for (const warning of [...warnings, ...(loaded.warnings ?? [])]) scope.warnings.add(warning)
  const records = loaded.records ?? 0
  return `${records.toLocaleString('en-US')} ${records === 1 ? 'row' : 'rows'} imported`
}
