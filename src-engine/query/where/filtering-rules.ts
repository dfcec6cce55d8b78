import { invalid, SibylError } from '../../errors'
import type { IndexOperator, SasiSupport } from '../../schema'
import type { TableIndex } from '../../store'
import type { ColumnRestriction, Restriction } from './restriction'
import type { WhereClause } from './where-clause'

// Whether Cassandra 5.0 accepts a SELECT's WHERE clause. This follows from the schema alone, never from our plan.

export function needsFiltering(): SibylError {
  return invalid(
    'Cannot execute this query as it might involve data filtering and thus may have unpredictable performance. ' +
      'If you want to execute this query despite the performance unpredictability, use ALLOW FILTERING',
  )
}

/** A LIKE counts as served by any index that takes patterns. Its shape is checked when its value is known. */
export function operatorsOf(restriction: Restriction): IndexOperator[] {
  switch (restriction.kind) {
    case 'slice':
      return ['range']
    case 'like':
      return ['like-whole']
    case 'contains':
      return restriction.tests.map(({ key, value }) => (key ? (value ? 'entry' : 'contains-key') : 'contains'))
    default:
      return [restriction.kind]
  }
}

/** Of several tests of a collection, one that is served is enough. */
export function supportOf(index: TableIndex, { column, span, restriction }: ColumnRestriction): SasiSupport {
  if (span || index.column.id !== column.id) return 'no'
  return (
    operatorsOf(restriction)
      .map((operator) => index.support(operator))
      .find((support) => support !== 'no') ?? 'no'
  )
}

/** Cassandra then moves the multi-column restriction into its filter, which cannot hold one. */
export function indexServesTuple(
  indexes: readonly TableIndex[],
  { span = [], restriction }: ColumnRestriction,
): boolean {
  const [operator] = operatorsOf(restriction)
  return indexes.some((index) => span.some(({ id }) => id === index.column.id) && index.support(operator) === 'served')
}

/** How Cassandra would read for a query. */
export interface Access {
  /** Whether it reads a range of partitions, and not ones that the query names. */
  readonly readsRange: boolean
  readonly usesIndex: boolean
  /** The restrictions that it filters by. If one on the clustering key is among them, all are. */
  readonly filtered: readonly ColumnRestriction[]
  /** Whether ALLOW FILTERING is needed and absent. Cassandra says so only after all its other checks. */
  readonly lacksPermission: boolean
}

export interface Query {
  readonly where: WhereClause
  readonly indexes: readonly TableIndex[]
  readonly allowFiltering: boolean
  /** Whether it is ordered by ANN, and so uses an SAI index whatever its WHERE clause. */
  readonly isNearest: boolean
}

type Serves = (index: TableIndex, entry: ColumnRestriction) => boolean

/** Cassandra's verdict, unless that is a refusal and the operators that only Sibyl serves turn it. */
export function checkFiltering(query: Query): Access {
  const attempt = (serves: Serves): Access | SibylError => {
    try {
      return judge(query, serves)
    } catch (error) {
      if (error instanceof SibylError) return error
      throw error
    }
  }
  const accepted = (verdict: Access | SibylError): verdict is Access =>
    !(verdict instanceof SibylError) && !verdict.lacksPermission

  const strict = attempt((index, entry) => supportOf(index, entry) === 'served')
  const lenient = accepted(strict) ? strict : attempt((index, entry) => supportOf(index, entry) !== 'no')
  if (accepted(lenient)) return lenient
  if (strict instanceof SibylError) throw strict
  return strict
}

function judge({ where, indexes, allowFiltering, isNearest }: Query, serves: Serves): Access {
  const isIndexed = (entry: ColumnRestriction): boolean =>
    indexes.some((index) => serves(index, entry)) || indexServesTuple(indexes, entry)
  const hasIndex = isNearest || where.all.some(isIndexed)
  const readsRange = !where.namesPartitions
  if (!allowFiltering && !hasIndex) {
    if (readsRange && where.partition.length > 0) throw needsFiltering()
    if (where.clustering.some(({ restriction }) => restriction.kind === 'contains')) {
      throw invalid('Clustering columns can only be restricted with CONTAINS with a secondary index or filtering')
    }
    where.refuseClusteringGap()
    if (where.others.length > 0) throw needsFiltering()
  }

  const usesIndex = hasIndex && (isNearest || readsRange || where.filtersClustering || where.others.length > 0)
  if (usesIndex && where.partition.some(({ restriction }) => restriction.kind === 'in')) {
    throw invalid('Select on indexed columns and with IN clause for the PRIMARY KEY are not supported')
  }

  // Beside token(), a clustering prefix stays a slice of each partition that the index finds.
  const keepsSlice =
    !readsRange || (where.token && where.partition.length === 0 && hasIndex && !where.clustering.some(isIndexed))
  const filtered = keepsSlice ? [...(where.filtersClustering ? where.clustering : []), ...where.others] : where.all
  // One group of indexes must serve the whole filter. A table's SAI indexes are one group, and each other is its own.
  const servedBySai = filtered.every((entry) =>
    indexes.some((index) => index.definition.kind === 'sai' && serves(index, entry)),
  )
  const servedByOne = indexes.some((index) =>
    filtered.every((entry) => serves(index, entry) && operatorsOf(entry.restriction).length === 1),
  )
  return {
    readsRange,
    usesIndex,
    filtered,
    lacksPermission: !allowFiltering && !servedBySai && (isNearest || !servedByOne),
  }
}
