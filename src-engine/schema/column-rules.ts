import { compareBytes, isMultiCell, type TypeSpec } from '../types'
import type { ColumnDefinition, ColumnKind } from './definitions'
import { innerTypes } from './type-tree'

export const STATIC_WITHOUT_CLUSTERING =
  'Static columns are only useful (and thus allowed) if the table has at least one clustering column'

export const NESTED_CELLS = 'Non-frozen UDTs with nested non-frozen collections are not supported'

const KIND_ORDER: readonly ColumnKind[] = ['partition', 'clustering', 'static', 'regular']

export function nestsCells(type: TypeSpec): boolean {
  return type.kind === 'udt' && innerTypes(type).some(isMultiCell)
}

export function isKeyColumn({ kind }: ColumnDefinition): boolean {
  return kind === 'partition' || kind === 'clustering'
}

/** The order of `SELECT *`. Names sort by their UTF-8 bytes, of which Cassandra takes the first as signed. */
export function inSelectOrder(columns: Iterable<ColumnDefinition>): ColumnDefinition[] {
  const encoder = new TextEncoder()
  return Array.from(columns, (column) => {
    const name = encoder.encode(column.name)
    name[0] ^= 0x80
    return { column, name, rank: KIND_ORDER.indexOf(column.kind) }
  })
    .sort(
      (a, b) => a.rank - b.rank || (isKeyColumn(a.column) ? a.column.id - b.column.id : compareBytes(a.name, b.name)),
    )
    .map(({ column }) => column)
}
