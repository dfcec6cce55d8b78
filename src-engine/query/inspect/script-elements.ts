import { printQualifiedName, quoteName, quoteTypeName } from '../../cql'
import { columnsOf, holdsDuration, holdsUserType, viewsOf } from '../../schema'
import type { ColumnDefinition, KeyspaceDefinition, Schema, TableDefinition } from '../../schema'
import { isMultiCell } from '../../types'
import type { UserTypeSpec } from '../../types'
import {
  byName,
  indexElement,
  inOrderOfUse,
  keyspaceElement,
  printColumn,
  printColumnType,
  printTable,
  printView,
  typeElement,
} from '../system/print'
import type { SchemaElement } from '../system/print'
import type { SchemaScriptOptions } from './model'

// ALTER can lead to a schema that CREATE refuses, and whose description therefore does not run. These take the same way.

/** A statement, and the columns that it declares. */
interface Step {
  readonly element: SchemaElement
  readonly columns: readonly ColumnDefinition[]
}

/** The statements that add a type's late fields. */
interface Growth {
  readonly name: string
  readonly elements: readonly SchemaElement[]
}

/**
 * The statements that make a keyspace, each after all that it needs. With `lateFields`, the fields that could make a use
 * of their type invalid are added after those uses.
 */
export function scriptElements(
  schema: Schema,
  keyspace: KeyspaceDefinition,
  options: SchemaScriptOptions,
  lateFields: boolean,
): SchemaElement[] {
  const types = inOrderOfUse(keyspace.types).map((type) => ({
    type,
    early: lateFields ? earlyFields(keyspace, type) : type.fields.length,
  }))
  const tables = byName(keyspace.tables.filter(({ view }) => !view))
  // A late field can itself be a use of another type, so a type grows before those that it holds.
  const growths = types
    .map(({ type, early }) => ({ name: type.name, elements: fieldAdditions(type, early) }))
    .filter(({ elements }) => elements.length > 0)
    .reverse()
  return [
    keyspaceElement(keyspace),
    ...types.map(({ type, early }) => typeElement({ ...type, fields: type.fields.slice(0, early) })),
    ...interleave(
      tables.map((table) => withDependents(schema, table, options)),
      growths,
    ),
  ]
}

/** A type in a partition key cannot grow, so such a key waits for it. Every other growth comes last. */
function interleave(queues: readonly (readonly Step[])[], growths: readonly Growth[]): SchemaElement[] {
  const waits = ({ columns }: Step): boolean => growths.some(({ name }) => isInPartitionKey(columns, name))
  const ends = queues.map((steps) => (steps.some(waits) ? steps.findIndex(waits) : steps.length))
  const ready = queues.flatMap((steps, place) => steps.slice(0, ends[place]).map(({ element }) => element))
  const waiting = queues.map((steps, place) => steps.slice(ends[place]))
  const columns = waiting.flat().flatMap((step) => step.columns)
  const awaited = growths.filter(({ name }) => isInPartitionKey(columns, name))
  if (awaited.length === 0) return [...ready, ...growths.flatMap(({ elements }) => elements)]
  const next = awaited.find(({ name }) => !isUsedUnfrozen(columns, name)) ?? awaited[0]
  const others = growths.filter((growth) => growth !== next)
  return [...ready, ...next.elements, ...interleave(waiting, others)]
}

function isInPartitionKey(columns: readonly ColumnDefinition[], name: string): boolean {
  return columns.some(({ kind, type }) => kind === 'partition' && holdsUserType(type, name))
}

function isUsedUnfrozen(columns: readonly ColumnDefinition[], name: string): boolean {
  return columns.some(({ type }) => type.kind === 'udt' && type.name === name && !type.frozen)
}

/** How many fields come before the first added one that a key, an index or a column that is not frozen would refuse. */
function earlyFields({ tables }: KeyspaceDefinition, { name, fields }: UserTypeSpec): number {
  const columns = tables.flatMap((table) => table.columns)
  const mayBeRefused = !isInPartitionKey(columns, name) || isUsedUnfrozen(columns, name)
  const first = fields.findIndex(({ type }, place) => place > 0 && (isMultiCell(type) || holdsDuration(type)))
  return mayBeRefused && first > 0 ? first : fields.length
}

function fieldAdditions({ keyspace, name, fields }: UserTypeSpec, first: number): SchemaElement[] {
  const alter = `ALTER TYPE ${quoteName(keyspace)}.${quoteTypeName(name)}`
  return fields.slice(first).map((field) => ({
    keyspace,
    kind: 'type',
    name,
    cql: `${alter} ADD ${quoteName(field.name)} ${printColumnType(field.type)};`,
  }))
}

/** Indexes keep the order in which they were made, which can decide the one that a query takes. */
function withDependents(schema: Schema, table: TableDefinition, options: SchemaScriptOptions): Step[] {
  const { defaults, internals } = options
  const { keyspace, name } = table
  const views = byName(viewsOf(schema, table))
  // A view cannot select * from a table that has static columns.
  const late = views.some(({ view }) => view?.includesAll) ? columnsOf(table, 'static') : []
  const early = { ...table, columns: table.columns.filter((column) => !late.includes(column)) }
  const ofTable = (cql: string): SchemaElement => ({ keyspace, kind: 'table', name, cql })
  const viewSteps = views.map((view): Step => ({
    element: {
      keyspace,
      kind: 'materialized_view',
      name: view.name,
      cql: printView(view, table, internals, !defaults),
    },
    columns: columnsOf(view, 'partition'),
  }))
  return [
    { element: ofTable(printTable(early, internals, !defaults)), columns: early.columns },
    ...viewSteps,
    ...late.map((column) => ({
      element: ofTable(`ALTER TABLE ${printQualifiedName(table)} ADD ${printColumn(column)};`),
      columns: [column],
    })),
    ...table.indexes.map((index) => ({ element: indexElement(table, index), columns: [] })),
  ]
}
