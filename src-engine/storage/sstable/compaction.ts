import type { TableDefinition } from '../../schema'
import { columnsToMerge } from '../rows/key-spelling'
import { mergeRows, underHead } from '../rows/merge'
import { purgeRow } from '../rows/purge'
import type { Row, WriteTime } from '../rows/row'
import { simpleStateTimestamp } from '../rows/row-codec'
import { KeyLayout } from '../rows/row-key'
import { mergedByKey } from './merged-by-key'
import type { RowPlace } from './merged-by-key'
import type { SSTable } from './sstable'
import type { SimpleRow, Slice, SSTableWriter } from './sstable-writer'

export interface Compaction {
  readonly table: TableDefinition
  readonly inputs: readonly SSTable[]
  /** The table's other SSTables, and the earliest write in its memtables: a tombstone stays if it may cover them. */
  readonly others: readonly SSTable[]
  readonly oldestInMemory: WriteTime
  readonly now: number
}

class StoredSimpleRow implements SimpleRow {
  private constructor(
    private readonly place: RowPlace,
    readonly timestamp: WriteTime,
  ) {}

  /** Undefined unless the row is simple. */
  static at(place: RowPlace): StoredSimpleRow | undefined {
    const timestamp = simpleStateTimestamp(place.sstable.states.reader(place.number))
    if (timestamp === undefined) return undefined
    const row = new StoredSimpleRow(place, timestamp)
    return place.sstable.properties.columns.some(({ id, isCollection }) => isCollection && row.value(id))
      ? undefined
      : row
  }

  key(): Slice {
    const { keys } = this.place.sstable
    keys.seek(this.place.number)
    return keys
  }

  state(): Slice {
    const { states } = this.place.sstable
    states.seek(this.place.number)
    return states
  }

  value(columnId: number): Slice | undefined {
    const values = this.place.sstable.values(columnId)
    return values?.seek(this.place.number) ? values : undefined
  }
}

/** Merges SSTables into one, a row at a time. `tick` is told the share that is done. */
export async function compact(
  compaction: Compaction,
  writer: SSTableWriter,
  tick: (fraction: number) => void,
): Promise<void> {
  const { table, inputs, others, oldestInMemory, now } = compaction
  const layout = new KeyLayout(table)
  const wanted = columnsToMerge(table)
  let head: Row | undefined

  for (const { key, holders } of mergedByKey(inputs, tick)) {
    if (writer.file.isBehind) await writer.file.catchUp()
    if (head && !key.startsWith(head.key)) head = undefined
    const simple = holders.length === 1 && !head?.deletion && !head?.ranges.length && StoredSimpleRow.at(holders[0])
    if (simple) {
      writer.addSimple(simple)
      continue
    }
    const row = underHead(
      holders.map(({ sstable, number }) => sstable.row(number, key, wanted)).reduce(mergeRows),
      head,
    )
    if (layout.isHead(key)) head = row
    const canPurge = (timestamp: WriteTime, deadSince: number): boolean =>
      deadSince + table.options.gcGraceSeconds < now &&
      timestamp < oldestInMemory &&
      others.every((other) => timestamp < other.oldestWrite || !other.mayContain(key))
    writer.add(purgeRow(row, now, canPurge))
  }
}
