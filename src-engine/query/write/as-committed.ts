import { isCollectionData, mergeRows } from '../../storage'
import type { Binary, Row } from '../../storage'

/**
 * The rows that a transaction writes to one partition at `timestamp`, as Cassandra commits them. It merges the changes
 * to each row, then moves all deletions a microsecond back. A partition or range deletion therefore spares what the
 * same batch writes.
 */
export function asCommitted(rows: readonly Row[], partition: Binary, timestamp: number): Row[] {
  const sweeping: Row[] = []
  const merged = new Map<Binary, Row>()
  for (const row of rows) {
    const earlier = merged.get(row.key)
    if (row.ranges.length > 0 || (row.deletion && row.key === partition)) sweeping.push(row)
    else merged.set(row.key, earlier ? { ...mergeRows(earlier, row), keyValues: earlier.keyValues } : row)
  }

  const movedBack = <T extends { deletion: Row['deletion'] }>(part: T): T =>
    part.deletion ? { ...part, deletion: { ...part.deletion, timestamp: timestamp - 1 } } : part
  return [...sweeping, ...merged.values()].map((row) => ({
    ...movedBack(row),
    ranges: row.ranges.map(movedBack),
    cells: row.cells.map((data) => (data && isCollectionData(data) ? movedBack(data) : data)),
  }))
}
