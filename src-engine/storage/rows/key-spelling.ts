import type { TableDefinition } from '../../schema'
import { compareBytes, isComposite } from '../../types'
import type { TypeSpec } from '../../types'
import { forEachLiveness, isCollectionData } from './row'
import type { Row, WriteTime } from './row'

// Equal values can have different bytes, as the decimals 1.0 and 1.00 do. In a clustering column they name one row, and in
// a partition key two.

const LOOSE_SCALARS: readonly string[] = ['decimal', 'varint', 'float', 'double', 'boolean']

/** Whether equal values of the type may have different bytes. */
export function hasSpellings(type: TypeSpec): boolean {
  return isComposite(type) || LOOSE_SCALARS.includes(type.kind)
}

/** For two versions of one row. */
export function compareSpellings(a: Row, b: Row): number {
  let order = 0
  for (let place = 1; place < a.keyValues.length && order === 0; place++)
    order = compareBytes(a.keyValues[place], b.keyValues[place])
  return order
}

/** The columns to read of a version that is to be merged, or undefined for all. A dropped one must not decide a spelling. */
export function columnsToMerge({ columns, droppedColumns }: TableDefinition): ReadonlySet<number> | undefined {
  return droppedColumns.length > 0 ? new Set(columns.map(({ id }) => id)) : undefined
}

/** A row's own deletion does not count, since whatever outlasts it is later. */
function latestWrite(row: Row): WriteTime {
  let latest: WriteTime = -Infinity
  const note = ({ timestamp }: { timestamp: WriteTime }): void => void (timestamp > latest && (latest = timestamp))
  forEachLiveness(row, note)
  for (const data of row.cells) if (data && isCollectionData(data) && data.deletion) note(data.deletion)
  return latest
}

/**
 * The key values of two versions of a row: those of the later write, or else the greater bytes. The order in which versions
 * are merged then has no bearing, so that a compaction cannot move the row to another partition of a view.
 */
export function winningSpelling(a: Row, b: Row): Row['keyValues'] {
  const order = compareSpellings(b, a)
  if (order === 0) return a.keyValues
  const [ofA, ofB] = [latestWrite(a), latestWrite(b)]
  return ofB > ofA || (ofB >= ofA && order > 0) ? b.keyValues : a.keyValues
}
