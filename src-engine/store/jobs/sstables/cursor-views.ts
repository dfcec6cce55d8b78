import type { DataCursor, StoredValues } from '../../../cassandra-files'
import type { TableDefinition } from '../../../schema'
import { asBuffer, toBinary } from '../../../storage'
import type { Binary, KeyValues, SimpleRow, Slice, WriteTime } from '../../../storage'
import { writeSimpleState } from '../../../storage/rows/row-codec'
import { ByteWriter } from '../../../types'
import { MovingSlice } from '../moving-slice'
import type { RowMaker } from './row-maker'

/** A key that is given as a string, or else as the bytes in `out`, of which a string is made on demand. */
export class LazyKey {
  readonly out: ByteWriter = new ByteWriter()
  known: Binary | undefined = ''
  private view: Buffer = asBuffer(this.out.bytes)

  get text(): Binary {
    if (this.view.length !== this.out.bytes.length) this.view = asBuffer(this.out.bytes)
    return (this.known ??= toBinary(this.view, 0, this.out.length))
  }
}

/** The values of the primary key at a cursor. */
export class CursorKey implements KeyValues {
  constructor(
    private readonly cursor: DataCursor,
    private readonly partitionLength: number,
  ) {}

  bytes(place: number): Uint8Array {
    return this.valuesAt(place).bytes
  }

  start(place: number): number {
    return this.valuesAt(place).starts[place < this.partitionLength ? place : place - this.partitionLength]
  }

  end(place: number): number {
    return this.valuesAt(place).ends[place < this.partitionLength ? place : place - this.partitionLength]
  }

  views(count: number): Uint8Array[] {
    const values: Uint8Array[] = []
    for (let place = 0; place < count; place++)
      values.push(this.bytes(place).subarray(this.start(place), this.end(place)))
    return values
  }

  private valuesAt(place: number): StoredValues {
    return place < this.partitionLength ? this.cursor.key : this.cursor.row.clustering
  }
}

/** The simple row at a cursor. */
export class CursorRow implements SimpleRow {
  timestamp: WriteTime = 0
  /** For each column's id, the number of its cell, or -1. */
  private readonly cellOf: Int32Array
  /** For each of the header's columns. That of a dropped one is no column's. */
  private readonly ids: Int32Array
  private stored: Buffer | undefined = undefined
  /** The same bytes. A part of a plain array is quicker to take than one of a Buffer. */
  private cellBytes: Uint8Array = new Uint8Array(0)
  private keyOut: ByteWriter = new ByteWriter()
  private readonly stateOut: ByteWriter = new ByteWriter()
  private readonly slice: MovingSlice = new MovingSlice()

  constructor(
    private readonly cursor: DataCursor,
    private readonly keyValues: CursorKey,
    private readonly keyLength: number,
    { nextColumnId }: TableDefinition,
    { destinations }: RowMaker,
  ) {
    this.cellOf = new Int32Array(nextColumnId + 1)
    this.ids = Int32Array.from(destinations, (one) => one?.column.id ?? nextColumnId)
  }

  take(keyOut: ByteWriter): this {
    const { cellOf, ids } = this
    const { timestamp, cells } = this.cursor.row
    this.timestamp = timestamp
    this.keyOut = keyOut
    if (this.stored !== cells.bytes) {
      this.stored = cells.bytes
      this.cellBytes = new Uint8Array(cells.bytes.buffer, cells.bytes.byteOffset, cells.bytes.length)
    }
    for (let at = 0; at < cellOf.length; at++) cellOf[at] = -1
    for (let at = 0; at < cells.count; at++) cellOf[ids[cells.columns[at]]] = at
    return this
  }

  key(): Slice {
    return this.slice.moveTo(this.keyOut.bytes, 0, this.keyOut.length)
  }

  state(): Slice {
    const { stateOut } = this
    stateOut.length = 0
    writeSimpleState(this.timestamp, stateOut)
    return this.slice.moveTo(stateOut.bytes, 0, stateOut.length)
  }

  value(id: number): Slice | undefined {
    const { keyValues } = this
    if (id < this.keyLength) return this.slice.moveTo(keyValues.bytes(id), keyValues.start(id), keyValues.end(id))
    const at = this.cellOf[id]
    const { starts, ends } = this.cursor.row.cells
    return at < 0 ? undefined : this.slice.moveTo(this.cellBytes, starts[at], ends[at])
  }
}
