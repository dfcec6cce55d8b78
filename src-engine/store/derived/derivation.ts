import type { IndexDefinition, TableDefinition } from '../../schema'
import { covers, NO_RANGES } from '../../storage'
import type { Row } from '../../storage'

/** A table whose rows follow from those of another: a materialized view, or a legacy index's hidden table. */
export interface Derived {
  readonly table: TableDefinition
  /** Set for a hidden table. */
  readonly index?: IndexDefinition
}

/** How a derived table's rows follow from a base row or head, merged from all its sources. */
export interface Derivation {
  /** Whatever is in the rows is written at `timestamp`, and expires when the base row stops implying it. */
  rows(base: Row, timestamp: number, now: number): Row[]
  /** The two states without parts that give the same derived rows in both. What they share is the same objects. */
  narrow?(before: Row, after: Row): [before: Row, after: Row]
}

/** Whether a base row's key passes a view's WHERE clause. The query layer, which knows CQL's terms, supplies it. */
export type ViewFilter = (view: TableDefinition, base: TableDefinition) => (row: Row) => boolean

/**
 * The writes that turn the derived rows of one state of a base row into those of the next. A derived row is always
 * replaced whole, at a time of Sibyl's own, so the base row's timestamps cannot make an old one win. The change takes the
 * write times `timestamp - 1` and `timestamp`.
 */
export function derivedChanges(
  derivation: Derivation,
  before: Row | undefined,
  after: Row | undefined,
  timestamp: number,
  now: number,
): Row[] {
  if (before === after) return []
  if (before && after && derivation.narrow) [before, after] = derivation.narrow(before, after)
  const added = after ? derivation.rows(after, timestamp, now) : []
  if (!before) return added
  const earlierRows = derivation.rows(before, timestamp, now)
  const deletion = { timestamp: timestamp - 1, deletedAt: now }
  const removal = ({ key, keyValues }: Row): Row => ({
    key,
    keyValues,
    marker: undefined,
    deletion,
    ranges: NO_RANGES,
    cells: [],
  })
  if (added.length === 0) return earlierRows.map(removal)
  const old = new Map(earlierRows.map((row) => [row.key, row]))
  const changes: Row[] = []
  for (const row of added) {
    const earlier = old.get(row.key)
    old.delete(row.key)
    if (!earlier) changes.push(row)
    else if (!covers(earlier, row) || !covers(row, earlier)) changes.push({ ...row, deletion })
  }
  for (const row of old.values()) changes.push(removal(row))
  return changes
}
