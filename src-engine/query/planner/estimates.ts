import type { AccessPath, Stage } from '../scan/stage'
import type { Predicate } from '../where/predicate'
import { estimateSelectivity } from './selectivity'
import type { Selectivity } from './selectivity'
import type { TableSize } from './table-size'

/** The rows that pass through a stage if nothing stops it. Predicates are taken to be independent. */
export interface Flow {
  /** Those in its key ranges. */
  readonly input: number
  /** After the index searches, after the tests in place, and after the late ones. */
  readonly candidates: number
  readonly fetched: number
  readonly given: number
}

/** What is expected of one query on the table as it is now. Each figure is worked out when it is first asked for. */
export class Estimates {
  private readonly known: Map<Predicate, Selectivity> = new Map()

  constructor(readonly size: TableSize) {}

  of(predicate: Predicate): Selectivity {
    let selectivity = this.known.get(predicate)
    if (!selectivity) this.known.set(predicate, (selectivity = estimateSelectivity(predicate, this.size)))
    return selectivity
  }

  /** Replaces an estimate by something better. */
  correct(predicate: Predicate, selectivity: Selectivity): void {
    this.known.set(predicate, selectivity)
  }

  shareOf(predicates: readonly Predicate[]): number {
    let share = 1
    for (const predicate of predicates) share *= this.of(predicate).share
    return share
  }

  flows({ heads, rows }: AccessPath): { readonly heads?: Flow; readonly rows?: Flow } {
    const { size } = this
    if (!heads) return { rows: rows && this.flow(rows, size.rowsInRanges) }
    const ofHeads = this.flow(heads, size.partitionsInRanges)
    // The heads have passed these already, and the rows only check that they still do.
    const ofRows = rows && this.flow({ ...rows, late: [] }, (size.rowsInRanges * ofHeads.given) / (ofHeads.input || 1))
    return { heads: ofHeads, rows: ofRows }
  }

  /** How many of the partitions in the ranges hold this share of their rows, if it is spread by chance. */
  partitionsWith(share: number): number {
    const { partitionsInRanges: partitions, rowsInRanges: rows } = this.size
    return partitions === 0 ? 0 : Math.min(rows * share, partitions * (1 - (1 - share) ** (rows / partitions)))
  }

  /** The partitions that have a row that passes all the predicates. */
  partitionsPassing(predicates: readonly Predicate[]): number {
    const onPartitions = predicates.filter(({ column }) => column.kind === 'static' || column.kind === 'partition')
    const onRows = predicates.filter((predicate) => !onPartitions.includes(predicate))
    const withRows = onRows.length > 0 ? this.partitionsWith(this.shareOf(onRows)) : this.size.partitionsInRanges
    return withRows * this.shareOf(onPartitions)
  }

  private flow({ searched, tested, late }: Stage, input: number): Flow {
    const candidates = input * this.shareOf(searched)
    const fetched = candidates * this.shareOf(tested)
    return { input, candidates, fetched, given: fetched * this.shareOf(late) }
  }
}
