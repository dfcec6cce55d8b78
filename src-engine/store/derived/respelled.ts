import { compareSpellings } from '../../storage'
import type { Binary, Row } from '../../storage'
import { RowReader } from '../row-reader'
import type { TableStore } from '../table-store'
import { decodeWrites, encodeWrite } from '../write-record'
import type { Mutation } from '../write-record'

/**
 * The writes, with each key of `tables` spelled as its live row has it. An update that says 1.5 for a row's 1.50 then leaves
 * the row in its partition of a view, as in Cassandra.
 */
export function respelled(writes: Buffer, tables: ReadonlyMap<number, TableStore>, now: number): Buffer {
  const mutations: Mutation[] = []
  const readers = new Map<number, RowReader>()
  const firsts = new Map<Binary, Row>()
  let isChanged = false
  const lastWriteTime = decodeWrites(writes, (tableId, row) => {
    const table = tables.get(tableId)
    if (!table) return void mutations.push({ tableId, row })
    const reader = readers.get(tableId) ?? new RowReader(table, now)
    readers.set(tableId, reader)
    const id = `${tableId} ${row.key}`
    const first = firsts.get(id) ?? reader.liveRow(row.key) ?? row
    firsts.set(id, first)
    isChanged ||= compareSpellings(first, row) !== 0
    mutations.push({ tableId, row: { ...row, keyValues: first.keyValues } })
  })
  return isChanged ? encodeWrite(mutations, lastWriteTime, Infinity) : writes
}
