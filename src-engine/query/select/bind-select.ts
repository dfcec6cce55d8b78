import { quoteName } from '../../cql'
import { portabilityNote } from '../../errors'
import { intersectRanges, partitionOf } from '../../storage'
import type { Binary } from '../../storage'
import { hiddenTable } from '../../store'
import type { Store } from '../../store'
import type { ScanRange } from '../scan/candidates'
import type { Scope } from '../terms/scope'
import { keyCombinations, keyRanges, tokenRange } from '../where/key-ranges'
import { rawPredicate } from '../where/predicate'
import type { Predicate } from '../where/predicate'
import { NO_TERMS, indexPredicate } from '../where/index-predicate'
import type { SelectPlan } from './select-plan'

/** The key ranges to read, in the order of the result. */
export function bindRanges({ where, keyed, order }: SelectPlan, scope: Scope): ScanRange[] {
  const tokens = tokenRange(where.token, scope)
  if (keyed.length === 0) return [{ from: tokens.from, to: tokens.to, withinPartition: false }]
  const ranges: ScanRange[] = []
  for (const values of keyCombinations(keyed, scope)) {
    for (const range of keyRanges(where.layout, values, keyed.at(-1), scope)) {
      const { from, to } = intersectRanges(range, tokens)
      if (from < to) ranges.push({ from, to, withinPartition: true })
    }
  }
  if (!order.reversed) return ranges
  // The partitions keep their order.
  const byPartition = new Map<Binary, ScanRange[]>()
  for (const range of ranges) {
    const partition = partitionOf(range.from)
    if (!byPartition.get(partition)?.push(range)) byPartition.set(partition, [range])
  }
  return [...byPartition.values()].flatMap((within) => within.reverse())
}

/** A legacy index has no files to search, but a table to look in. */
function withLookUp(predicate: Predicate, { table }: SelectPlan, store: Store): Predicate {
  const { column, test, search } = predicate
  const match = search?.query[0][0]
  if (search?.index.definition.kind !== 'legacy' || match?.kind !== 'range') return predicate
  return {
    column,
    test,
    lookUp: { hidden: store.table(hiddenTable(search.index.definition, table.definition)), term: match.from },
  }
}

/** Undefined where no row can match. */
export function bindPredicates(plan: SelectPlan, store: Store, scope: Scope): Predicate[] | undefined {
  const { where, filters } = plan
  const hasClustering = where.layout.clusteringColumns.length > 0
  const predicates: Predicate[] = []
  let withoutTerms = false
  for (const filter of filters) {
    const indexed = filter.indexes.length > 0 ? indexPredicate(filter, filter.indexes, hasClustering, scope) : undefined
    if (indexed === NO_TERMS) withoutTerms = true
    else predicates.push(indexed ? withLookUp(indexed, plan, store) : rawPredicate(filter, scope))

    const index = indexed === NO_TERMS ? undefined : indexed?.search?.index
    const isInPrefix = where.clusteringPrefix.some(({ column }) => column === filter.column)
    if (index?.rule.analyzes && isInPrefix) {
      const name = quoteName(filter.column.name)
      scope.warnings.add(
        portabilityNote(
          `Sibyl matches ${name} through the analyzer of ${index.definition.name}. Cassandra also takes it as a part of ` +
            `the clustering key, and so finds only the exact spelling. Write ${name} LIKE with no % in its place.`,
        ),
      )
    }
  }
  // As in Cassandra, a pattern without terms finds nothing alone, and has no effect beside another indexed predicate.
  return withoutTerms && !predicates.some(({ search }) => search) ? undefined : predicates
}
