import { baseOf } from '../../schema'
import type { ColumnDefinition } from '../../schema'
import type { TermTable } from './term-node'

/** Whether Cassandra wraps the column's type in DESC order. A view's partition key keeps the wrapper of its base column. */
export function hasDescendingType(column: ColumnDefinition, table: TermTable): boolean {
  if (column.kind !== 'partition' || !table.view || !table.schema) return column.descending
  return baseOf(table.schema, table).columns.some(({ name, descending }) => descending && name === column.name)
}
