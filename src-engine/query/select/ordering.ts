import type { Ordering, Selector } from '../../cql'
import { invalid, portabilityNote } from '../../errors'
import { isKeyColumn, requireColumn } from '../../schema'
import type { ColumnDefinition } from '../../schema'
import type { Access } from '../where/filtering-rules'
import type { WhereClause } from '../where/where-clause'
import type { Output, Selection } from './selection'

export interface Order {
  /** Whether each partition is read from its end. */
  readonly reversed: boolean
  /** Set where the rows of several partitions must be sorted together, by these columns. */
  readonly acrossPartitions?: readonly ColumnDefinition[]
}

export function orderNotes({ acrossPartitions }: Order): string[] {
  if (!acrossPartitions) return []
  return [portabilityNote('Cassandra runs ORDER BY with IN on the partition key only with paging turned off.')]
}

export function checkOrder(orderBy: readonly Ordering[], where: WhereClause, access: Access): Order {
  if (orderBy.length === 0) return { reversed: false }
  if (access.usesIndex) throw invalid('ORDER BY with 2ndary indexes is not supported, except for ANN queries.')
  if (access.readsRange)
    throw invalid('ORDER BY is only supported when the partition key is restricted by an EQ or an IN.')

  const { clusteringColumns } = where.layout
  const columns: ColumnDefinition[] = []
  const directions = new Set<boolean>()
  let place = 0
  for (const [name, descending] of new Map(orderBy.map((ordering) => [ordering.column, ordering.descending]))) {
    const column = requireColumn(where.table, name)
    if (column.kind !== 'clustering') {
      throw invalid(`Order by is currently only supported on the clustered columns of the PRIMARY KEY, got ${name}`)
    }
    for (; clusteringColumns[place] !== column; place++) {
      if (place < clusteringColumns.length && where.fixes(clusteringColumns[place])) continue
      throw invalid(
        'Order by currently only supports the ordering of columns following their declared order in the PRIMARY KEY',
      )
    }
    place++
    columns.push(column)
    directions.add(descending !== column.descending)
  }
  if (directions.size > 1) throw invalid('Unsupported order by relation')
  const severalPartitions = where.partition.some(({ restriction }) => restriction.kind === 'in')
  return { reversed: directions.has(true), acrossPartitions: severalPartitions ? columns : undefined }
}

/** Rows are in one group if they share the partition, these clustering columns, and the value of `last`. */
export interface Grouping {
  readonly columns: readonly ColumnDefinition[]
  /** A function that rises with the next clustering column, such as `floor`. */
  readonly last?: Output
}

export function checkGrouping(
  groupBy: readonly Selector[],
  where: WhereClause,
  selection: Selection,
  distinct: boolean,
): Grouping | undefined {
  if (groupBy.length === 0) return undefined
  const { partitionColumns, clusteringColumns } = where.layout
  const keyColumns = [...partitionColumns, ...clusteringColumns]
  let place = 0
  let last: Output | undefined
  for (const selector of groupBy) {
    if (last) throw invalid('Functions are only supported on the last element of the GROUP BY clause')
    let column: ColumnDefinition
    if (selector.kind === 'column') column = requireColumn(where.table, selector.name)
    else ({ reads: column } = last = selection.compileSelector(selector))
    if (!isKeyColumn(column)) {
      throw invalid(`Group by is currently only supported on the columns of the PRIMARY KEY, got ${column.name}`)
    }
    for (; keyColumns[place] !== column; place++) {
      if (place < keyColumns.length && where.fixes(keyColumns[place])) continue
      throw invalid(
        'Group by currently only support groups of columns following their declared order in the PRIMARY KEY',
      )
    }
    place++
  }
  if (place < partitionColumns.length) throw invalid('Group by is not supported on only a part of the partition key')
  if (distinct && place > partitionColumns.length) {
    throw invalid('Grouping on clustering columns is not allowed for SELECT DISTINCT queries')
  }
  return { columns: keyColumns.slice(partitionColumns.length, last ? place - 1 : place), last }
}
