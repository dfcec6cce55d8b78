import BTree from 'sorted-btree'
import { compareBinary } from './binary'
import type { Binary, BinaryRange } from './binary'
import { mergeRows } from './rows/merge'
import { forEachLiveness, oldestWrite } from './rows/row'
import type { Row, WriteTime } from './rows/row'

/** Roughly what the objects of a row, and of a cell, take on the heap beside their bytes. */
const ROW_OVERHEAD = 400
const CELL_OVERHEAD = 250

/** The recent writes to a table, merged by row and in key order. */
export class Memtable {
  /**
   * Every write, in order. Whatever is derived from a memtable, its indexes for one, remembers how many of these it has
   * seen and catches up when it is next used.
   */
  readonly writes: Row[] = []
  memory: number = 0
  oldestWrite: WriteTime = Infinity
  /** The commit log frames that its first and last writes came from. */
  firstSequence: number = Infinity
  lastSequence: number = 0
  private readonly rows: BTree<Binary, Row> = new BTree(undefined, compareBinary)
  /** The same rows. Finding one here takes a hash, where the tree takes a dozen comparisons. */
  private readonly byKey: Map<Binary, Row> = new Map()

  get rowCount(): number {
    return this.rows.size
  }

  /** A row keeps the spelling of its key that came first, as in Cassandra, unless views must be able to follow it. */
  apply(row: Row, recordBytes: number, sequence: number, hasViews?: () => boolean): void {
    const existing = this.byKey.get(row.key)
    let merged = existing ? mergeRows(existing, row) : row
    if (existing && merged.keyValues !== existing.keyValues && !hasViews?.())
      merged = { ...merged, keyValues: existing.keyValues }
    this.rows.set(row.key, merged)
    this.byKey.set(row.key, merged)
    this.writes.push(row)
    this.memory += recordBytes + ROW_OVERHEAD
    forEachLiveness(row, () => (this.memory += CELL_OVERHEAD))
    this.oldestWrite = oldestWrite(row, this.oldestWrite)
    this.firstSequence = Math.min(this.firstSequence, sequence)
    this.lastSequence = sequence
  }

  get(key: Binary): Row | undefined {
    return this.byKey.get(key)
  }

  /** No write may be applied while this runs. */
  *range({ from, to }: BinaryRange, reversed: boolean = false): Generator<Row, void> {
    const entries = reversed ? this.rows.entriesReversed(to, undefined, true) : this.rows.entries(from)
    for (const [key, row] of entries) {
      if (key < from || key >= to) return
      yield row
    }
  }
}
