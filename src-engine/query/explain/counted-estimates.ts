import type { TableStore } from '../../store'
import { Estimates } from '../planner/estimates'
import { withMatches } from '../planner/selectivity'
import { sum } from '../planner/table-size'
import type { BoundSelect } from '../select/bind-select'
import type { Predicate } from '../where/predicate'

/** A person waits for these, and not a query, so they can look at many more rows than the planner does. */
const EFFORT = 4096

/** Estimates to base findings on. What an attached index serves is counted in it. */
export function countedEstimates(table: TableStore, { ranges, predicates }: BoundSelect): Estimates {
  const estimates = new Estimates(table, ranges, EFFORT)
  for (const predicate of predicates) {
    if (!predicate.search) continue
    const selectivity = { isRough: false, search: { lists: 0, postings: 0 } }
    estimates.correct(
      predicate,
      withMatches(selectivity, predicate, countMatches(table, predicate.search), estimates.size),
    )
  }
  return estimates
}

function countMatches(table: TableStore, { index, query }: NonNullable<Predicate['search']>): number {
  const work = { postingsRead: 0 }
  const inFiles = sum(table.sstables, (sstable) => {
    const { superseded } = table.standingOf(sstable)
    const rows = index.fileOf(sstable).search(query, work)
    let count = 0
    for (let row = rows.next(0); row < rows.capacity; row = rows.next(row + 1)) if (!superseded.has(row)) count++
    return count
  })
  return inFiles + sum(table.memtables, (memtable) => index.memoryOf(memtable).search(query, work).length)
}
