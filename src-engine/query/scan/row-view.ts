import { isKeyColumn } from '../../schema'
import type { ColumnDefinition } from '../../schema'
import { asBuffer, liveCollection, liveValue, readCollection } from '../../storage'
import type { Binary, ColumnData, Row, SSTable } from '../../storage'
import type { RowReader } from '../../store'
import { isMultiCell } from '../../types'
import type { Predicate } from '../where/predicate'

const NO_BYTES = Buffer.alloc(0)

/** Gives a cell from elsewhere than the row, where that does not hold its true timestamp and TTL. */
export type OriginalData = (row: RowView, column: ColumnDefinition) => ColumnData | undefined

/**
 * One row at a time, either merged or read in place from an SSTable. After `seek` a value is `bytes` from `start` to
 * `end`, until the next call.
 */
export class RowView {
  bytes: Buffer = NO_BYTES
  start: number = 0
  end: number = 0

  private source: SSTable | Row | undefined = undefined
  /** The row's number where the source is an SSTable, else -1. */
  private number: number = -1

  constructor(
    private readonly reader: RowReader,
    readonly now: number,
    private readonly originalData: OriginalData | undefined,
  ) {}

  showStored(sstable: SSTable, number: number): this {
    this.source = sstable
    this.number = number
    return this
  }

  showRow(row: Row): this {
    this.source = row
    this.number = -1
    return this
  }

  key(): Binary {
    return this.number < 0 ? (this.source as Row).key : (this.source as SSTable).keys.binary(this.number)
  }

  /** Undefined for a merged row. */
  storedAt(): { sstable: SSTable; number: number } | undefined {
    return this.number < 0 ? undefined : { sstable: this.source as SSTable, number: this.number }
  }

  /** False for a null. */
  seek(column: ColumnDefinition): boolean {
    if (this.number < 0 || column.kind === 'static') {
      const row = column.kind === 'static' ? this.reader.headOf(this.key()) : (this.source as Row)
      return this.show(row ? liveValue(row, column, this.now) : null)
    }
    const values = (this.source as SSTable).values(column.id)
    if (!values?.seek(this.number)) return false
    if (isMultiCell(column.type)) {
      return this.show(liveCollection(readCollection(values.reader(this.number)), column.type, this.now))
    }
    this.bytes = values.bytes
    this.start = values.start
    this.end = values.end
    return true
  }

  value(column: ColumnDefinition): Uint8Array | null {
    return this.seek(column) ? this.bytes.subarray(this.start, this.end) : null
  }

  passes({ column, test }: Predicate): boolean {
    return this.seek(column) && test(this.bytes, this.start, this.end)
  }

  /** The cell with its timestamp and TTL, live or not. */
  data(column: ColumnDefinition): ColumnData | undefined {
    if (isKeyColumn(column)) return undefined
    if (this.originalData) return this.originalData(this, column)
    if (column.kind === 'static') return this.reader.headOf(this.key())?.cells[column.id]
    const row =
      this.number < 0 ? (this.source as Row) : (this.source as SSTable).row(this.number, '', new Set([column.id]))
    return row.cells[column.id]
  }

  private show(value: Uint8Array | null): boolean {
    if (!value) return false
    this.bytes = asBuffer(value)
    this.start = 0
    this.end = value.length
    return true
  }
}
