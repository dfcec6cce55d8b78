import type { Binary, BinaryRange, SSTable } from '../../storage'
import type { WorkCounters } from '../api'
import type { SourceTally, StageProbe } from './profile'
import type { Stage } from './stage'

/** `withinPartition` lets a Bloom filter rule an SSTable out. */
export interface ScanRange extends BinaryRange {
  readonly withinPartition: boolean
}

export interface Search {
  readonly stage: Stage
  /** With `rows-or-heads`, a partition with live static cells and no live row gives its head. */
  readonly gives: 'rows' | 'rows-or-heads' | 'heads'
  readonly reversed: boolean
  /** Whether the scan has run before: for an earlier page, or on an earlier version of the table. */
  readonly resumes: boolean
  readonly work: WorkCounters
  /** The numbers of the SSTables that `work` has counted. */
  readonly counted: Set<number>
  readonly probe: StageProbe | undefined
}

/** After this many rows without a candidate a source offers the last of them anyway, which lets the scan give way. */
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
  /** Whether the candidate is offered only on account of `LONGEST_RUN`. */
  readonly isIdle: boolean
  readonly tally: SourceTally
}
