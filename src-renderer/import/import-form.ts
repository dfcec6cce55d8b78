import { printQualifiedName, quoteName } from '../../src-engine/cql'
import { listOf } from '../../src-engine/plan'
import type { FieldChoice, ImportOptions, ImportPlan, ImportRequest } from '../../src-engine/query/calls/import-api'
import { findKeyspace, findTable, isIndexableName, type Schema } from '../../src-engine/schema'

export type KeyRole = 'partition' | 'clustering' | 'regular'

/** Names of the file's fields, so that renaming a column keeps it in the key. */
export type KeyFields = Readonly<Record<'partition' | 'clustering', readonly string[]>>

export interface Destination {
  readonly keyspace: string
  readonly newKeyspace: boolean
  /** Absent while a new table has the name that is proposed. */
  readonly table?: string
  readonly newTable: boolean
}

/** What the user has chosen. All that is absent is left to the engine's proposal. */
export interface ImportForm {
  readonly path?: string
  readonly destination: Destination
  readonly options: ImportOptions
  readonly fields: readonly FieldChoice[]
  readonly key?: KeyFields | 'row-number'
  readonly overwrite: boolean
  readonly skipRejected: boolean
}

/** Where a file goes unless the user says otherwise: to a new table in the first keyspace, or in a new one. */
export function firstDestination(schema: Schema, keyspace?: string, table?: string): Destination {
  const existing = keyspace === undefined ? schema.keyspaces.at(0) : findKeyspace(schema, keyspace)
  const name = existing?.name ?? keyspace ?? 'data'
  const newTable = table === undefined || !findTable(schema, name, table)
  return { keyspace: name, newKeyspace: !existing, table, newTable }
}

export function newForm(destination: Destination, path?: string): ImportForm {
  return { path, destination, options: {}, fields: [], overwrite: false, skipRejected: false }
}

export function requestOf(form: ImportForm): ImportRequest | undefined {
  const { path, destination, options, fields, key, overwrite, skipRejected } = form
  if (path === undefined) return undefined
  const columns = (names: readonly string[]): string[] => names.map((name) => choiceFor(form, name)?.column ?? name)
  return {
    path,
    options,
    keyspace: destination.keyspace,
    table: destination.table,
    fields,
    key: typeof key === 'object' ? { partition: columns(key.partition), clustering: columns(key.clustering) } : key,
    overwrite,
    skipRejected,
  }
}

export function choiceFor({ fields }: ImportForm, field: string): FieldChoice | undefined {
  return fields.find((choice) => choice.field === field)
}

/** The choices for fields outlast a new table's change of name or keyspace, and no other change of table. */
export function withDestination(form: ImportForm, destination: Destination): ImportForm {
  if (form.destination.newTable && destination.newTable) return { ...form, destination }
  return { ...form, destination, fields: [], key: undefined }
}

/** An option that is set to undefined is detected again. */
export function withOptions(form: ImportForm, options: ImportOptions): ImportForm {
  return { ...form, options: { ...form.options, ...options } }
}

export function withField(form: ImportForm, change: FieldChoice): ImportForm {
  const others = form.fields.filter(({ field }) => field !== change.field)
  const changed = { ...form, fields: [...others, { ...choiceFor(form, change.field), ...change }] }
  return change.column === null ? keepInKey(changed, (field) => field !== change.field) : changed
}

export function withoutUnmatched(form: ImportForm, { unmatched }: ImportPlan): ImportForm {
  return unmatched.reduce((rest, field) => withField(rest, { field, column: null }), form)
}

/** A field joins the end of its part. The first that is chosen for the partition takes the place of the proposed key. */
export function withRole(form: ImportForm, plan: ImportPlan, field: string, role: KeyRole): ImportForm {
  const replaces = form.key === undefined && role === 'partition'
  const old = replaces ? { partition: [], clustering: [] } : keyFieldsOf(form, plan)
  const part = (name: keyof KeyFields): string[] => [
    ...old[name].filter((other) => other !== field),
    ...(role === name ? [field] : []),
  ]
  const key = { partition: part('partition'), clustering: part('clustering') }
  const members = [...key.partition, ...key.clustering]
  if (members.length === 0) return { ...form, key: 'row-number' }
  return plan.fields
    .filter((planned) => members.includes(planned.field) && choiceFor(form, planned.field)?.column === undefined)
    .reduce((named, planned) => withField(named, { field: planned.field, column: planned.column }), {
      ...form,
      key,
    } as ImportForm)
}

export function keyFieldsOf({ key }: ImportForm, plan: ImportPlan): KeyFields {
  if (typeof key === 'object') return key
  const fields = (columns: readonly string[]): string[] =>
    key === 'row-number'
      ? []
      : columns.flatMap((name) => plan.fields.find(({ column }) => column === name)?.field ?? [])
  return { partition: fields(plan.key.partition), clustering: fields(plan.key.clustering) }
}

/** Drops the choices for fields that the file no longer has, as after a change of delimiter. A JSON field can come late. */
export function fitted(form: ImportForm, plan: ImportPlan): ImportForm {
  const present = (name: string): boolean => plan.fields.some(({ field }) => field === name)
  if (!plan.complete || form.fields.every(({ field }) => present(field))) return form
  return keepInKey({ ...form, fields: form.fields.filter(({ field }) => present(field)) }, present)
}

function keepInKey(form: ImportForm, keeps: (field: string) => boolean): ImportForm {
  if (typeof form.key !== 'object') return form
  const key = { partition: form.key.partition.filter(keeps), clustering: form.key.clustering.filter(keeps) }
  return { ...form, key: key.partition.length + key.clustering.length === 0 ? undefined : key }
}

/** Says plainly that a name is missing. Also, the engine fills a table that exists and makes one that does not, whichever the user meant. */
export function destinationProblem({ keyspace, table, newTable }: Destination, plan: ImportPlan): string | undefined {
  if (keyspace === '' || table === '') return `Name the new ${keyspace === '' ? 'keyspace' : 'table'}.`
  if (newTable !== plan.tableExists) return undefined
  const name = printQualifiedName({ keyspace: plan.keyspace, name: plan.table })
  return newTable
    ? `The table ${name} exists. Give the new one another name, or choose that table to add rows to it.`
    : `The table ${name} no longer exists. Choose another, or a new one.`
}

/** On the new columns that the index wizard could not search. Outside the key, a column cannot be renamed later. */
export function nameCaution({ fields, tableExists }: ImportPlan): string | undefined {
  const names = fields.flatMap(({ column }) => (column && !isIndexableName(column) ? quoteName(column) : []))
  if (tableExists || names.length === 0) return undefined
  const listed = listOf(names.length > 3 ? [...names.slice(0, 2), `${names.length - 2} more`] : names)
  return `SAI and SASI cannot index ${listed}. To search a column, name it with up to 48 ASCII letters, digits and underscores.`
}

export function keyText({ key: { partition, clustering } }: ImportPlan): string {
  const first = partition.map(quoteName).join(', ')
  return `(${[partition.length === 1 ? first : `(${first})`, ...clustering.map(quoteName)].join(', ')})`
}
