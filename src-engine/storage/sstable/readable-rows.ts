import { damageOf, isMalformed, toErrorData } from '../../errors'
import type { TableDefinition } from '../../schema'
import type { Binary } from '../binary'
import type { Column } from '../blocks/column'
import { isCollectionData, NEVER } from '../rows/row'
import type { ColumnData, Row } from '../rows/row'
import { RowAssembler } from '../rows/row-codec'
import { KeyLayout, partitionKeyOf, partitionOf } from '../rows/row-key'
import type { SSTable } from './sstable'

/** What salvage needs of an SSTable. */
export interface StoredRows extends Pick<SSTable, 'rowCount' | 'keys' | 'states' | 'values' | 'close'> {
  readonly properties: Pick<SSTable['properties'], 'columns' | 'partitions'>
}

/** What can be read of one stored row. */
export interface ReadableRow {
  /** Undefined if the row is lost. */
  readonly row: Row | undefined
  /** Known for some rows that are lost, too. */
  readonly key: Binary | undefined
  /** The ids of the columns whose values could not be read. */
  readonly lostColumns: readonly number[]
}

/** A column that is read from front to back, past its damaged blocks. */
class PatchyColumn {
  private readonly column: Column | undefined
  private lostUntil: number = 0

  constructor(open: () => Column | undefined) {
    this.column = orLost(open)
  }

  /** Undefined where the value's block is damaged. */
  at(number: number): Column | undefined {
    const { column } = this
    if (!column || number < this.lostUntil || number >= column.count) return undefined
    if (orLost(() => column.blockOf(number))) return column
    this.lostUntil = column.blockLimit(number)
    return undefined
  }
}

function orLost<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch (error) {
    if (damageOf(error) || isMalformed(error) || toErrorData(error).code === 'invalid') return undefined
    throw error
  }
}

/**
 * Each of the SSTable's rows, with rising keys. A row is lost with its state, with one of its clustering values, or where
 * those contradict its key. Its key and its partition key's values can be made from each other.
 */
export function* readableRows(sstable: StoredRows, table: TableDefinition): Generator<ReadableRow, void> {
  const layout = new KeyLayout(table, 'empty keys')
  const valuesOf = (id: number): PatchyColumn => new PatchyColumn(() => sstable.values(id))
  const [keys, states] = [new PatchyColumn(() => sstable.keys), new PatchyColumn(() => sstable.states)]
  const keyColumns = Array.from({ length: layout.length }, (_, id) => valuesOf(id))
  const stored = sstable.properties.columns
  const columns = stored.filter(({ id }) => table.columns.some((column) => column.id === id))
  const values = columns.map(({ id }) => valuesOf(id))

  const read = (number: number): ReadableRow => {
    let key = keys.at(number)?.binary(number)
    let given: (Uint8Array | null | undefined)[] = keyColumns.map((column) => column.at(number)?.value(number))
    if (key !== undefined && given.includes(undefined)) {
      const partition = partitionValues(key, layout.partitionColumns.length)
      given = layout.isHead(key) ? partition : [...partition, ...given.slice(partition.length)]
    }
    const keyValues = given.flatMap((value) => value ?? [])
    const isKnown = !given.includes(undefined)
    const implied = isKnown ? layout.key(keyValues) : undefined
    key ??= implied
    const state = states.at(number)
    if (key === undefined || key !== implied || !state) return { row: undefined, key, lostColumns: [] }

    const assembler = new RowAssembler(state.reader(number))
    const lostColumns: number[] = []
    columns.forEach(({ id, isCollection }, place) => {
      const value = values[place].at(number)?.value(number)
      if (value) assembler.addValue(id, isCollection, value)
      else if (value === undefined) lostColumns.push(id)
    })
    const row = assembler.row(key, keyValues)
    for (const id of lostColumns) if (!isTombstone(row.cells[id])) assembler.omit(id)
    return { row, key, lostColumns }
  }

  let last: Binary = ''
  for (let number = 0; number < sstable.rowCount; number++) {
    const readable = orLost(() => read(number))
    const isInOrder = readable && (readable.key === undefined || readable.key > last)
    if (isInOrder) last = readable.key ?? last
    yield isInOrder ? readable : { row: undefined, key: undefined, lostColumns: [] }
  }
}

/** A row's state alone tells a cell that was deleted from one that has a value. */
function isTombstone(data: ColumnData | undefined): boolean {
  return !!data && !isCollectionData(data) && data.ttl === 0 && data.expiresAt !== NEVER
}

function partitionValues(key: Binary, count: number): Uint8Array[] {
  const bytes = Buffer.from(partitionKeyOf(partitionOf(key)), 'latin1')
  if (count === 1) return [bytes]
  let at = 0
  return Array.from({ length: count }, () => {
    const value = bytes.subarray(at + 2, at + 2 + bytes.readUInt16BE(at))
    at += value.length + 3
    return value
  })
}
