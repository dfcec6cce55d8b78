import type { Predicate } from '../where/predicate'

/**
 * One pass over a table's rows or heads, and how it applies each predicate.
 *
 * The first of `searched`, or else of `tested`, *drives*: it picks the candidates, in every source alike. A merged row
 * has each value from one source, so if it passes this predicate, then so does its version there. That does not hold
 * for two predicates together, so a row that must be merged is tested against the others only afterwards.
 */
export interface Stage {
  /** Found through their indexes, and intersected. One with a legacy index stands alone. */
  readonly searched: readonly Predicate[]
  /** Tested in this order on the values as they are stored. */
  readonly tested: readonly Predicate[]
  /** Tested only on whole rows. */
  readonly late: readonly Predicate[]
}

/** How a query's rows are found. It has one stage at least. */
export interface AccessPath {
  /** Picks the partitions by their static cells. Without `rows`, each head stands for its partition. */
  readonly heads?: Stage
  readonly rows?: Stage
}

export const EVERY_ROW: Stage = { searched: [], tested: [], late: [] }

export function driverOf({ searched, tested }: Stage): Predicate | undefined {
  return searched.length > 0 ? searched[0] : tested.at(0)
}
