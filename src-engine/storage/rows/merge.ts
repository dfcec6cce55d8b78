import { compareBytes } from '../../types'
import { partitionPoint } from '../binary'
import type { Binary } from '../binary'
import { winningSpelling } from './key-spelling'
import { isCollectionData, NEVER } from './row'
import type { Cell, Collection, ColumnData, Deletion, Element, Liveness, RangeTombstone, Row } from './row'

// Cassandra's rules for two versions of the same thing. Each function returns its first argument itself where the
// second adds nothing to it, which is how `covers` can tell.

export function laterDeletion(a: Deletion | undefined, b: Deletion | undefined): Deletion | undefined {
  if (!a || !b) return a ?? b
  return b.timestamp > a.timestamp || (b.timestamp === a.timestamp && b.deletedAt > a.deletedAt) ? b : a
}

function surviving<T extends Liveness>(written: T | undefined, deletion: Deletion | undefined): T | undefined {
  return written && deletion && written.timestamp <= deletion.timestamp ? undefined : written
}

/** At equal timestamps a tombstone beats a value with a TTL, which beats a value without. */
function tieRank({ ttl, expiresAt }: Liveness): number {
  if (expiresAt === NEVER) return 0
  return ttl > 0 ? 1 : 2
}

/** Positive where `b` wins, and 0 where only their values can decide. */
function compareLiveness(a: Liveness, b: Liveness): number {
  if (a.timestamp !== b.timestamp) return b.timestamp > a.timestamp ? 1 : -1
  return tieRank(b) - tieRank(a) || (a.expiresAt === b.expiresAt ? 0 : b.expiresAt - a.expiresAt)
}

function winningMarker(a: Liveness | undefined, b: Liveness | undefined): Liveness | undefined {
  if (!a || !b) return a ?? b
  return (compareLiveness(a, b) || b.ttl - a.ttl) > 0 ? b : a
}

function winningCell<T extends Cell>(a: T | undefined, b: T | undefined): T | undefined {
  if (!a || !b) return a ?? b
  const order = compareLiveness(a, b)
  if (order !== 0) return order > 0 ? b : a
  if (!a.value || !b.value) return a.value ? b : a
  return compareBytes(b.value, a.value) > 0 ? b : a
}

const NO_COLLECTION: Collection = { deletion: undefined, elements: [] }

function mergeCollections(a: Collection, b: Collection, covering: Deletion | undefined): Collection | undefined {
  const effective = laterDeletion(covering, laterDeletion(a.deletion, b.deletion))
  const deletion = effective === covering ? undefined : effective
  // Unless a new deletion comes, only the elements of `a` that lie among those of `b` can change.
  const narrow = effective === a.deletion && b.elements.length > 0
  const place = (isBefore: (order: Binary) => boolean): number =>
    partitionPoint(0, a.elements.length, (at) => isBefore(a.elements[at].order))
  const first = narrow ? place((order) => order < b.elements[0].order) : 0
  const limit = narrow ? place((order) => order <= b.elements[b.elements.length - 1].order) : a.elements.length
  const merged: Element[] = []
  for (let i = first, j = 0; i < limit || j < b.elements.length;) {
    const left = i < limit ? a.elements[i] : undefined
    const right = b.elements.at(j)
    const fromA = left && (!right || left.order <= right.order) ? a.elements[i++] : undefined
    const fromB = right && (!left || right.order <= left.order) ? b.elements[j++] : undefined
    const element = surviving(winningCell(fromA, fromB), effective)
    if (element) merged.push(element)
  }
  const elements = spliced(a.elements, first, limit, merged)
  if (!deletion && elements.length === 0) return undefined
  return deletion === a.deletion && elements === a.elements ? a : { deletion, elements }
}

/** What is left of two versions of a column under the deletion of their row. */
export function mergeData(
  a: ColumnData | undefined,
  b: ColumnData | undefined,
  covering: Deletion | undefined,
): ColumnData | undefined {
  const either = a ?? b
  if (!either) return undefined
  // A column id keeps its type, so both are of one kind.
  if (!isCollectionData(either)) return surviving(winningCell(a as Cell | undefined, b as Cell | undefined), covering)
  return mergeCollections((a ?? NO_COLLECTION) as Collection, (b ?? NO_COLLECTION) as Collection, covering)
}

function sameItems<T>(a: readonly T[], b: readonly T[]): boolean {
  for (let i = Math.max(a.length, b.length) - 1; i >= 0; i--) if (a[i] !== b[i]) return false
  return true
}

/** `items` with those from `first` up to `limit` replaced: the same array if that changes nothing. */
function spliced<T>(items: readonly T[], first: number, limit: number, replacement: readonly T[]): readonly T[] {
  return sameItems(items.slice(first, limit), replacement)
    ? items
    : items.slice(0, first).concat(replacement, items.slice(limit))
}

function mergeRanges(a: readonly RangeTombstone[], b: readonly RangeTombstone[]): readonly RangeTombstone[] {
  if (a.length === 0 || b.length === 0) return b.length === 0 ? a : b
  const first = partitionPoint(0, a.length, (place) => a[place].to < b[0].from)
  const limit = partitionPoint(first, a.length, (place) => a[place].from <= b[b.length - 1].to)
  return spliced(a, first, limit, overlay(a.slice(first, limit), b))
}

/** Cuts overlapping ranges into pieces, each with the latest deletion that covers it. */
function overlay(a: readonly RangeTombstone[], b: readonly RangeTombstone[]): RangeTombstone[] {
  const merged: RangeTombstone[] = []
  let from: Binary = ''
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    const left = a.at(i)
    const right = b.at(j)
    let to: Binary | undefined
    let deletion: Deletion | undefined
    for (const range of [left, right]) {
      if (!range) continue
      const inside = range.from <= from
      const change = inside ? range.to : range.from
      if (to === undefined || change < to) to = change
      if (inside) deletion = laterDeletion(deletion, range.deletion)
    }
    if (to === undefined) break
    const last = merged.at(-1)
    if (last?.to === from && last.deletion === deletion) merged[merged.length - 1] = { ...last, to }
    else if (deletion) merged.push({ from, to, deletion })
    from = to
    if (left?.to === to) i++
    if (right?.to === to) j++
  }
  return merged
}

function combine(a: Row, b: Row | undefined, covering: Deletion | undefined): Row {
  const effective = laterDeletion(covering, laterDeletion(a.deletion, b?.deletion))
  const deletion = effective === covering ? undefined : effective
  const marker = surviving(winningMarker(a.marker, b?.marker), effective)
  let ranges = b ? mergeRanges(a.ranges, b.ranges) : a.ranges
  if (effective && ranges.length > 0) ranges = ranges.filter((range) => range.deletion.timestamp > effective.timestamp)
  const cells: (ColumnData | undefined)[] = []
  const width = Math.max(a.cells.length, b?.cells.length ?? 0)
  for (let id = 0; id < width; id++) cells.push(mergeData(a.cells[id], b?.cells[id], effective))
  const keyValues = b ? winningSpelling(a, b) : a.keyValues
  const isSame = keyValues === a.keyValues && deletion === a.deletion && marker === a.marker && ranges === a.ranges
  if (isSame && sameItems(cells, a.cells)) return a
  return { key: a.key, keyValues, marker, deletion, ranges, cells }
}

/** Two versions of one row as one, without what their deletions cover. */
export function mergeRows(a: Row, b: Row): Row {
  return combine(a, b, undefined)
}

/** Whether `b` adds nothing to `a`, now or at any later time. */
export function covers(a: Row, b: Row): boolean {
  return mergeRows(a, b) === a
}

/** The latest of the partition and range tombstones in a partition's head that cover the key. */
export function coveringDeletion(head: Row | undefined, key: Binary): Deletion | undefined {
  // A range that is open at its start begins at the head's own key, and still deletes no static cell.
  if (!head || key === head.key) return head?.deletion
  const { ranges } = head
  const range = ranges.at(partitionPoint(0, ranges.length, (place) => ranges[place].to <= key))
  return laterDeletion(head.deletion, range && range.from <= key ? range.deletion : undefined)
}

/** What is left of a row under the tombstones of its partition's head. */
export function underHead(row: Row, head: Row | undefined): Row {
  return underDeletion(row, coveringDeletion(head, row.key))
}

/** What is left of a row under a partition or range tombstone. */
export function underDeletion(row: Row, covering: Deletion | undefined): Row {
  return covering ? combine(row, undefined, covering) : row
}
