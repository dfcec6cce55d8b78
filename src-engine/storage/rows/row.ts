import type { Binary, BinaryRange } from '../binary'

/** Microseconds by convention, but any 64-bit integer: a number where that is exact, else a bigint. */
export type WriteTime = number | bigint

/** The `expiresAt` of something that is live and has no TTL. */
export const NEVER = Infinity

/** A row's cells are an array by column id, so a stored id past this is refused. */
export const MOST_COLUMN_IDS = 2 ** 17

export interface Liveness {
  readonly timestamp: WriteTime
  /** In seconds; 0 for none. */
  readonly ttl: number
  /** The second since 1970 from which it is dead. For a tombstone, that is when it was written. */
  readonly expiresAt: number
}

/** A null value is a tombstone or, if it has a TTL, an expired cell whose value compaction has dropped. */
export interface Cell extends Liveness {
  readonly value: Uint8Array | null
}

/** Deletes whatever it covers that was written at or before its timestamp. */
export interface Deletion {
  readonly timestamp: WriteTime
  /** Seconds since 1970, from which `gc_grace_seconds` count. */
  readonly deletedAt: number
}

/** A cell of a collection. A set keeps its element in `path`, a map its key, and a list nothing. */
export interface Element extends Cell {
  /** Identifies the element, and places it among the others. */
  readonly order: Binary
  readonly path: Uint8Array
}

/** A collection that is not frozen. */
export interface Collection {
  readonly deletion: Deletion | undefined
  /** Sorted by `order`. */
  readonly elements: readonly Element[]
}

export type ColumnData = Cell | Collection

/** Deletes the rows whose keys lie in its range. */
export interface RangeTombstone extends BinaryRange {
  readonly deletion: Deletion
}

/**
 * What one write, memtable or SSTable knows of a row. Rows are immutable.
 *
 * In a table with clustering columns, a partition may begin with a *head*: a row without clustering values, which holds
 * the static cells, the range tombstones and, as its `deletion`, the partition tombstone. A table without clustering
 * columns needs no heads, since deleting the partition is deleting its one row.
 */
export interface Row {
  readonly key: Binary
  /** The partition key's values, then the clustering values. */
  readonly keyValues: readonly Uint8Array[]
  /** Written by INSERT, and keeps the row alive when all its cells are null. */
  readonly marker: Liveness | undefined
  readonly deletion: Deletion | undefined
  /** Sorted, and without overlaps. */
  readonly ranges: readonly RangeTombstone[]
  /** By column id. */
  readonly cells: readonly (ColumnData | undefined)[]
}

export const NO_RANGES: readonly RangeTombstone[] = []

export function toWriteTime(value: bigint): WriteTime {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value
}

export function isCollectionData(data: ColumnData): data is Collection {
  return 'elements' in data
}

/** The one cell, or a collection's elements. */
export function cellsIn(data: ColumnData | undefined): readonly Cell[] {
  return !data ? [] : isCollectionData(data) ? data.elements : [data]
}

export function isLiveCell(cell: Cell, now: number): cell is Cell & { value: Uint8Array } {
  return cell.value !== null && now < cell.expiresAt
}

export function isLiveData(data: ColumnData | undefined, now: number): boolean {
  if (!data) return false
  return isCollectionData(data) ? data.elements.some((element) => isLiveCell(element, now)) : isLiveCell(data, now)
}

/** Whether a query sees the row. Only `columns` count, so that the cells of a dropped column do not. */
export function isLiveRow(row: Row, columns: readonly { readonly id: number }[], now: number): boolean {
  if (row.marker && now < row.marker.expiresAt) return true
  return columns.some((column) => isLiveData(row.cells[column.id], now))
}

/** The second from which the row is dead, if only its marker and `columns` count. */
export function liveUntil(row: Row, columns: readonly { readonly id: number }[]): number {
  let until = row.marker?.expiresAt ?? 0
  for (const { id } of columns) {
    for (const cell of cellsIn(row.cells[id])) if (cell.value) until = Math.max(until, cell.expiresAt)
  }
  return until
}

/** `expiresAt` must be after `now`. */
export function expiring(timestamp: WriteTime, expiresAt: number, now: number): Liveness {
  return { timestamp, ttl: expiresAt === NEVER ? 0 : expiresAt - now, expiresAt }
}

export function isEmptyRow(row: Row): boolean {
  return !row.marker && !row.deletion && row.ranges.length === 0 && row.cells.every((data) => !data)
}

/** Calls `visit` for the row's marker and for each of its cells and elements. */
export function forEachLiveness(row: Row, visit: (liveness: Liveness) => void): void {
  if (row.marker) visit(row.marker)
  for (const data of row.cells) {
    if (!data) continue
    if (isCollectionData(data)) data.elements.forEach((element) => visit(element))
    else visit(data)
  }
}

/** The earliest of `timestamp` and the write times of the row's data. */
export function oldestWrite(row: Row, timestamp: WriteTime): WriteTime {
  forEachLiveness(row, (liveness) => {
    if (liveness.timestamp < timestamp) timestamp = liveness.timestamp
  })
  return timestamp
}
