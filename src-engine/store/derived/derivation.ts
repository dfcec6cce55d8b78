import type { IndexDefinition, TableDefinition } from '../../schema'
import { covers, NO_RANGES } from '../../storage'
import type { Row } from '../../storage'

/** A table whose rows follow from those of another: a materialized view, or a legacy index's hidden table. */
export interface Derived {
  readonly table: TableDefinition
  /** Set for a hidden table. */
  readonly index?: IndexDefinition
}

/**
 * The derived rows of a base row or head, merged from all its sources. Whatever is in them is written at `timestamp`,
 * and expires when the base row stops implying it.
 */
export type Derive = (base: Row, timestamp: number, now: number) => Row[]

/** Whether a base row's key passes a view's WHERE clause. The query layer, which knows CQL's terms, supplies it. */
export type ViewFilter = (view: TableDefinition, base: TableDefinition) => (row: Row) => boolean

/**
 * The writes that turn the derived rows of one state of a base row into those of the next. A derived row is always
 * replaced whole, at a time of Sibyl's own, so the base row's timestamps cannot make an old one win. The change takes the
 * write times `timestamp - 1` and `timestamp`.
 */
export function derivedChanges(
  derive: Derive,
  before: Row | undefined,
  after: Row | undefined,
  timestamp: number,
  now: number,
): Row[] {
  const added = after ? derive(after, timestamp, now) : []
  if (!before) return added
  const old = new Map(derive(before, timestamp, now).map((row) => [row.key, row]))
  const deletion = { timestamp: timestamp - 1, deletedAt: now }
  const changes: Row[] = []
  for (const row of added) {
    const earlier = old.get(row.key)
    old.delete(row.key)
    if (!earlier) changes.push(row)
    else if (!covers(earlier, row) || !covers(row, earlier)) changes.push({ ...row, deletion })
  }
  for (const { key, keyValues } of old.values()) {
    changes.push({ key, keyValues, marker: undefined, deletion, ranges: NO_RANGES, cells: [] })
  }
  return changes
}
