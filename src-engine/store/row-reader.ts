import { coveringDeletion, isLiveRow, mergeRows, partitionOf, underHead } from '../storage'
import type { Binary, Row } from '../storage'
import type { TableStore } from './table-store'

/** Puts rows together from all of a table's memtables and SSTables. It serves while the table's version stays. */
export class RowReader {
  private partition: Binary | undefined = undefined
  private partitionHead: Row | undefined = undefined

  constructor(
    private readonly table: TableStore,
    private readonly now: number,
    /** The columns whose cells the caller will look at. By default, all. */
    private readonly wanted?: ReadonlySet<number>,
  ) {}

  /** The row, or the head, if a query sees it. */
  liveRow(key: Binary): Row | undefined {
    const { table, now, wanted } = this
    const { columns } = table.definition
    const head = this.headOf(key)
    if (head?.key === key) return isLiveRow(head, columns, now) ? head : undefined
    const merged = this.merge(key, wanted)
    if (!merged) return undefined
    const row = underHead(merged, head)
    if (isLiveRow(wanted ? onlyCells(row, wanted) : row, columns, now)) return row
    // A cell that was not read may keep the row alive.
    const whole = wanted && this.merge(key, undefined)
    return whole && isLiveRow(underHead(whole, head), columns, now) ? row : undefined
  }

  /** Whether a tombstone of the cell, or of anything around it, is still kept. */
  wasDeleted(key: Binary, columnId: number): boolean {
    const row = this.merge(key, undefined)
    const data = row?.cells[columnId]
    return !!(row?.deletion ?? coveringDeletion(this.headOf(key), key)) || (!!data && 'value' in data && !data.value)
  }

  /** The head of the key's partition, live or not. */
  headOf(key: Binary): Row | undefined {
    if (this.table.layout.clusteringColumns.length === 0) return undefined
    if (this.partition === undefined || !key.startsWith(this.partition)) {
      this.partition = partitionOf(key)
      this.partitionHead = this.merge(this.partition, undefined, true)
    }
    return this.partitionHead
  }

  private merge(key: Binary, wanted: ReadonlySet<number> | undefined, isHead: boolean = false): Row | undefined {
    let merged: Row | undefined
    for (const memtable of this.table.memtables) {
      const row = memtable.get(key)
      if (row) merged = merged ? mergeRows(merged, row) : row
    }
    for (const sstable of this.table.sstables) {
      const number = isHead && sstable.properties.heads === 0 ? -1 : sstable.find(key)
      if (number < 0) continue
      const row = sstable.row(number, key, wanted)
      merged = merged ? mergeRows(merged, row) : row
    }
    return merged
  }
}

/** A memtable's row has cells that were not wanted, and an SSTable may hold unread tombstones for those. */
function onlyCells(row: Row, wanted: ReadonlySet<number>): Row {
  return row.marker && row.marker.ttl === 0
    ? row
    : { ...row, cells: row.cells.map((data, id) => (wanted.has(id) ? data : undefined)) }
}
