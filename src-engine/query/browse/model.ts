// What the grid and the engine exchange. All of it is plain JSON data.
import type { Result, WorkCounters } from '../api'

/** A value's bytes in hexadecimal, which no spelling or time zone can change. */
export type HexValue = string | null
export type HexRow = HexValue[]

export interface Query {
  readonly cql: string
  readonly keyspace?: string
}

export interface PageRequest extends Query {
  readonly pageSize: number
  readonly pagingState?: string
}

export interface HexPage {
  readonly result: Result<HexRow>
  readonly milliseconds: number
}

/** Pages that were counted and not read. */
export interface Skipped {
  /** The paging state after each page that more rows follow. */
  readonly bookmarks: readonly string[]
  /** Present once the end is reached: how many rows follow the last bookmark. */
  readonly lastPageRows?: number
  /** How much of the table lies behind the last bookmark, where that is known. */
  readonly fraction?: number
  readonly work: WorkCounters
  readonly milliseconds: number
}

export interface MatchRequest extends Query {
  readonly column: string
  readonly values: readonly HexValue[]
}

/** From and to, in UTF-16 units. */
export type TextSpan = readonly [number, number]

export interface TableName {
  readonly keyspace: string
  readonly table: string
}

export interface RowRequest extends TableName {
  /** The primary key. Its clustering values are null where a partition has only static cells. */
  readonly key: readonly HexValue[]
}

export interface CellFact {
  /** Microseconds since 1970, in decimal digits. */
  readonly writeTime: string
  /** The seconds that are left, or null if it never expires. */
  readonly ttl: number | null
}

export interface ColumnFacts {
  readonly column: string
  readonly value: HexValue
  /** One for a single value. A type that is not frozen has one for each element or field, null for a null field. */
  readonly cells: readonly (CellFact | null)[]
}

export interface CellChange {
  readonly column: string
  /** The column's type when the value was entered. */
  readonly type: string
  readonly value: HexValue
  /** The value that the user saw, and means to replace. */
  readonly was: HexValue
}

export interface RowChange {
  readonly kind: 'insert' | 'update' | 'delete'
  /** As in `RowRequest`, and empty for an insert. Null clustering values name the partition's static cells. */
  readonly key: readonly HexValue[]
  /** An update that has a key column here moves the row. */
  readonly cells: readonly CellChange[]
}

export interface ChangeRequest extends TableName {
  /** A table of the same name that was made later has another. */
  readonly tableId: number
  readonly changes: readonly RowChange[]
}

export interface ChangeVerdict {
  /** Why the change cannot be applied. */
  readonly problem?: string
  /** An effect that the user may not expect. */
  readonly note?: string
}

export interface ChangePlan {
  /** One statement or batch, for the changes that have no problem. Empty if there is none. */
  readonly cql: string
  /** One for each change. */
  readonly verdicts: readonly ChangeVerdict[]
}
