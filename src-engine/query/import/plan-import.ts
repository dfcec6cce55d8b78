import { parse } from 'node:path'
import { countOf, listOf } from '../../plan'
import { findColumn, findTable } from '../../schema'
import type { TableDefinition } from '../../schema'
import type { Store } from '../../store'
import { isDateType, isNumberType, looseName, plainName } from '../../transfer/import'
import { isText, typeName } from '../../types'
import type { TypeSpec } from '../../types'
import type { FieldChoice, ImportField, ImportNote, ImportPlan, ImportRequest } from '../calls/import-api'
import { freeName } from '../explain/index-cql'
import { mapToExistingTable } from './existing-table'
import type { ChosenField } from './mapping'
import { mapToNewTable } from './new-table'
import type { ReadFile } from './read-file'

export interface PlannedImport {
  readonly plan: ImportPlan
  /** The table as it is or will be. Absent only where the plan has problems. */
  readonly definition?: TableDefinition
}

/** What a request would do with a file that has been read. It reads nothing more. */
export function planImport(store: Store, request: ImportRequest, file: ReadFile): PlannedImport {
  const { layout, survey } = file
  const { keyspace, table = proposeName(store, request.keyspace, file) } = request
  const { records } = survey
  const { fields, unknown } = withChoices(file, request.fields ?? [])
  const existing = findTable(store.schema, keyspace, table)
  const mapping = existing
    ? mapToExistingTable(existing, request, fields, { records, named: layout.options.header !== false })
    : mapToNewTable(store, request, table, fields, records)
  const { definition, key } = mapping

  const questions = [...file.questions]
  if (survey.fault && questions.length === 0) questions.push(survey.fault)
  // While the file cannot be read rightly, whatever else seems wrong may only follow from that.
  const readable = questions.length === 0
  const warnings = [
    ...file.warnings,
    ...survey.warnings,
    ...mapping.warnings,
    ...(survey.malformed ? [survey.malformed] : []),
  ]
  const planned = fields.map((field, at): ImportField => {
    const name = mapping.columns[at]
    const column = name === null || !definition ? undefined : findColumn(definition, name)
    const type = column?.type ?? (existing || field.choice?.type ? undefined : field.type)
    if (name !== null && type && readable) {
      const notes = notesOn(field, type, !existing && field.choice?.type === undefined)
      questions.push(...notes.questions)
      warnings.push(...notes.warnings)
    }
    const { nulls, unique } = field
    if (column?.kind === 'partition' && nulls > 0) warnings.push(nullKeyNote(field))
    const keyKind = key.partition.includes(name ?? '')
      ? 'partition'
      : key.clustering.includes(name ?? '')
        ? 'clustering'
        : 'regular'
    const shown = type ? typeName(type) : (field.choice?.type ?? typeName(field.type))
    return {
      field: field.name,
      column: name,
      type: shown,
      kind: column?.kind ?? keyKind,
      proposedType: typeName(field.type),
      nulls,
      unique,
    }
  })
  const strangers = survey.complete && unknown.length > 0 ? [`The file has no field named ${listOf(unknown)}.`] : []

  const plan: ImportPlan = {
    format: layout.options.format,
    options: layout.options,
    fileBytes: file.bytes,
    lineUnit: layout.unit,
    sourceTables: file.sourceTables,
    complete: survey.complete,
    records,
    malformedRecords: survey.malformedRecords,
    fields: planned,
    unmatched: mapping.unmatched ?? [],
    sample: survey.sample,
    keyspace,
    table,
    tableExists: existing !== undefined,
    key,
    rowNumberColumn: mapping.rowNumberColumn,
    statements: mapping.statements,
    questions,
    problems: readable ? [...strangers, ...mapping.problems] : [],
    warnings,
  }
  return { plan, definition }
}

function proposeName({ schema }: Store, keyspace: string, { layout }: ReadFile): string {
  const { format, sourceTable } = layout.options
  const source = format === 'sqlite' && sourceTable ? sourceTable : parse(layout.path).name
  const stem = plainName(source).normalize('NFD').replace(/\W/g, '')
  return freeName(schema, keyspace, /^[a-z]/.test(stem) ? stem : `imported${/\d/.test(stem) ? `_${stem}` : ''}`)
}

/** A choice may also name its field as the proposed column does. `unknown` has the names that fit no field. */
function withChoices(
  { survey }: ReadFile,
  choices: readonly FieldChoice[],
): { fields: ChosenField[]; unknown: string[] } {
  const fields: ChosenField[] = [...survey.fields]
  const unknown: string[] = []
  for (const choice of choices) {
    const exact = fields.findIndex(({ name }) => name === choice.field)
    const at = exact >= 0 ? exact : fields.findIndex(({ name }) => looseName(name) === looseName(choice.field))
    if (at < 0) {
      unknown.push(choice.field)
      continue
    }
    const earlier = fields[at].choice
    const { column = earlier?.column, type = earlier?.type } = choice
    fields[at] = { ...fields[at], choice: { field: choice.field, column, type } }
  }
  return { fields, unknown }
}

function notesOn(
  field: ChosenField,
  spec: TypeSpec,
  isProposed: boolean,
): { questions: readonly ImportNote[]; warnings: readonly ImportNote[] } {
  if (isNumberType({ spec })) return field.numbers
  if (isDateType({ spec })) return field.dates
  return { questions: [], warnings: isProposed && isText(spec) && field.whyText ? [field.whyText] : [] }
}

function nullKeyNote({ name, nulls }: ChosenField): ImportNote {
  return {
    message: `${name} is part of the key, but is null in ${countOf(nulls, 'record')}.`,
    field: name,
    choices: [],
  }
}
