import { columnsOf, type ColumnDefinition, type ColumnKind, type TableDefinition } from '../../../src-engine/schema'
import type { ColumnDesign } from './columns'
import { printName, type Remark } from './review'
import { syntaxOf } from './type-choices'

export type KeyPart = 'partition' | 'clustering'

/** A primary key, by the ids of its columns. */
export interface KeyDesign {
  readonly partition: readonly string[]
  readonly clustering: readonly string[]
  /** Those of `clustering` that are in DESC order. */
  readonly descending: readonly string[]
}

/** Columns by their part in a table. */
export interface Shape {
  readonly partition: readonly ColumnDesign[]
  readonly clustering: readonly (ColumnDesign & { readonly descending: boolean })[]
  readonly statics: readonly ColumnDesign[]
  readonly regulars: readonly ColumnDesign[]
}

export const NO_KEY: KeyDesign = { partition: [], clustering: [], descending: [] }

/** Never the same for two columns, even where one is dropped and another takes its name. */
export function storedId(table: TableDefinition, column: ColumnDefinition): string {
  return `${table.id}.${column.id}`
}

export function storedColumns(table: TableDefinition): ColumnDesign[] {
  return table.columns.map((column) => ({
    id: storedId(table, column),
    name: column.name,
    type: syntaxOf(column.type),
    static: column.kind === 'static',
    storedAs: column.name,
  }))
}

export function storedKey(table: TableDefinition): KeyDesign {
  const ids = (columns: readonly ColumnDefinition[]): string[] => columns.map((column) => storedId(table, column))
  return {
    partition: ids(columnsOf(table, 'partition')),
    clustering: ids(columnsOf(table, 'clustering')),
    descending: ids(table.columns.filter(({ descending }) => descending)),
  }
}

export function roleOf(key: KeyDesign, column: ColumnDesign): ColumnKind {
  if (key.partition.includes(column.id)) return 'partition'
  if (key.clustering.includes(column.id)) return 'clustering'
  return column.static ? 'static' : 'regular'
}

/** Puts a column in a part of the key, before the column `before` or else last. With no part, takes it out. */
export function moveInKey(key: KeyDesign, id: string, part?: KeyPart, before?: string): KeyDesign {
  if (id === before) return key
  const without = (ids: readonly string[]): string[] => ids.filter((other) => other !== id)
  const parts = { partition: without(key.partition), clustering: without(key.clustering) }
  if (part) {
    const place = parts[part].findIndex((other) => other === before)
    parts[part].splice(place < 0 ? parts[part].length : place, 0, id)
  }
  return { ...parts, descending: part === 'clustering' ? key.descending : without(key.descending) }
}

/** Where a key column goes by one step along the key, which crosses from one part to the other at their ends. */
export function stepInKey(key: KeyDesign, id: string, step: -1 | 1): { part: KeyPart; before?: string } | undefined {
  const part = key.partition.includes(id) ? 'partition' : 'clustering'
  const ids = key[part]
  const place = ids.indexOf(id) + step
  if (place < 0) return part === 'clustering' ? { part: 'partition' } : undefined
  if (place === ids.length) return part === 'partition' ? { part: 'clustering', before: key.clustering[0] } : undefined
  return { part, before: ids[step < 0 ? place : place + 1] }
}

export function reverseOrder(key: KeyDesign, id: string): KeyDesign {
  const others = key.descending.filter((other) => other !== id)
  return { ...key, descending: others.length < key.descending.length ? others : [...others, id] }
}

/** Ids in the key that no column has are passed over. */
export function shapeOf(columns: readonly ColumnDesign[], key: KeyDesign): Shape {
  const kept = columns.filter(({ dropped }) => !dropped)
  const inOrder = (ids: readonly string[]): ColumnDesign[] =>
    ids.flatMap((id) => kept.filter((column) => column.id === id))
  return {
    partition: inOrder(key.partition),
    clustering: inOrder(key.clustering).map((column) => ({
      ...column,
      descending: key.descending.includes(column.id),
    })),
    statics: kept.filter((column) => roleOf(key, column) === 'static'),
    regulars: kept.filter((column) => roleOf(key, column) === 'regular'),
  }
}

export function keyRemarks({ partition }: Shape): Remark[] {
  return partition.length > 0 ? [] : [{ tone: 'missing', message: 'Put a column in the partition key.', place: 'key' }]
}

export function printNames(columns: readonly ColumnDesign[]): string {
  return columns.map(({ name }) => printName(name)).join(', ')
}

export function printPrimaryKey({ partition, clustering }: Shape): string {
  const first = partition.length > 1 ? `(${printNames(partition)})` : printNames(partition) || '…'
  return `PRIMARY KEY (${first}${clustering.length > 0 ? `, ${printNames(clustering)}` : ''})`
}

/** `reversed` gives the opposite of the stored order. */
export function printOrder({ clustering }: Shape, reversed: boolean = false): string {
  return clustering
    .map(({ name, descending }) => `${printName(name)} ${descending === reversed ? 'ASC' : 'DESC'}`)
    .join(', ')
}

/** What follows a new table's or view's key. Empty where there is nothing to say. */
export function printWith(shape: Shape, options: readonly string[]): string {
  const order = shape.clustering.length > 0 ? [`CLUSTERING ORDER BY (${printOrder(shape)})`] : []
  const clauses = [...order, ...options]
  return clauses.length > 0 ? `WITH ${clauses.join('\n  AND ')}` : ''
}
