import { invalid } from '../../errors'
import type { IndexDefinition, TableDefinition } from '../../schema'
import { liveValue } from '../../storage'
import type { Binary } from '../../storage'
import { RowReader } from '../../store'
import type { Pacer, Store, TableIndex, TableStore } from '../../store'

/** A term that some live row has. */
export interface FoundTerm {
  readonly term: Binary
  rows: number
  /** The indexed column's value in one of the rows. */
  readonly value: Uint8Array
}

/** A search for the first `limit` live terms of an index, from `from` on. */
export interface TermSearch {
  readonly store: Store
  readonly table: TableDefinition
  readonly index: IndexDefinition
  readonly from: Binary
  readonly limit: number
  readonly now: number
  readonly pacer: Pacer
  tick(fraction: number): void
}

export interface OpenIndex {
  readonly table: TableStore
  readonly index: TableIndex
}

/** The index as it is now. It serves until the next pause. */
export function openIndex({ store, ...sought }: Pick<TermSearch, 'store' | 'table' | 'index'>): OpenIndex {
  const table = store.table(sought.table)
  const index = table.indexes.find(({ definition }) => definition.id === sought.index.id)
  if (!index) throw invalid(`Index ${sought.index.name} was dropped while its terms were read`)
  return { table, index }
}

/** A partition's head has entries for a column of the partition key too, but is no row. */
export function countsAsRow({ table, index }: OpenIndex, key: Binary): boolean {
  return table.layout.isHead(key) === (index.column.kind === 'static')
}

/** The indexed column's value, as a query sees it in the row with this key. */
export function indexedValue(open: OpenIndex, key: Binary, now: number): Uint8Array | null {
  const row = countsAsRow(open, key) && new RowReader(open.table, now).liveRow(key)
  return row ? liveValue(row, open.index.column, now) : null
}
