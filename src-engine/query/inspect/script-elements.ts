import { printQualifiedName, quoteName, quoteTypeName } from '../../cql'
import { columnsOf, holdsDuration, holdsUserType, viewsOf } from '../../schema'
import type { KeyspaceDefinition, Schema, TableDefinition } from '../../schema'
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

/**
 * The statements that make a keyspace, each after all that it needs. With `lateFields`, the fields that could make a use
 * of their type invalid are added last.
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
  return [
    keyspaceElement(keyspace),
    ...types.map(({ type, early }) => typeElement({ ...type, fields: type.fields.slice(0, early) })),
    ...byName(keyspace.tables.filter(({ view }) => !view)).flatMap((table) => withDependents(schema, table, options)),
    ...types.flatMap(({ type, early }) => fieldAdditions(type, early)),
  ]
}

/** How many fields come before the first added one that a key, an index or a column that is not frozen would refuse. */
function earlyFields({ tables }: KeyspaceDefinition, { name, fields }: UserTypeSpec): number {
  const partitionColumns = tables.flatMap((table) => columnsOf(table, 'partition'))
  const canGrow = !partitionColumns.some(({ type }) => holdsUserType(type, name))
  const first = fields.findIndex(({ type }, place) => place > 0 && (isMultiCell(type) || holdsDuration(type)))
  return canGrow && first > 0 ? first : fields.length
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
function withDependents(schema: Schema, table: TableDefinition, options: SchemaScriptOptions): SchemaElement[] {
  const { defaults, internals } = options
  const { keyspace, name } = table
  const views = byName(viewsOf(schema, table))
  // A view cannot select * from a table that has static columns.
  const late = views.some(({ view }) => view?.includesAll) ? columnsOf(table, 'static') : []
  const early = { ...table, columns: table.columns.filter((column) => !late.includes(column)) }
  const ofTable = (cql: string): SchemaElement => ({ keyspace, kind: 'table', name, cql })
  const viewElements = views.map((view): SchemaElement => ({
    keyspace,
    kind: 'materialized_view',
    name: view.name,
    cql: printView(view, table, internals, !defaults),
  }))
  return [
    ofTable(printTable(early, internals, !defaults)),
    ...viewElements,
    ...late.map((column) => ofTable(`ALTER TABLE ${printQualifiedName(table)} ADD ${printColumn(column)};`)),
    ...table.indexes.map((index) => indexElement(table, index)),
  ]
}
