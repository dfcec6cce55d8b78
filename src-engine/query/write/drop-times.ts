import { quoteName } from '../../cql'
import { portabilityNote } from '../../errors'
import { dropTimes } from '../../schema'
import type { DroppedColumn, TableDefinition } from '../../schema'
import { cellsIn } from '../../storage'
import type { ColumnData, WriteTime } from '../../storage'
import type { TableStore } from '../../store'

// Cassandra tells a column from a dropped one of its name by write time alone. Sibyl tells them by id, and so leaves
// out at the write what Cassandra would hide at each read.

/** Gives the warning for a write at `timestamp` that the column ignores, or undefined if it takes it. */
export type DropCheck = (name: string, timestamp: WriteTime) => string | undefined

export function compileDropCheck(table: TableDefinition): DropCheck {
  const times = dropTimes(table)
  return (name, timestamp) => {
    const droppedAt = times.get(name)
    if (droppedAt === undefined || timestamp > droppedAt) return undefined
    return (
      `Column ${quoteName(name)} was not written. It was dropped at timestamp ${droppedAt} and added again, ` +
      'and takes only later write times, as in Cassandra.'
    )
  }
}

export function hasValue(data: ColumnData): boolean {
  return cellsIn(data).some(({ value }) => value !== null)
}

/** The note for a drop after which Cassandra may keep values. SSTables are judged by their newest write to any column. */
export function survivorsNote(table: TableStore, { id, name, droppedAt }: DroppedColumn): string | undefined {
  const time = BigInt(droppedAt)
  const isLater = (data: ColumnData | undefined): boolean => cellsIn(data).some(({ timestamp }) => timestamp > time)
  const mayHaveSome =
    !table.isReadable ||
    table.sstables.some(({ newestWrite }) => newestWrite > time) ||
    table.memtables.some(({ writes }) => writes.some(({ cells }) => isLater(cells[id])))
  if (!mayHaveSome) return undefined
  return portabilityNote(
    `Sibyl drops all values of ${quoteName(name)}. Cassandra keeps those written after timestamp ${droppedAt}, ` +
      'and shows them if the column is added again.',
  )
}
