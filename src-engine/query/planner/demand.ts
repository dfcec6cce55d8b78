import type { SelectPlan } from '../select/select-plan'
import type { Scope } from '../terms/scope'
import type { Predicate } from '../where/predicate'
import type { Estimates } from './estimates'

/** What a query does with its matching rows, and so how many of them it needs. */
export interface Demand {
  readonly matches: number
  /** Those that DISTINCT or PER PARTITION LIMIT leaves. */
  readonly kept: number
  /** The rows of the result, before LIMIT. */
  readonly results: number
  readonly limit: number
  /** The share of the reading that is done when LIMIT stops it. */
  readonly fraction: number
}

export function estimateDemand(
  plan: SelectPlan,
  predicates: readonly Predicate[],
  estimates: Estimates,
  scope: Scope,
): Demand {
  const { grouping, selection, distinct, nearest, order } = plan
  const partitions = (): number => estimates.partitionsPassing(predicates)
  const ofRows = estimates.size.rowsInRanges * estimates.shareOf(predicates)
  // A partition with only static cells gives a row too.
  const matches = plan.gives === 'rows-or-heads' && estimates.size.heads > 0 ? Math.max(ofRows, partitions()) : ofRows
  const perPartition = plan.perPartitionLimit(scope)
  const cut = (rows: number, most: number): number => (most === Infinity ? rows : Math.min(rows, partitions() * most))
  const kept = cut(matches, distinct ? 1 : grouping ? Infinity : perPartition)
  const byPartition = grouping?.columns.length === 0 && !grouping.last
  const results = grouping ? cut(kept, byPartition ? 1 : perPartition) : selection.aggregates ? 1 : kept
  const limit = plan.limit(scope)
  const readsAll = nearest !== undefined || order.acrossPartitions !== undefined
  return { matches, kept, results, limit, fraction: readsAll || results <= limit ? 1 : limit / results }
}
