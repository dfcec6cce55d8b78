import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { invalid } from '../../errors'
import type { Control, Store } from '../../store'
import { openWriter } from '../../transfer/export'
import { FILE_FORMATS, fileFormatOf } from '../../types'
import type { FileFormat } from '../../types'
import type { ExportOutcome, ExportRequest } from '../calls/export-api'
import { prepare, valuesByMarker } from '../prepare'
import type { Prepared } from '../prepare'
import { SelectPlan } from '../select/select-plan'
import { newScope } from '../terms/scope'
import { writeResult } from './write-result'

/** Refuses any other statement before it runs. */
export function prepareQuery(store: Store, cql: string, keyspace: string | undefined): Prepared & { plan: SelectPlan } {
  const prepared = prepare(store, cql, keyspace)
  const { plan } = prepared
  if (!(plan instanceof SelectPlan)) throw invalid('Only the rows of a SELECT can be exported')
  return { ...prepared, plan }
}

/** Text written over a database would take all its tables. */
export function checkOverwrite(path: string, format: FileFormat): void {
  if (format === 'sqlite' || fileFormatOf(path) !== 'sqlite' || !existsSync(path)) return
  const { label } = FILE_FORMATS[format]
  throw invalid(`Cannot write ${path}: it is named as an SQLite database, and ${label} would replace all its tables`)
}

export async function exportRows(store: Store, request: ExportRequest, control: Control): Promise<ExportOutcome> {
  const { cql, keyspace, format, guard, byteOrderMark } = request
  const prepared = prepareQuery(store, cql, keyspace)
  const { plan } = prepared
  const scope = newScope(store.writeClock, valuesByMarker(prepared, []))
  const path = resolve(request.path)
  checkOverwrite(path, format)
  const style = { format, guard, byteOrderMark, table: request.table ?? plan.table.definition.name }
  const written = await writeResult(
    { plan, store, scope },
    path,
    (columns) => openWriter(path, columns, style),
    control,
  )
  return { ...written, path, warnings: [...written.warnings, ...scope.warnings] }
}
