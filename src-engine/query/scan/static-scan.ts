import { intersectRanges, partitionOf, prefixRange } from '../../storage'
import type { ScanRange } from './candidates'
import { GIVE_WAY } from './merging-scan'
import type { ResumableScan, Scan } from './merging-scan'
import type { RowView } from './row-view'

/** Finds the partitions whose static cell passes a predicate, and scans the rows of each. Only in ascending order. */
export class StaticScan implements Scan {
  private range: ScanRange = { from: '', to: '', withinPartition: false }
  private inPartition: boolean = false

  constructor(
    private readonly heads: ResumableScan,
    private readonly rows: Scan,
  ) {}

  open(range: ScanRange): void {
    this.range = range
    this.inPartition = false
    // The range may start inside a partition, after its head.
    this.heads.open({ ...range, from: partitionOf(range.from) })
  }

  next(): RowView | typeof GIVE_WAY | undefined {
    for (;;) {
      if (this.inPartition) {
        const row = this.rows.next()
        if (row) return row
        this.inPartition = false
      }
      const head = this.heads.next()
      if (head === undefined || head === GIVE_WAY) return head
      const key = head.key()
      this.heads.passed(key)
      this.rows.open({ ...intersectRanges(this.range, prefixRange(key)), withinPartition: true })
      this.inPartition = true
    }
  }
}
