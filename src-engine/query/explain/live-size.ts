import { BEYOND_ALL, successor } from '../../storage'
import type { TableStore } from '../../store'
import { sum, TableSize } from '../planner/table-size'
import type { ScanRange } from '../scan/candidates'
import type { MatchSample } from './match-samples'

/** A person waits for these figures, and not a query, so they can look at many more rows than the planner does. */
const EFFORT = 4096

/** A table's size in the rows that a query would see: each once however many sources have it, and none that is dead. */
export class LiveSize extends TableSize {
  /** The live rows for each that is stored. */
  readonly liveShare: number
  private readonly liveInRanges: number

  constructor(
    table: TableStore,
    ranges: readonly ScanRange[],
    private readonly sample: MatchSample,
  ) {
    super(table, ranges, EFFORT)
    const stored = sum(ranges, (range) => this.storedIn(range))
    const place = ranges.findIndex(({ from, to }) => sample.lastKey >= from && sample.lastKey < to)
    const seen = [...ranges.slice(0, place), { ...ranges[place], to: successor(sample.lastKey) }]
    const storedSeen = sample.isWhole || place < 0 ? stored : sum(seen, (range) => this.storedIn(range))
    this.liveShare = Math.min(1, sample.rows / (storedSeen || 1))
    this.liveInRanges = sample.isWhole ? sample.rows : Math.max(sample.rows, stored * this.liveShare)
  }

  override get rows(): number {
    const [first] = this.ranges
    const isWhole = first?.from === '' && first.to === BEYOND_ALL
    return isWhole ? this.liveInRanges : Math.max(this.liveInRanges, super.rows)
  }

  override get rowsInRanges(): number {
    return this.liveInRanges
  }

  override get partitionsInRanges(): number {
    const estimated = super.partitionsInRanges
    // A partition can live by its static cells alone.
    if (this.ranges.at(0)?.withinPartition || this.table.definition.columns.some(({ kind }) => kind === 'static'))
      return estimated
    return this.sample.isWhole ? this.sample.passing([]).partitions.length : Math.min(estimated, this.liveInRanges)
  }
}
