import { prefixRange, successor } from '../binary'
import type { Binary } from '../binary'
import { Bitset } from '../bitset'
import { isCollectionData } from '../rows/row'
import type { Row } from '../rows/row'
import type { SSTable } from './sstable'
import type { Twins } from './twins'

/**
 * How the rest of a table bears on the rows of one SSTable. A row that is neither superseded nor unsettled is what a query
 * sees, as it is. One that is unsettled and not tangled is *split*: each of its cells that is not outdated is the row's.
 */
export class RowStanding {
  /** The row can be passed over: another SSTable's version holds all that it does, or a tombstone covers it whole. */
  readonly superseded: Bitset
  /** The row has other versions, or is not plainly live. */
  readonly unsettled: Bitset
  /** The unsettled rows of which nothing is known until they are merged. */
  readonly tangled: Bitset
  /** By column id, the unsettled rows of which another version has a cell that beats this one's, or that this one lacks. */
  readonly outdated: (Bitset | undefined)[] = []
  readonly twins: Twins[] = []
  /** The superseded rows that a memtable has deleted, if there are any. */
  deleted: Bitset | undefined = undefined
  /** The numbers of the rows that a memtable has written. */
  readonly written: Map<Binary, number> = new Map()

  constructor(readonly sstable: SSTable) {
    this.superseded = new Bitset(sstable.rowCount)
    this.unsettled = new Bitset(sstable.rowCount)
    this.tangled = new Bitset(sstable.rowCount)
  }

  outdatedIn(columnId: number): Bitset {
    return (this.outdated[columnId] ??= new Bitset(this.sstable.rowCount))
  }

  isOutdated(number: number, columnId: number): boolean {
    return columnId < this.outdated.length && this.outdated[columnId]?.has(number) === true
  }

  /** Takes account of a head that lies elsewhere. */
  noteHead(head: Row): void {
    if (!this.sstable.mayContain(head.key)) return
    const whole = head.deletion ? [{ ...prefixRange(head.key), deletion: head.deletion }] : []
    // As in `coveringDeletion`, a range spares the head.
    const slices = head.ranges.map((range) => (range.from > head.key ? range : { ...range, from: successor(head.key) }))
    for (const range of [...whole, ...slices]) {
      const rows = this.sstable.rowsIn(range)
      const coversAll = range.deletion.timestamp >= this.sstable.newestWrite
      for (const set of coversAll ? [this.superseded] : [this.unsettled, this.tangled]) set.addRange(...rows)
    }
  }

  /** Takes account of a write to a memtable. It reads no values, and goes by the SSTable's newest write time. */
  noteWrite({ key, deletion, cells }: Row): void {
    const { newestWrite } = this.sstable
    const number = this.written.get(key) ?? this.sstable.find(key)
    if (number < 0) return
    this.written.set(key, number)
    if (deletion && deletion.timestamp >= newestWrite) {
      ;(this.deleted ??= new Bitset(this.sstable.rowCount)).add(number)
      return this.superseded.add(number)
    }
    this.unsettled.add(number)
    if (deletion) this.tangled.add(number)
    cells.forEach((data, id) => {
      if (!data) return
      const set = !isCollectionData(data) && data.timestamp > newestWrite ? this.outdatedIn(id) : this.tangled
      set.add(number)
    })
  }
}
