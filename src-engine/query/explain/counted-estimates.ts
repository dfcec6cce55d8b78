import type { TableStore } from '../../store'
import { Estimates } from '../planner/estimates'
import { withMatches } from '../planner/selectivity'
import { sum } from '../planner/table-size'
import type { BoundSelect } from '../select/bind-select'
import type { Predicate } from '../where/predicate'
import type { MatchSamples } from './match-samples'

/** A person waits for these, and not a query, so they can look at many more rows than the planner does. */
const EFFORT = 4096

/**
 * Estimates to base findings on. What an attached index serves is counted in it, and samples show how predicates go
 * together, as a city does with its state.
 */
export class CountedEstimates extends Estimates {
  constructor(
    table: TableStore,
    { ranges, predicates }: BoundSelect,
    private readonly samples: MatchSamples,
  ) {
    super(table, ranges, EFFORT)
    for (const predicate of predicates) {
      if (!predicate.search) continue
      const selectivity = { isRough: false, search: { lists: 0, postings: 0 } }
      this.correct(predicate, withMatches(selectivity, predicate, countMatches(table, predicate.search), this.size))
    }
  }

  override shareOf(predicates: readonly Predicate[]): number {
    const found = this.sampled(predicates)
    if (!found) return super.shareOf(predicates)
    return Math.min(1, found.rows / (this.size.rowsInRanges || 1)) * super.shareOf(found.others)
  }

  override partitionsPassing(predicates: readonly Predicate[]): number {
    const found = this.sampled(predicates)
    return found ? found.partitions * super.shareOf(found.others) : super.partitionsPassing(predicates)
  }

  /** By the sample that tells most, for all the predicates but the `others`, which have none. */
  private sampled(
    predicates: readonly Predicate[],
  ): { rows: number; partitions: number; others: Predicate[] } | undefined {
    const covered = predicates.filter((predicate) => this.samples.has(predicate))
    const rank = (predicate: Predicate): number =>
      this.samples.get(predicate)?.isWhole ? -1 : this.of(predicate).share
    const [driver] = covered.toSorted((a, b) => rank(a) - rank(b))
    const sample = this.samples.get(driver)
    if (!sample) return undefined
    const { rows, partitions } = sample.count(covered)
    const scale = sample.isWhole ? 1 : (this.size.rowsInRanges * this.of(driver).share) / sample.rows
    // Where no row of a part passes, one of the rest may.
    const scaled = (count: number): number => (sample.isWhole ? count : Math.max(count, 0.5) * scale)
    return {
      rows: scaled(rows),
      partitions: Math.min(scaled(partitions), this.size.partitionsInRanges),
      others: predicates.filter((predicate) => !covered.includes(predicate)),
    }
  }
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
