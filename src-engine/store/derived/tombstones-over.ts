import {
  compareSpellings,
  coveringDeletion,
  isCollectionData,
  isEmptyRow,
  isLiveCell,
  NO_RANGES,
  oldestWrite,
} from '../../storage'
import type { Cell, ColumnData, Deletion, Row } from '../../storage'

/**
 * The stored tombstones and expired data that may hide a part of a backdated write, as a row to write with it. A
 * compaction that began before the write can drop the originals, and the hidden part would then come to life with no
 * derived rows. `stored` is the row under `head`, its partition's.
 */
export function tombstonesOver(
  written: Row,
  stored: Row | undefined,
  head: Row | undefined,
  now: number,
): Row | undefined {
  const oldest = oldestWrite(written, Infinity)
  const hiding = (deletion: Deletion | undefined): Deletion | undefined =>
    deletion && deletion.timestamp >= oldest ? deletion : undefined
  const hides = (cell: Cell): boolean => cell.timestamp >= oldest && !isLiveCell(cell, now)
  const hidingData = (data: ColumnData | undefined): ColumnData | undefined => {
    if (!data || !isCollectionData(data)) return data && hides(data) ? data : undefined
    const part = { deletion: hiding(data.deletion), elements: data.elements.filter(hides) }
    return (part.deletion ?? part.elements.length > 0) ? part : undefined
  }

  // A tombstone in any column may be what keeps the stored spelling of the key.
  const isRespelled = stored && compareSpellings(stored, written) !== 0
  const marker = stored?.marker
  const row: Row = {
    key: written.key,
    keyValues: (stored ?? written).keyValues,
    marker: marker && marker.timestamp >= oldest && marker.expiresAt <= now ? marker : undefined,
    deletion: hiding(stored?.deletion ?? coveringDeletion(head, written.key)),
    ranges: NO_RANGES,
    cells: isRespelled
      ? stored.cells.map(hidingData)
      : written.cells.map((data, id) => data && hidingData(stored?.cells[id])),
  }
  return isEmptyRow(row) ? undefined : row
}
