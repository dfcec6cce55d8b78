import { invalid } from '../errors'
import type { SibylError } from '../errors'
import { writtenTerms } from '../index/index'
import type { TermQuery } from '../index/index'
import { BEYOND_ALL, exactRange, liveValue, partitionOf, successor } from '../storage'
import type { Binary, Row } from '../storage'
import { typeOf } from '../types'
import type { Pacer } from './control'
import { RowReader } from './row-reader'
import type { TableIndex } from './table-index'
import type { TableStore } from './table-store'

/** Cassandra's limit on the partitions that may share a value in a SPARSE index. */
export const SPARSE_PARTITIONS = 5
const SURVEY_STEP = 2048
/** With more written terms than this to look into, surveying the index anew is cheaper. */
const MOST_WRITTEN = 100_000

export function crowdedError(index: TableIndex, value: Uint8Array): SibylError {
  return invalid(
    `Term - '${typeOf(index.column.type).format(value)}' belongs to more than ${SPARSE_PARTITIONS} keys in SPARSE ` +
      `mode, which is not allowed. Index ${index.definition.name} needs 'mode': 'PREFIX' for values that repeat.`,
  )
}

/**
 * Finds the *crowded* values of a SPARSE index: those that are live in too many partitions. One survey of the index finds
 * the suspects. After that only a write can crowd a value, so each write's term becomes a suspect.
 */
export class SparseGuard {
  /** Every crowded term before `surveyed` is in here. */
  private readonly suspects: Set<Binary> = new Set()
  private surveyed: Binary = ''
  private written: number = 0

  constructor(
    private readonly table: TableStore,
    private readonly index: TableIndex,
  ) {}

  noteWrite(row: Row): void {
    if (this.surveyed === '') return
    for (const term of writtenTerms(row, this.index.column, this.index.rule)) this.suspects.add(term)
    if (++this.written > MOST_WRITTEN) this.forget()
  }

  forget(): void {
    this.surveyed = ''
    this.written = 0
    this.suspects.clear()
  }

  /** A crowded value whose term `accepts`, if there is one. */
  async findCrowded(accepts: (term: Binary) => boolean, now: number, pacer: Pacer): Promise<Uint8Array | undefined> {
    this.written = 0
    do {
      while (this.surveyed !== BEYOND_ALL) {
        this.survey()
        if (pacer.due) await pacer.pause()
      }
      for (const term of this.suspects) {
        if (!accepts(term)) continue
        const value = this.crowdedValue(term, now)
        if (value) return value
        this.suspects.delete(term)
        if (pacer.due) await pacer.pause()
      }
    } while (this.surveyed !== BEYOND_ALL)
    return undefined
  }

  /** Adds up the rows of the next terms, over all sources. */
  private survey(): void {
    const { table, index } = this
    const sources = [
      ...table.sstables.flatMap((sstable) => index.fileOf(sstable).segments),
      ...table.memtables.map((memtable) => index.memoryOf(memtable)),
    ]
    const mayBeCrowded = sources.reduce((sum, { mostRows }) => sum + mostRows, 0) > SPARSE_PARTITIONS
    const lists = (mayBeCrowded ? sources : [])
      .map((source) => source.termCounts(this.surveyed, SURVEY_STEP))
      .filter((list) => list.length > 0)

    let end = BEYOND_ALL
    for (const list of lists) {
      const after = list.length === SURVEY_STEP ? successor(list[SURVEY_STEP - 1][0]) : BEYOND_ALL
      if (after < end) end = after
    }
    const totals = new Map<Binary, number>()
    for (const list of lists) {
      for (const [term, rows] of list) {
        if (term >= end) break
        const total = rows + (totals.get(term) ?? 0)
        if (total > SPARSE_PARTITIONS) this.suspects.add(term)
        else if (lists.length > 1) totals.set(term, total)
      }
    }
    this.surveyed = end
  }

  private crowdedValue(term: Binary, now: number): Uint8Array | undefined {
    const { column, rule } = this.index
    const reader = new RowReader(this.table, now, new Set([column.id]))
    const partitions = new Set<Binary>()
    for (const key of this.keysWith([[{ kind: 'range', ...exactRange(term) }]])) {
      if (partitions.has(partitionOf(key))) continue
      const row = reader.liveRow(key)
      const value = row && liveValue(row, column, now)
      if (value && rule.terms(value)[0] === term && partitions.add(partitionOf(key)).size > SPARSE_PARTITIONS)
        return value
    }
    return undefined
  }

  private *keysWith(query: TermQuery): Generator<Binary, void> {
    const uncounted = { postingsRead: 0 }
    for (const memtable of this.table.memtables) yield* this.index.memoryOf(memtable).search(query, uncounted)
    for (const sstable of this.table.sstables) {
      const rows = this.index.fileOf(sstable).search(query, uncounted)
      for (let row = rows.next(0); row < rows.capacity; row = rows.next(row + 1)) yield sstable.keys.binary(row)
    }
  }
}
