import { createHash } from 'node:crypto'
import { termRule } from '../../index/index'
import { isKeyColumn } from '../../schema'
import type { ColumnDefinition, IndexDefinition, TableDefinition } from '../../schema'
import { expiring, isCollectionData, KeyLayout, liveUntil, liveValue, RowBuilder } from '../../storage'
import type { Binary, Row } from '../../storage'
import type { Derive } from './derivation'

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

export function hiddenRows(hidden: TableDefinition, index: IndexDefinition, base: TableDefinition): Derive {
  const layout = new KeyLayout(hidden, 'empty keys')
  const [column] = base.columns.filter(({ id }) => id === index.columnId)
  const rule = termRule(index, column)

  /** The row in parts that each live until one time: each element of a collection apart from the others. */
  const partsOf = (row: Row): Row[] => {
    if (isKeyColumn(column)) return [row]
    const data = row.cells[column.id]
    const parts = data && isCollectionData(data) ? data.elements.map((one) => ({ ...data, elements: [one] })) : [data]
    return parts.map((part) => ({ ...row, marker: undefined, cells: Object.assign([], { [column.id]: part }) }))
  }

  return (row, timestamp, now) => {
    const lifetimes = new Map<Binary, number>()
    for (const part of partsOf(row)) {
      const until = liveUntil(part, base.columns)
      const value = until > now && liveValue(part, column, now)
      if (value) for (const term of rule.terms(value)) lifetimes.set(term, Math.max(until, lifetimes.get(term) ?? 0))
    }
    return Array.from(lifetimes, ([term, until]) => {
      const entry = new RowBuilder()
      entry.marker = expiring(timestamp, until, now)
      const stored = storedTerm(term)
      return entry.build(layout.key([stored]) + row.key, [stored, NO_BYTES])
    })
  }
}
