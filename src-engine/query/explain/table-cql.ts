import { printQualifiedName, quoteName } from '../../cql'
import type { QualifiedName } from '../../cql'
import type { ColumnDefinition, Schema, TableDefinition } from '../../schema'
import { printColumnType } from '../system/print'
import { freeName } from './index-cql'

// The tables and views that findings and alternatives suggest. No statement has a semicolon, and all are portable.

export type NewColumn = Pick<ColumnDefinition, 'name' | 'type' | 'descending'>

export interface NewKey {
  readonly partition: readonly NewColumn[]
  readonly clustering: readonly NewColumn[]
}

/** `users_by_email`, or the like if that is taken. */
export function nameBy(schema: Schema, { keyspace, name }: TableDefinition, by: string): QualifiedName {
  return { keyspace, name: freeName(schema, keyspace, `${name}_by_${by}`) }
}

export function nameList(columns: readonly { readonly name: string }[]): string {
  return columns.map(({ name }) => quoteName(name)).join(', ')
}

export function createTableCql(
  table: QualifiedName,
  key: NewKey,
  others: readonly NewColumn[],
  options: readonly string[] = [],
): string {
  const columns = [...key.partition, ...key.clustering, ...others].map(
    ({ name, type }) => `${quoteName(name)} ${printColumnType(type)}`,
  )
  return `CREATE TABLE ${printQualifiedName(table)} (${columns.join(', ')}, ${primaryKey(key)})${withClause(key, options)}`
}

/** It selects all that a view can, which is every column but the static ones. */
export function createViewCql(view: QualifiedName, base: TableDefinition, key: NewKey): string {
  const selected = base.columns.filter(({ kind }) => kind !== 'static')
  const present = [...key.partition, ...key.clustering].map(({ name }) => `${quoteName(name)} IS NOT NULL`)
  return (
    `CREATE MATERIALIZED VIEW ${printQualifiedName(view)} AS ` +
    `SELECT ${selected.length < base.columns.length ? nameList(selected) : '*'} FROM ${printQualifiedName(base)} ` +
    `WHERE ${present.join(' AND ')} ${primaryKey(key)}${withClause(key, [])}`
  )
}

function primaryKey({ partition, clustering }: NewKey): string {
  const first = partition.length > 1 ? `(${nameList(partition)})` : nameList(partition)
  return `PRIMARY KEY (${clustering.length > 0 ? `${first}, ${nameList(clustering)}` : first})`
}

function withClause({ clustering }: NewKey, options: readonly string[]): string {
  const order = clustering.map(({ name, descending }) => `${quoteName(name)} ${descending ? 'DESC' : 'ASC'}`)
  const all = clustering.some(({ descending }) => descending)
    ? [`CLUSTERING ORDER BY (${order.join(', ')})`, ...options]
    : options
  return all.length > 0 ? ` WITH ${all.join(' AND ')}` : ''
}
