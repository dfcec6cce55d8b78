import { hiddenTable } from '../../store'
import type { Store, TableIndex } from '../../store'
import type { BoundFilter } from '../select/bind-select'
import type { SelectPlan } from '../select/select-plan'
import { supportOf } from '../where/filtering-rules'
import type { Estimates } from './estimates'
import { TableSize } from './table-size'

/** Cassandra's `cassandra.sai.intersection_clause_limit`. */
const MOST_SAI_CLAUSES = 2

export interface IndexUse extends BoundFilter {
  readonly index: TableIndex
}

/**
 * The indexes that Cassandra 5.0 would search. It weighs no costs: if an index serves a predicate, one is used. SASI
 * comes before a legacy index, and that before SAI. Of legacy indexes it takes the one with the fewest rows for each value.
 */
export function cassandraSearches(
  plan: SelectPlan,
  filters: readonly BoundFilter[],
  estimates: Estimates,
  store: Store,
): IndexUse[] {
  if (!plan.access.usesIndex) return []
  const servedBy = (kind: TableIndex['definition']['kind']): IndexUse[] =>
    filters.flatMap((bound) => {
      const serves = (index: TableIndex): boolean => supportOf(index, bound.filter) === 'served'
      const index = bound.filter.indexes.find((one) => one.definition.kind === kind && serves(one))
      return index ? [{ ...bound, index }] : []
    })
  const least = (uses: IndexUse[], count: number, weigh: (use: IndexUse) => number): IndexUse[] =>
    uses.length <= count ? uses : uses.toSorted((a, b) => weigh(a) - weigh(b)).slice(0, count)

  const sasi = plan.nearest ? [] : servedBy('sasi')
  if (sasi.length > 0) return sasi
  const legacy = plan.nearest ? [] : servedBy('legacy')
  if (legacy.length === 0)
    return least(servedBy('sai'), MOST_SAI_CLAUSES, ({ predicate }) => estimates.of(predicate).share)
  return least(legacy, 1, ({ index }) => {
    const size = new TableSize(
      store.table(hiddenTable(index.definition, plan.table.definition)),
      [],
      estimates.size.effort,
    )
    return size.rows / (size.partitions || 1)
  })
}
