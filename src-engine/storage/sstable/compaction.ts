import type { TableDefinition } from '../../schema'
import type { Binary } from '../binary'
import { mergeRows, underHead } from '../rows/merge'
import { purgeRow } from '../rows/purge'
import type { Row, WriteTime } from '../rows/row'
import { simpleStateTimestamp } from '../rows/row-codec'
import { KeyLayout } from '../rows/row-key'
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

class Input implements SimpleRow {
  number: number = -1
  /** Undefined after the last row. */
  currentKey: Binary | undefined = undefined
  timestamp: WriteTime = 0
  private readonly collectionIds: readonly number[]

  constructor(readonly sstable: SSTable) {
    this.collectionIds = sstable.properties.columns.filter((column) => column.isCollection).map(({ id }) => id)
    this.advance()
  }

  advance(): void {
    this.currentKey = ++this.number < this.sstable.rowCount ? this.sstable.keys.binary(this.number) : undefined
  }

  /** Whether the current row is a `SimpleRow`. */
  isSimple(): boolean {
    const timestamp = simpleStateTimestamp(this.sstable.states.reader(this.number))
    if (timestamp === undefined || this.collectionIds.some((id) => this.value(id))) return false
    this.timestamp = timestamp
    return true
  }

  key(): Slice {
    this.sstable.keys.seek(this.number)
    return this.sstable.keys
  }

  state(): Slice {
    const { states } = this.sstable
    states.seek(this.number)
    return states
  }

  value(columnId: number): Slice | undefined {
    const values = this.sstable.values(columnId)
    return values?.seek(this.number) ? values : undefined
  }
}

/** Merges SSTables into one, a row at a time. `tick` is told the share that is done. */
export function compact(compaction: Compaction, writer: SSTableWriter, tick: (fraction: number) => void): void {
  const { table, others, oldestInMemory, now } = compaction
  const layout = new KeyLayout(table)
  const inputs = compaction.inputs.map((sstable) => new Input(sstable))
  const total = inputs.reduce((sum, input) => sum + input.sstable.rowCount, 0)
  let head: Row | undefined

  for (let written = 0; ; written++) {
    if (written % 1024 === 0) tick(inputs.reduce((sum, input) => sum + input.number, 0) / total)
    const key = leastKey(inputs)
    if (key === undefined) return
    const holders = inputs.filter((input) => input.currentKey === key)
    if (head && !key.startsWith(head.key)) head = undefined

    if (holders.length === 1 && !head?.deletion && !head?.ranges.length && holders[0].isSimple()) {
      writer.addSimple(holders[0])
    } else {
      const merged = holders.map(({ sstable, number }) => sstable.row(number, key)).reduce(mergeRows)
      const row = underHead(merged, head)
      if (layout.isHead(key)) head = row
      const canPurge = (timestamp: WriteTime, deadSince: number): boolean =>
        deadSince + table.options.gcGraceSeconds < now &&
        timestamp < oldestInMemory &&
        others.every((other) => timestamp < other.oldestWrite || !other.mayContain(key))
      writer.add(purgeRow(row, now, canPurge))
    }
    for (const holder of holders) holder.advance()
  }
}

function leastKey(inputs: readonly Input[]): Binary | undefined {
  let least: Binary | undefined
  for (const { currentKey } of inputs) {
    if (currentKey !== undefined && (least === undefined || currentKey < least)) least = currentKey
  }
  return least
}
