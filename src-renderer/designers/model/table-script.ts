import { printQualifiedName, quoteName } from '../../../src-engine/cql'
import { findKeyspace, type Schema } from '../../../src-engine/schema'
import { columnNameRemarks, isAdded, placeOf, printColumn, renameSteps, type ColumnDesign } from './columns'
import { keyRemarks, printPrimaryKey, printWith, roleOf, shapeOf } from './key'
import { optionClauses, optionRemarks, optionSteps } from './options'
import { nameRemarks, printName, probe, reviewSteps, unusedName, type Remark, type Review, type Step } from './review'
import type { TableDesign } from './table-design'

const SMALLEST_TABLE = '(k int PRIMARY KEY)'

/** The qualified name of a table that does not exist, for probes. */
export function spareTable(schema: Schema, keyspace: string, stem: string = 'new_table'): string {
  const taken = findKeyspace(schema, keyspace)?.tables.map(({ name }) => name) ?? []
  return `${printName(keyspace)}.${unusedName(stem, taken)}`
}

/** On the name and the options of a new table or view. Both have the rules of a table. */
export function newTableRemarks(
  schema: Schema,
  { keyspace, name, options }: Pick<TableDesign, 'keyspace' | 'name' | 'options'>,
  what: string,
): Remark[] {
  const cql = `CREATE TABLE ${printName(keyspace)}.${printName(name)} ${SMALLEST_TABLE}`
  const refusals = name === '' ? [] : probe(schema, [{ cql, place: 'name' }])
  return [
    ...(refusals.length > 0 ? refusals : nameRemarks(name, what, 'name')),
    ...optionRemarks(schema, `CREATE TABLE ${spareTable(schema, keyspace)} ${SMALLEST_TABLE}`, options),
  ]
}

export function keyspaceRemarks(schema: Schema, keyspace: string): Remark[] {
  return findKeyspace(schema, keyspace) ? [] : [{ tone: 'missing', message: 'Choose a keyspace.', place: 'name' }]
}

function columnProbe(table: string, { key }: TableDesign, column: ColumnDesign): Step {
  const [k, c] = ['k', 'c'].map((stem) => unusedName(stem, [column.name]))
  const role = roleOf(key, column)
  const rest =
    role === 'partition' || role === 'clustering'
      ? `PRIMARY KEY (${quoteName(column.name)})`
      : `${k} int, ${key.clustering.length > 0 ? `${c} int, PRIMARY KEY (${k}, ${c})` : `PRIMARY KEY (${k})`}`
  return { cql: `CREATE TABLE ${table} (${printColumn(column)}, ${rest})`, place: placeOf(column) }
}

export function reviewNewTable(schema: Schema, design: TableDesign): Review {
  const { keyspace, name, columns, key, options } = design
  const shape = shapeOf(columns, key)
  const lines = [...columns.map(printColumn), printPrimaryKey(shape)]
  const head = `CREATE TABLE ${printName(keyspace)}.${printName(name)}`
  const steps = [{ cql: `${head} (\n  ${lines.join(',\n  ')}\n) ${printWith(shape, optionClauses(options))}`.trim() }]
  const homeless = keyspaceRemarks(schema, keyspace)
  if (homeless.length > 0) return { steps, remarks: homeless }

  const spare = spareTable(schema, keyspace)
  const probes = columns.filter((column) => column.name !== '').map((column) => columnProbe(spare, design, column))
  return reviewSteps(schema, steps, [
    ...newTableRemarks(schema, design, 'table'),
    ...columnNameRemarks(columns, 'column'),
    ...probe(schema, probes),
    ...keyRemarks(shape),
  ])
}

/** Columns are dropped last, unless their names are needed, so that a script that fails halfway has lost the least. */
export function reviewAlteredTable(schema: Schema, design: TableDesign, stored: TableDesign): Review {
  const { columns, options } = design
  const alter = `ALTER TABLE ${printQualifiedName(stored)}`
  const names = new Set(columns.filter(({ dropped }) => !dropped).map(({ name }) => name))
  const drops = (reused: boolean): Step[] =>
    columns
      .filter(({ name, dropped }) => dropped && names.has(name) === reused)
      .map((column) => ({ cql: `${alter} DROP ${quoteName(column.name)}`, place: placeOf(column), drops: column.name }))
  const steps = [
    ...optionSteps(alter, options, stored.options),
    ...drops(true),
    ...renameSteps(alter, columns),
    ...columns
      .filter(isAdded)
      .map((column) => ({ cql: `${alter} ADD ${printColumn(column)}`, place: placeOf(column) })),
    ...drops(false),
  ]
  return reviewSteps(schema, steps, [
    ...columnNameRemarks(columns, 'column'),
    ...optionRemarks(schema, alter, options, stored.options),
  ])
}
