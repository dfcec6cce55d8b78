import { MAX_ELEMENTS, overLimit } from '../../limits'
import { isCollectionData } from '../../storage'
import type { ColumnData, Row } from '../../storage'
import { MAX_WRITE_BYTES, oversizedWrite } from '../../store/write-record'
import { MAX_KEY_COMBINATIONS } from '../where/key-ranges'

/** A record stays in memory beside its copy in the commit log's frame. */
export const RECORD_COPIES = 2

/** A row has a place for each column up to the last that it sets. This many take as much memory as a cell. */
const PLACES_PER_CELL = 16

/** Counts what one statement or batch writes while it is being made, as IN repeats each value for each key. */
export class WriteBudget {
  private keys: number = 0
  private cells: number = 0
  /** Never more than the record will take. */
  private bytes: number = 0

  addKeys(count: number): void {
    if ((this.keys += count) > MAX_KEY_COMBINATIONS)
      throw overLimit('The statements of a batch together', MAX_KEY_COMBINATIONS, 'keys', 'Send fewer at once')
  }

  addRow({ keyValues, cells, ranges }: Row): void {
    let bytes = 0
    for (const value of keyValues) bytes += value.length
    for (const { from, to } of ranges) bytes += Math.min(from.length, to.length)
    this.add(Math.floor(cells.length / PLACES_PER_CELL), bytes)
  }

  addData(data: ColumnData): void {
    if (!isCollectionData(data)) return this.add(1, data.value?.length ?? 0)
    let bytes = 0
    for (const { path, value } of data.elements) bytes += path.length + (value?.length ?? 0)
    this.add(data.elements.length || 1, bytes)
  }

  private add(cells: number, bytes: number): void {
    if ((this.bytes += bytes) > MAX_WRITE_BYTES) throw oversizedWrite()
    if ((this.cells += cells) > MAX_ELEMENTS)
      throw overLimit('What one statement or batch writes', MAX_ELEMENTS, 'cells and elements', 'Send less at once')
  }
}
