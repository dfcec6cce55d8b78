import { isCounterTable } from '../../../schema'
import type { TableDefinition } from '../../../schema'
import { KeyLayout, mergeRows } from '../../../storage'
import type { Binary, Deletion, Row, SimpleRow } from '../../../storage'
import { laterDeletion, underDeletion } from '../../../storage/rows/merge'
import { mergeCounters } from './counters'
import type { RankedSource, RowSource } from './row-source'

/** Thrown where a source's keys do not rise, and it must be sorted first. */
export class OutOfOrder extends Error {}

/** Thrown where the sources' rows are too large to be held together, and fewer must be merged at once. */
export class TooManyAtOnce extends Error {}

/** Several sources as one, with the versions of each row merged, and without what a tombstone covers. */
export class MergedRows implements RowSource {
  isEdge: boolean = false
  rangeDeletion: Deletion | undefined = undefined
  heldBytes: number = 0

  private readonly sources: RankedSource[] = []
  /** The sources that have a later item, with the least key first. */
  private readonly heap: RankedSource[] = []
  /** Those that have the item in hand. */
  private readonly holders: RankedSource[] = []
  private readonly inForce: Map<RankedSource, Deletion> = new Map()
  private readonly layout: KeyLayout
  private readonly hasCounters: boolean
  /** The last head, if it has a partition tombstone. */
  private deleted: { readonly partition: Binary; readonly deletion: Deletion } | undefined = undefined
  private edgeKey: Binary = ''
  private merged: Row | undefined = undefined

  /** More than two sources may hold up to `mostBytes` together. */
  constructor(
    table: TableDefinition,
    private readonly mostBytes: number = Infinity,
  ) {
    this.layout = new KeyLayout(table)
    this.hasCounters = isCounterTable(table)
  }

  /** Only before `advance`. The source is closed with this one, also if this throws. */
  add(source: RankedSource): void {
    this.sources.push(source)
    this.step(source, true)
  }

  get key(): Binary {
    return this.isEdge ? this.edgeKey : this.holders[0].key
  }

  get position(): number {
    return this.sources.reduce((sum, { position }) => sum + position, 0)
  }

  get simple(): SimpleRow | undefined {
    const { holders } = this
    return holders.length === 1 && !this.deleted && !this.rangeDeletion ? holders[0].simple : undefined
  }

  row(): Row {
    if (this.merged) return this.merged
    const versions = this.holders.map((source) => source.row())
    const covering = laterDeletion(this.deleted?.deletion, this.rangeDeletion)
    const row = underDeletion(versions.reduce(mergeRows), covering)
    if (!this.hasCounters || versions.length === 1) return (this.merged = row)
    return (this.merged = { ...row, cells: mergeCounters(versions, laterDeletion(covering, row.deletion)) })
  }

  advance(): boolean {
    const { heap, holders, layout } = this
    this.merged = undefined
    while (holders.length > 0) this.step(holders.pop() as RankedSource)
    while (heap.length > 0) {
      const first = heap[0]
      if (this.deleted && !first.key.startsWith(this.deleted.partition)) this.deleted = undefined
      this.isEdge = first.isEdge
      if (this.isEdge) {
        if (this.passEdges((this.edgeKey = first.key))) return true
        continue
      }
      do holders.push(this.pop())
      while (heap.length > 0 && heap[0].rank === first.rank && heap[0].key === first.key)
      const deletion = layout.clusteringColumns.length > 0 && layout.isHead(first.key) && this.row().deletion
      if (deletion) this.deleted = { partition: first.key, deletion }
      return true
    }
    return false
  }

  close(): void {
    for (const source of this.sources) source.close()
  }

  /** Whether another deletion is in force after them. */
  private passEdges(key: Binary): boolean {
    const { heap, inForce, rangeDeletion: before } = this
    while (heap.length > 0 && heap[0].isEdge && heap[0].key === key) {
      const source = this.pop()
      if (source.rangeDeletion) inForce.set(source, source.rangeDeletion)
      else inForce.delete(source)
      this.step(source)
    }
    let after: Deletion | undefined
    for (const deletion of inForce.values()) after = laterDeletion(after, deletion)
    if (after && this.deleted && after.timestamp <= this.deleted.deletion.timestamp) after = undefined
    this.rangeDeletion = after
    return after?.timestamp !== before?.timestamp || after?.deletedAt !== before?.deletedAt
  }

  private step(source: RankedSource, isFirst: boolean = false): void {
    const { rank, isEdge } = source
    this.heldBytes -= isFirst ? 0 : source.heldBytes
    if (!source.advance()) return
    this.heldBytes += source.heldBytes
    if (this.heldBytes > this.mostBytes && this.sources.length > 2) throw new TooManyAtOnce()
    if (!isFirst && source.rank <= rank && !follows(source, isEdge)) throw new OutOfOrder()
    const { heap } = this
    let place = heap.length
    for (; place > 0 && isBefore(source, heap[(place - 1) >> 1]); place = (place - 1) >> 1) {
      heap[place] = heap[(place - 1) >> 1]
    }
    heap[place] = source
  }

  private pop(): RankedSource {
    const { heap } = this
    const first = heap[0]
    const last = heap.pop() as RankedSource
    if (heap.length === 0) return first
    let place = 0
    for (let child = 1; child < heap.length; child = place * 2 + 1) {
      if (child + 1 < heap.length && isBefore(heap[child + 1], heap[child])) child++
      if (!isBefore(heap[child], last)) break
      heap[place] = heap[child]
      place = child
    }
    heap[place] = last
    return first
  }
}

function follows({ key, keyBefore, isEdge }: RankedSource, wasEdge: boolean): boolean {
  return key > keyBefore || (key === keyBefore && (isEdge || wasEdge))
}

function isBefore(a: RankedSource, b: RankedSource): boolean {
  if (a.rank !== b.rank) return a.rank < b.rank
  return a.key < b.key || (a.isEdge && !b.isEdge && a.key === b.key)
}
