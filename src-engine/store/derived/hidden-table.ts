import { createHash } from 'node:crypto'
import { termRule } from '../../index/index'
import { isKeyColumn } from '../../schema'
import type { ColumnDefinition, IndexDefinition, TableDefinition } from '../../schema'
import {
  expiring,
  isCollectionData,
  KeyLayout,
  liveCollection,
  liveUntil,
  liveValue,
  partitionKeyOf,
  RowBuilder,
} from '../../storage'
import type { Binary, Element, Row } from '../../storage'
import type { Derivation } from './derivation'

// A legacy index is a table with a partition for each term. The key of a row is that partition and then, as it is, the
// key of the base row, so a term's rows lie in the base table's order.

const BLOB = { kind: 'blob' } as const
const COLUMNS: readonly ColumnDefinition[] = [
  { id: 0, name: 'term', type: BLOB, kind: 'partition', descending: false },
  { id: 1, name: 'row', type: BLOB, kind: 'clustering', descending: false },
]
const NO_BYTES = new Uint8Array(0)
/** A longer term is replaced by its hash, to keep keys short. */
const LONGEST_TERM = 256
const HASH_BYTES = 32

const definitions = new WeakMap<IndexDefinition, TableDefinition>()

/** It has the index's id, and is the same object for as long as the index's definition is. */
export function hiddenTable(index: IndexDefinition, base: TableDefinition): TableDefinition {
  const definition = definitions.get(index) ?? {
    id: index.id,
    keyspace: base.keyspace,
    name: `${base.name}.${index.name}`,
    columns: COLUMNS,
    nextColumnId: COLUMNS.length,
    droppedColumns: [],
    indexes: [],
    options: { ...base.options, gcGraceSeconds: 0, compaction: {} },
  }
  definitions.set(index, definition)
  return definition
}

function storedTerm(term: Binary): Uint8Array {
  return term.length > LONGEST_TERM ? createHash('sha256').update(term, 'latin1').digest() : Buffer.from(term, 'latin1')
}

/** What the keys of a term's rows start with. */
export function termPartition(hidden: TableDefinition, term: Binary): Binary {
  return new KeyLayout(hidden, 'empty keys').key([storedTerm(term)])
}

/** The reverse of `termPartition`. Undefined where the partition could be that of a longer term's hash. */
export function termOfPartition(partition: Binary): Binary | undefined {
  const stored = partitionKeyOf(partition)
  return stored.length === HASH_BYTES ? undefined : stored
}

export function hiddenRows(hidden: TableDefinition, index: IndexDefinition, base: TableDefinition): Derivation {
  const layout = new KeyLayout(hidden, 'empty keys')
  const [column] = base.columns.filter(({ id }) => id === index.columnId)
  const rule = termRule(index, column)
  const { kind } = column.type
  const termsRepeat = kind === 'list' || (kind === 'map' && index.target === 'values')

  /** The second until which each term is live. The elements of a collection expire one by one. */
  const lifetimesOf = (row: Row, now: number): Map<Binary, number> => {
    const lifetimes = new Map<Binary, number>()
    const note = (value: Uint8Array | null, until: number): void => {
      if (!value || until <= now) return
      for (const term of rule.terms(value)) lifetimes.set(term, Math.max(until, lifetimes.get(term) ?? 0))
    }
    const data = row.cells[column.id]
    if (isKeyColumn(column)) note(liveValue(row, column, now), liveUntil(row, base.columns))
    else if (data && !isCollectionData(data)) note(data.value, data.expiresAt)
    else {
      for (const one of data?.elements ?? []) {
        note(liveCollection({ deletion: undefined, elements: [one] }, column.type, now), one.expiresAt)
      }
    }
    return lifetimes
  }

  const withElements = (row: Row, elements: readonly Element[]): Row => ({
    ...row,
    cells: Object.assign([], { [column.id]: { deletion: undefined, elements } }),
  })

  return {
    rows(row, timestamp, now): Row[] {
      const rows: Row[] = []
      for (const [term, until] of lifetimesOf(row, now)) {
        const entry = new RowBuilder()
        entry.marker = expiring(timestamp, until, now)
        const stored = storedTerm(term)
        rows.push(entry.build(layout.key([stored]) + row.key, [stored, NO_BYTES]))
      }
      return rows
    },

    narrow(before, after): [Row, Row] {
      const [was, is] = [before.cells[column.id], after.cells[column.id]]
      if (!was || !is || !isCollectionData(was) || !isCollectionData(is)) return [before, after]
      const { removed, added, shared } = compareElements(was.elements, is.elements)
      const changed = [...removed, ...added]
      // An unchanged element can keep a changed one's term alive.
      const termOf = ({ value }: Element): Binary | undefined => (value ? rule.termOf(value) : undefined)
      const terms = new Set(termsRepeat ? changed.map(termOf) : [])
      const peers = terms.size > 0 ? shared.filter((one) => terms.has(termOf(one))) : []
      return [withElements(before, [...removed, ...peers]), withElements(after, [...added, ...peers])]
    },
  }
}

function compareElements(
  before: readonly Element[],
  after: readonly Element[],
): Record<'removed' | 'added' | 'shared', Element[]> {
  const [removed, added, shared]: Element[][] = [[], [], []]
  for (let i = 0, j = 0; i < before.length || j < after.length;) {
    if (before[i] === after[j]) {
      shared.push(before[i++])
      j++
    } else if (j === after.length || (i < before.length && before[i].order <= after[j].order)) removed.push(before[i++])
    else added.push(after[j++])
  }
  return { removed, added, shared }
}
