import { columnsToMerge, coveringDeletion, isLiveRow, mergeRows, partitionOf, underHead } from '../storage'
import type { Binary, Memtable, Row, WriteTime } from '../storage'
import { isMultiCell } from '../types'
import type { TableStore } from './table-store'

/** Puts rows together from all of a table's memtables and SSTables. It serves while the table's version stays. */
export class RowReader {
  private readonly memtables: readonly Memtable[]
  private readonly current: ReadonlySet<number> | undefined
  private partition: Binary | undefined = undefined
  private partitionHead: Row | undefined = undefined

  constructor(
    readonly table: TableStore,
    private readonly now: number,
    /** The columns whose cells the caller will look at. By default, all. */
    private readonly wanted?: ReadonlySet<number>,
    /** Writes that the table does not have yet. */
    private readonly pending?: Memtable,
  ) {
    this.current = columnsToMerge(table.definition)
    this.memtables = pending ? [...table.memtables, pending] : table.memtables
  }

  /** The row, or the head, if a query sees it. */
  liveRow(key: Binary): Row | undefined {
    const { now, wanted } = this
    const { columns } = this.table.definition
    const row = this.storedRow(key, wanted)
    if (!row || isLiveRow(wanted ? onlyCells(row, wanted) : row, columns, now)) return row
    // A cell that was not read may keep the row alive.
    const whole = wanted && this.storedRow(key)
    return whole && isLiveRow(whole, columns, now) ? row : undefined
  }

  /** The row, or the head, live or not. */
  storedRow(key: Binary, wanted?: ReadonlySet<number>): Row | undefined {
    const head = this.headOf(key)
    if (this.partition === key) return head
    const merged = this.merge(key, wanted)
    return merged && underHead(merged, head)
  }

  /** Whether a tombstone of the cell, or of anything around it, is still kept. */
  wasDeleted(key: Binary, columnId: number): boolean {
    const head = this.headOf(key)
    const row = this.partition === key ? head : this.merge(key, undefined)
    const data = row?.cells[columnId]
    return !!(row?.deletion ?? coveringDeletion(head, key)) || (!!data && 'value' in data && !data.value)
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
    const { table } = this
    let merged: Row | undefined
    let isWritten = false
    let oldest: WriteTime = Infinity
    for (const memtable of this.memtables) {
      const row = memtable.get(key)
      if (!row) continue
      merged = merged ? mergeRows(merged, row) : row
      isWritten ||= memtable !== this.pending
      if (memtable.oldestWrite < oldest) oldest = memtable.oldestWrite
    }
    // SSTables from before all those writes can change no cell that they have. None is left out unless all are, since it
    // may have the tombstone for another's marker.
    const isAnswered = merged && wanted && !isHead && this.hasPlainCells(merged, wanted)
    if (isAnswered && table.sstables.every(({ newestChange }) => newestChange < oldest)) return merged
    for (const sstable of table.sstables) {
      const number = isHead ? -1 : isWritten ? table.standings.numberOfWritten(sstable, key) : sstable.find(key)
      const row = isHead ? sstable.head(key) : number >= 0 && sstable.row(number, key, wanted ?? this.current)
      if (row) merged = merged ? mergeRows(merged, row) : row
    }
    return merged
  }

  private hasPlainCells({ cells }: Row, wanted: ReadonlySet<number>): boolean {
    for (const { id, kind, type } of this.table.definition.columns) {
      if (kind === 'regular' && wanted.has(id) && (!cells[id] || isMultiCell(type))) return false
    }
    return true
  }
}

/** A memtable's row has cells that were not wanted, and an SSTable may hold unread tombstones for those. */
function onlyCells(row: Row, wanted: ReadonlySet<number>): Row {
  return row.marker && row.marker.ttl === 0
    ? row
    : { ...row, cells: row.cells.map((data, id) => (wanted.has(id) ? data : undefined)) }
}
