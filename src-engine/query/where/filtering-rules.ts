import { invalid, SibylError } from '../../errors'
import { sasiSupport } from '../../schema'
import type { SasiOperator, SasiSupport } from '../../schema'
import type { TableIndex } from '../../store'
import type { ColumnRestriction } from './restriction'
import type { WhereClause } from './where-clause'

// Whether Cassandra 5.0 accepts a SELECT's WHERE clause. This follows from the schema alone, never from our plan.

export function needsFiltering(): SibylError {
  return invalid(
    'Cannot execute this query as it might involve data filtering and thus may have unpredictable performance. ' +
      'If you want to execute this query despite the performance unpredictability, use ALLOW FILTERING',
  )
}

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

type Serves = (index: TableIndex, entry: ColumnRestriction) => boolean

/** Cassandra's verdict, unless that is a refusal and the operators that only Sibyl serves turn it. */
export function checkFiltering(where: WhereClause, indexes: readonly TableIndex[], allowFiltering: boolean): Access {
  const attempt = (serves: Serves): Access | SibylError => {
    try {
      return judge(where, indexes, allowFiltering, serves)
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

function judge(where: WhereClause, indexes: readonly TableIndex[], allowFiltering: boolean, serves: Serves): Access {
  const hasIndex = where.all.some((entry) => indexes.some((index) => serves(index, entry)))
  const readsRange = !where.namesPartitions
  if (!allowFiltering && !hasIndex) {
    if (readsRange && where.partition.length > 0) throw needsFiltering()
    if (where.clustering.some(({ restriction }) => restriction.kind === 'contains')) {
      throw invalid('Clustering columns can only be restricted with CONTAINS with a secondary index or filtering')
    }
    where.refuseClusteringGap()
    if (where.others.length > 0) throw needsFiltering()
  }

  const usesIndex = hasIndex && (readsRange || where.filtersClustering || where.others.length > 0)
  if (usesIndex && where.partition.some(({ restriction }) => restriction.kind === 'in')) {
    throw invalid('Select on indexed columns and with IN clause for the PRIMARY KEY are not supported')
  }

  // Each SASI index is a group of its own, and one group must serve the whole filter.
  const filtered = readsRange ? where.all : [...(where.filtersClustering ? where.clustering : []), ...where.others]
  const oneIndexServesAll = indexes.some((index) => filtered.every((entry) => serves(index, entry)))
  return {
    readsRange,
    usesIndex,
    filtered,
    lacksPermission: !allowFiltering && filtered.length > 0 && !oneIndexServesAll,
  }
}
