import { invalid, SibylError } from '../../errors'
import { sasiSupport } from '../../schema'
import type { SasiOperator, SasiSupport } from '../../schema'
import type { TableIndex } from '../../store'
import type { ColumnRestriction } from './restriction'
import type { WhereClause } from './where-clause'

// Whether Cassandra 5.0 accepts a SELECT's WHERE clause. This follows from the schema alone, never from our plan.

const NEEDS_FILTERING =
  'Cannot execute this query as it might involve data filtering and thus may have unpredictable performance. ' +
  'If you want to execute this query despite the performance unpredictability, use ALLOW FILTERING'

/** A LIKE counts as served here by any index that takes patterns. Its shape is checked when its value is known. */
const OPERATORS: Readonly<Record<string, SasiOperator | undefined>> = {
  eq: 'eq',
  in: 'in',
  slice: 'range',
  like: 'like-whole',
}

export function supportOf(index: TableIndex, { column, restriction }: ColumnRestriction): SasiSupport {
  const operator = OPERATORS[restriction.kind]
  return operator && index.column.id === column.id ? sasiSupport(index.settings, operator) : 'no'
}

export interface Access {
  /** Whether Cassandra would read a range of partitions, and not ones that the query names. */
  readonly readsRange: boolean
  readonly usesIndex: boolean
}

export function checkFiltering(where: WhereClause, indexes: readonly TableIndex[], allowFiltering: boolean): Access {
  for (const entry of where.all) {
    const { restriction } = entry
    if (restriction.kind !== 'like' || indexes.some((index) => supportOf(index, entry) !== 'no')) continue
    throw invalid(
      `LIKE restriction is only supported on properly indexed columns. ${restriction.text} is not valid. ` +
        'LIKE needs a SASI index on a text column.',
    )
  }
  try {
    return judge(where, indexes, allowFiltering, (index, entry) => supportOf(index, entry) === 'served')
  } catch (error) {
    const more = where.all.some((entry) => indexes.some((index) => supportOf(index, entry) === 'sibyl-only'))
    if (!more || !(error instanceof SibylError)) throw error
    return judge(where, indexes, allowFiltering, (index, entry) => supportOf(index, entry) !== 'no')
  }
}

function judge(
  where: WhereClause,
  indexes: readonly TableIndex[],
  allowFiltering: boolean,
  serves: (index: TableIndex, entry: ColumnRestriction) => boolean,
): Access {
  const hasIndex = where.all.some((entry) => indexes.some((index) => serves(index, entry)))
  const filtersPartitions = where.partition.length > 0 && !where.namesPartitions
  const readsRange = !where.namesPartitions || where.token !== undefined
  const mustAsk = !allowFiltering && !hasIndex
  if (filtersPartitions && mustAsk) throw invalid(NEEDS_FILTERING)
  if (mustAsk && where.clustering.some(({ restriction }) => restriction.kind === 'contains')) {
    throw invalid('Clustering columns can only be restricted with CONTAINS with a secondary index or filtering')
  }
  if (mustAsk) where.refuseClusteringGap()
  if (mustAsk && where.others.length > 0) throw invalid(NEEDS_FILTERING)

  const usesIndex = hasIndex && (readsRange || where.filtersClustering || where.others.length > 0)
  if (usesIndex && where.partition.some(({ restriction }) => restriction.kind === 'in')) {
    throw invalid('Select on indexed columns and with IN clause for the PRIMARY KEY are not supported')
  }

  // Each SASI index is a group of its own, and one group must serve all that the keys do not.
  const filtered = [
    ...(filtersPartitions ? where.partition : []),
    ...(where.namesPartitions ? where.clustering.slice(where.clusteringPrefix.length) : where.clustering),
    ...where.others,
  ]
  const oneIndexServesAll = indexes.some((index) => filtered.every((entry) => serves(index, entry)))
  if (!allowFiltering && filtered.length > 0 && !oneIndexServesAll) throw invalid(NEEDS_FILTERING)
  return { readsRange, usesIndex }
}
