import { quoteName } from '../../cql'
import { invalid } from '../../errors'
import type { SibylError } from '../../errors'
import { columnsOf, isKeyColumn } from '../../schema'
import type { ColumnDefinition, TableDefinition } from '../../schema'
import { typeOf, validate } from '../../types'
import type { HexValue } from './model'

/** The values of a primary key, or of a partition key. */
export type Key = readonly Uint8Array[]

/** Throws unless the bytes are a value of the column's type. */
export function valueOf(column: ColumnDefinition, hex: HexValue): Uint8Array | null {
  if (hex === null) return null
  const bytes = Buffer.from(hex, 'hex')
  validate(typeOf(column.type), bytes)
  return bytes
}

export function literalOf(column: ColumnDefinition, value: Uint8Array | null): string {
  return value ? typeOf(column.type).literal(value) : 'null'
}

export function missingKey({ name }: ColumnDefinition): SibylError {
  return invalid(`The key column ${quoteName(name)} needs a value.`)
}

/** The values of a whole primary key or, if all its clustering values are null, of the partition key. */
export function keyValues(table: TableDefinition, key: readonly HexValue[]): Key {
  const columns = table.columns.filter(isKeyColumn)
  const partition = columnsOf(table, 'partition')
  const isHead =
    table.columns.some(({ kind }) => kind === 'static') && key.slice(partition.length).every((value) => value === null)
  return (isHead ? partition : columns).map((column) => {
    const value = valueOf(column, key[column.id] ?? null)
    if (value) return value
    throw missingKey(column)
  })
}

/** `p = 1 AND c = 'x'` */
export function keyRelations({ columns }: TableDefinition, values: Key): string {
  return values.map((value, id) => `${quoteName(columns[id].name)} = ${literalOf(columns[id], value)}`).join(' AND ')
}
