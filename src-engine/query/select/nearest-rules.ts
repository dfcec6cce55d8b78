import { quoteName } from '../../cql'
import type { SelectStatement } from '../../cql'
import { invalid, portabilityNote } from '../../errors'
import type { Similarity } from '../../index/index'
import { requireColumn, saiSettings } from '../../schema'
import type { TableDefinition } from '../../schema'
import type { TableIndex } from '../../store'
import { compileTerm } from '../terms/compile-term'
import type { Expression } from '../terms/scope'
import { saiFaults } from '../where/filtering-faults'
import { supportOf } from '../where/filtering-rules'
import type { Access } from '../where/filtering-rules'
import type { ColumnRestriction } from '../where/restriction'
import { columnsIn } from '../where/where-clause'
import type { WhereClause } from '../where/where-clause'

/** `ORDER BY column ANN OF vector`. */
export interface Nearest {
  readonly index: TableIndex
  readonly dimension: number
  readonly similarity: Similarity
  readonly vector: Expression
}

export function compileNearest(
  { orderBy }: SelectStatement,
  table: TableDefinition,
  indexes: readonly TableIndex[],
): Nearest | undefined {
  const ordering = orderBy.find(({ annOf }) => annOf)
  if (!ordering?.annOf) return undefined
  if (orderBy.length > 1) throw invalid('ANN ordering does not support any other ordering')
  if (ordering.descending) throw invalid('Descending ANN ordering is not supported')
  const column = requireColumn(table, ordering.column)
  const { type } = column
  const vector = compileTerm(ordering.annOf, column, table)
  if (type.kind !== 'vector' || type.element.kind !== 'float')
    throw invalid('ANN ordering is only supported on float vector indexes')
  const index = indexes.find((one) => one.column.id === column.id && one.support('ann') !== 'no')
  if (!index) throw invalid('ANN ordering by vector requires the column to be indexed')
  return {
    index,
    dimension: type.dimension,
    similarity: saiSettings(type, index.definition.options).similarity,
    vector,
  }
}

/** A search for neighbours takes no filter on a column without an index, even with ALLOW FILTERING. */
export function checkVectorFilters(
  where: WhereClause,
  indexes: readonly TableIndex[],
  nearest: Nearest | undefined,
): void {
  const indexesOf = (id: number): TableIndex[] => indexes.filter(({ column }) => column.id === id)
  if (where.others.some(({ column }) => column.type.kind === 'vector' && indexesOf(column.id).length > 0)) {
    throw invalid('Vector indexes only support ANN queries')
  }
  if (!nearest) return
  const keyServesClustering =
    where.partition.length === where.layout.partitionColumns.length && !where.filtersClustering
  const filtered = columnsIn([...where.others, ...(keyServesClustering ? [] : where.clustering)])
  const lacking = filtered.filter(({ id }) => indexesOf(id).length === 0).map(({ name }) => quoteName(name))
  if (lacking.length > 0 || (where.partition.length > 0 && !where.namesPartitions)) {
    const hint = lacking.length > 0 ? `. Create an SAI index on ${lacking.join(', and on ')}.` : ''
    throw invalid(`ANN ordering by vector requires all restricted column(s) to be indexed${hint}`)
  }
}

/** The filters that Cassandra accepts beside ANN, and then fails on or finds no rows for. */
export function nearestFaults(access: Access, indexes: readonly TableIndex[]): string[] {
  const works = (entry: ColumnRestriction): boolean =>
    entry.column.kind !== 'static' &&
    indexes.some((index) => index.definition.kind === 'sai' && supportOf(index, entry) !== 'no')
  const unserved = access.filtered
    .filter((entry) => !works(entry))
    .map(({ column }) =>
      portabilityNote(
        `beside ANN, Cassandra can fail or miss rows with this condition on ${quoteName(column.name)}. ` +
          'Use only conditions that SAI serves, on columns that are not static.',
      ),
    )
  return [...unserved, ...saiFaults(access)]
}
