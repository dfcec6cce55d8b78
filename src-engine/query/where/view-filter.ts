import { asBuffer, systemClock, WriteClock } from '../../storage'
import type { Row } from '../../storage'
import type { ViewFilter } from '../../store'
import type { Scope } from '../terms/scope'
import { clusteringTest } from './key-ranges'
import { rawPredicate } from './predicate'
import { refuseTupleFilters, splitElementTests } from './restriction'
import { WhereClause } from './where-clause'

/** Beside IS NOT NULL, a view's WHERE clause can only restrict the base table's primary key. */
export const viewFilter: ViewFilter = (view, base) => {
  const relations = view.view?.where.filter(({ kind }) => kind !== 'not-null') ?? []
  const where = new WhereClause(base, relations, undefined, true)
  const scope: Scope = { values: [], clock: new WriteClock(systemClock, 0), now: 0, warnings: new Set() }
  const { clusteringPrefix } = where
  const rest = where.all.filter((entry) => !clusteringPrefix.includes(entry))
  refuseTupleFilters(rest)
  const predicates = rest.flatMap(splitElementTests).map((entry) => rawPredicate(entry, scope))
  const inPrefix = clusteringPrefix.length > 0 ? clusteringTest(where.layout, clusteringPrefix, scope) : undefined
  return ({ key, keyValues }: Row) =>
    (!inPrefix || inPrefix(key)) &&
    predicates.every(({ column, test }) => test(asBuffer(keyValues[column.id]), 0, keyValues[column.id].length))
}
