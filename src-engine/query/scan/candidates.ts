import type { Binary, BinaryRange, SSTable } from '../../storage'
import type { WorkCounters } from '../api'
import type { Predicate } from '../where/predicate'

/** `withinPartition` lets a Bloom filter rule an SSTable out. */
export interface ScanRange extends BinaryRange {
  readonly withinPartition: boolean
}

export interface Search {
  /**
   * The predicate that picks the candidates, the same in every source. A merged row has each value from one source, so
   * if it passes this predicate, then so does its version there. That does not hold for two predicates together.
   */
  readonly driver: Predicate | undefined
  /** The other predicates on a row's own columns. */
  readonly filters: readonly Predicate[]
  readonly reversed: boolean
  /** Whether the scan has run before: for an earlier page, or on an earlier version of the table. */
  readonly resumes: boolean
  readonly work: WorkCounters
  /** The numbers of the SSTables that `work` has counted. */
  readonly searched: Set<number>
}

/** After this many rows without a candidate a source offers one anyway, which lets the scan give way. */
export const LONGEST_RUN = 4096

/** The rows of one memtable or SSTable that may match, in the order of the scan. */
export interface Candidates {
  /** Moves to the first candidate in the range, and tells whether there is one. */
  open(range: ScanRange): boolean
  advance(): boolean
  key(): Binary
  /** Set where the candidate is known to match, and is what a query sees as it is stored at `number`. */
  readonly settledIn: SSTable | undefined
  readonly number: number
}
