import { isCollectionData } from './row'
import type { Cell, ColumnData, Deletion, Row, WriteTime } from './row'

/** Whether something written at `timestamp`, and dead since the second `deadSince`, can be forgotten. */
export type CanPurge = (timestamp: WriteTime, deadSince: number) => boolean

/** The row without the tombstones and expired data that can go, and without the values of other expired cells. */
export function purgeRow(row: Row, now: number, canPurge: CanPurge): Row {
  const keepDeletion = (deletion: Deletion | undefined): Deletion | undefined =>
    deletion && canPurge(deletion.timestamp, deletion.deletedAt) ? undefined : deletion

  const keepCell = <T extends Cell>(cell: T): T | undefined => {
    if (cell.value && now < cell.expiresAt) return cell
    if (canPurge(cell.timestamp, cell.expiresAt)) return undefined
    return cell.value ? { ...cell, value: null } : cell
  }

  const keepData = (data: ColumnData | undefined): ColumnData | undefined => {
    if (!data || !isCollectionData(data)) return data && keepCell(data)
    const deletion = keepDeletion(data.deletion)
    const elements = data.elements.flatMap((element) => keepCell(element) ?? [])
    return deletion || elements.length > 0 ? { deletion, elements } : undefined
  }

  const { marker } = row
  return {
    key: row.key,
    keyValues: row.keyValues,
    marker: marker && marker.expiresAt <= now && canPurge(marker.timestamp, marker.expiresAt) ? undefined : marker,
    deletion: keepDeletion(row.deletion),
    ranges: row.ranges.filter((range) => keepDeletion(range.deletion)),
    cells: row.cells.map(keepData),
  }
}
