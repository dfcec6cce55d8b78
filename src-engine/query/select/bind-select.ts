import { quoteName } from '../../cql'
import { portabilityNote } from '../../errors'
import { intersectRanges } from '../../storage'
import type { ScanRange } from '../scan/candidates'
import type { Scope } from '../terms/scope'
import { keyCombinations, keyRange, tokenRange } from '../where/key-ranges'
import { rawPredicate } from '../where/predicate'
import type { Predicate } from '../where/predicate'
import { NO_TERMS, sasiPredicate } from '../where/sasi-predicate'
import type { SelectPlan } from './select-plan'

/** The key ranges to read, in the order of the result. */
export function bindRanges({ where, keyed, reversed }: SelectPlan, scope: Scope): ScanRange[] {
  const tokens = tokenRange(where.token, scope)
  if (keyed.length === 0) return [{ from: tokens.from, to: tokens.to, withinPartition: false }]
  const ranges = keyCombinations(keyed, scope).map((values) => {
    const { from, to } = intersectRanges(keyRange(where.layout, values, keyed.at(-1), scope), tokens)
    return { from, to, withinPartition: true }
  })
  return reversed ? ranges.reverse() : ranges
}

/** Undefined where no row can match. */
export function bindPredicates({ where, filters }: SelectPlan, scope: Scope): Predicate[] | undefined {
  const hasClustering = where.layout.clusteringColumns.length > 0
  const predicates: Predicate[] = []
  let withoutTerms = false
  for (const filter of filters) {
    const indexed = filter.indexes.length > 0 ? sasiPredicate(filter, filter.indexes, hasClustering, scope) : undefined
    if (indexed === NO_TERMS) withoutTerms = true
    else predicates.push(indexed ?? rawPredicate(filter, scope))

    const index = indexed === NO_TERMS ? undefined : indexed?.search?.index
    const isInPrefix = where.clusteringPrefix.some(({ column }) => column === filter.column)
    if (index && index.settings.analyzer.kind !== 'noop' && isInPrefix) {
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
