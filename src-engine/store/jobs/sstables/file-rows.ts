import type { CassandraSSTable, ClusteringBound, DataCursor, Item, StoredValues } from '../../../cassandra-files'
import { invalid } from '../../../errors'
import type { TableDefinition } from '../../../schema'
import { asBuffer, KeyLayout, prefixEnd, successor, toBinary } from '../../../storage'
import type { Binary, Deletion, KeyValues, Row, SimpleRow, Slice, WriteTime } from '../../../storage'
import { writeSimpleState } from '../../../storage/rows/row-codec'
import { ByteWriter } from '../../../types'
import type { SourceColumns } from '../job'
import { RowMaker } from './row-maker'
import type { RowSource } from './row-source'

interface Edge {
  readonly key: Binary
  readonly deletion: Deletion | undefined
}

/** The values of the primary key at a cursor. */
class CursorKey implements KeyValues {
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
class CursorRow implements SimpleRow {
  timestamp: WriteTime = 0
  /** For each column's id, the number of its cell, or -1. */
  private readonly cellOf: Int32Array
  /** For each of the header's columns. That of a dropped one is no column's. */
  private readonly ids: Int32Array
  private stored: Buffer | undefined = undefined
  /** The same bytes. A part of a plain array is quicker to take than one of a Buffer. */
  private cellBytes: Uint8Array = new Uint8Array(0)
  private readonly stateOut: ByteWriter = new ByteWriter()
  private readonly slice: { -readonly [Field in keyof Slice]: Slice[Field] }

  constructor(
    private readonly cursor: DataCursor,
    private readonly keyValues: CursorKey,
    private readonly keyOut: ByteWriter,
    private readonly keyLength: number,
    { nextColumnId }: TableDefinition,
    { destinations }: RowMaker,
  ) {
    this.cellOf = new Int32Array(nextColumnId + 1)
    this.ids = Int32Array.from(destinations, (one) => one?.column.id ?? nextColumnId)
    this.slice = { bytes: keyOut.bytes, start: 0, end: 0 }
  }

  take(): this {
    const { cellOf, ids } = this
    const { timestamp, cells } = this.cursor.row
    this.timestamp = timestamp
    if (this.stored !== cells.bytes) {
      this.stored = cells.bytes
      this.cellBytes = new Uint8Array(cells.bytes.buffer, cells.bytes.byteOffset, cells.bytes.length)
    }
    for (let at = 0; at < cellOf.length; at++) cellOf[at] = -1
    for (let at = 0; at < cells.count; at++) cellOf[ids[cells.columns[at]]] = at
    return this
  }

  key(): Slice {
    return this.sliceOf(this.keyOut.bytes, 0, this.keyOut.length)
  }

  state(): Slice {
    const { stateOut } = this
    stateOut.length = 0
    writeSimpleState(this.timestamp, stateOut)
    return this.sliceOf(stateOut.bytes, 0, stateOut.length)
  }

  value(id: number): Slice | undefined {
    const { keyValues } = this
    if (id < this.keyLength) return this.sliceOf(keyValues.bytes(id), keyValues.start(id), keyValues.end(id))
    const at = this.cellOf[id]
    const { starts, ends } = this.cursor.row.cells
    return at < 0 ? undefined : this.sliceOf(this.cellBytes, starts[at], ends[at])
  }

  private sliceOf(bytes: Uint8Array, start: number, end: number): Slice {
    const { slice } = this
    slice.bytes = bytes
    slice.start = start
    slice.end = end
    return slice
  }
}

/** One of Cassandra's SSTables, with Sibyl's keys. They rise only where its partitioner sorts as Sibyl does. */
export class FileRows implements RowSource {
  key: Binary = ''
  isEdge: boolean = false
  rangeDeletion: Deletion | undefined = undefined
  heldBytes: number = 0

  private readonly cursor: DataCursor
  private readonly layout: KeyLayout
  private readonly maker: RowMaker
  private readonly keyValues: CursorKey
  private readonly keyOut: ByteWriter = new ByteWriter()
  /** The bytes of `keyOut`, as the kind of view that a string is made from. */
  private keyView: Buffer = asBuffer(this.keyOut.bytes)
  private readonly simpleRow: CursorRow
  /** An item that the cursor has reached, and that comes after what is being given. */
  private ahead: Item | 'end' | undefined = undefined
  private readonly edges: Edge[] = []
  private isInRange: boolean = false
  /** Of the row that is being given: how much of the key it has, its cells' origin, and its partition's deletion. */
  private keyLength: number = 0
  private isStored: boolean = false
  private above: Deletion | undefined = undefined
  /** The key of a deleted partition that holds nothing, from which the cursor has moved on. */
  private leftKey: Uint8Array[] | undefined = undefined

  constructor(
    private readonly sstable: CassandraSSTable,
    table: TableDefinition,
    source: SourceColumns,
  ) {
    const layout = (this.layout = new KeyLayout(table))
    this.maker = new RowMaker(table, source, sstable.header)
    this.cursor = sstable.scan()
    this.keyValues = new CursorKey(this.cursor, layout.partitionColumns.length)
    this.simpleRow = new CursorRow(this.cursor, this.keyValues, this.keyOut, layout.length, table, this.maker)
  }

  get position(): number {
    return this.cursor.position
  }

  get simple(): SimpleRow | undefined {
    if (!this.isStored || this.above || this.keyLength < this.layout.length) return undefined
    const { isSimple, timestamp } = this.cursor.row
    return isSimple && timestamp > this.maker.lastDrop ? this.simpleRow.take() : undefined
  }

  row(): Row {
    const values = this.leftKey ?? this.keyValues.views(this.keyLength)
    return this.maker.make(this.key, values, this.isStored ? this.cursor.row : undefined, this.above)
  }

  advance(): boolean {
    const { cursor, edges, layout } = this
    this.above = this.leftKey = undefined
    for (;;) {
      if (edges.length > 0) return this.giveEdge(edges.shift() as Edge)
      const item = this.ahead ?? cursor.next() ?? 'end'
      this.ahead = undefined
      if (item === 'end') return false
      if (item === 'partition') {
        if (cursor.partitionDeletion) return this.giveDeletedPartition(cursor.partitionDeletion)
      } else if (item === 'range') {
        this.noteRange()
      } else if (item === 'row' && cursor.openRange && !this.isInRange) {
        this.isInRange = true
        this.ahead = item
        edges.push({ key: this.placeOf(cursor.openRange.start, 'start'), deletion: cursor.openRange.deletion })
      } else {
        return this.giveStored(item === 'row' ? layout.length : layout.partitionColumns.length, item)
      }
    }
  }

  close(): void {
    this.cursor.close()
  }

  private giveEdge({ key, deletion }: Edge): true {
    this.key = key
    this.rangeDeletion = deletion
    return (this.isEdge = true)
  }

  private giveStored(keyLength: number, item: Item): true {
    const { keyOut, keyValues, layout, sstable } = this
    if (item === 'row' && sstable.header.clustering.length > layout.clusteringColumns.length) throw this.notCql()
    for (let place = layout.partitionColumns.length; place < keyLength; place++) {
      if (keyValues.start(place) < 0) throw this.notCql()
    }
    keyOut.length = 0
    layout.write(keyValues, keyLength, keyOut)
    if (this.keyView.length !== keyOut.bytes.length) this.keyView = asBuffer(keyOut.bytes)
    this.key = toBinary(this.keyView, 0, keyOut.length)
    this.keyLength = keyLength
    this.heldBytes = this.cursor.row.cells.bytes.length
    this.isEdge = false
    return (this.isStored = true)
  }

  /** The deletion belongs to the head or, without clustering columns, to the partition's one row. */
  private giveDeletedPartition(deletion: Deletion): true {
    const { layout } = this
    const { length } = layout.partitionColumns
    const values = this.keyValues.views(length).map((value) => Uint8Array.from(value))
    const item = this.cursor.next() ?? 'end'
    this.above = deletion
    if (item === 'static' || (item === 'row' && layout.length === length)) return this.giveStored(length, item)
    this.ahead = item
    this.leftKey = values
    this.key = layout.key(values)
    this.isEdge = this.isStored = false
    return true
  }

  private noteRange(): void {
    const { start, end, deletion } = this.cursor.range
    const to = this.placeOf(end, 'end')
    if (!this.isInRange) {
      const from = this.placeOf(start, 'start')
      if (from >= to) return
      this.edges.push({ key: from, deletion })
    }
    this.edges.push({ key: to, deletion: undefined })
    this.isInRange = false
  }

  private placeOf({ values, inclusive }: ClusteringBound, side: 'start' | 'end'): Binary {
    const { layout } = this
    if (values.includes(null) || values.length > layout.clusteringColumns.length) throw this.notCql()
    const prefix = layout.key([...this.keyValues.views(layout.partitionColumns.length), ...(values as Uint8Array[])])
    if (values.length === 0) return side === 'start' ? successor(prefix) : prefixEnd(prefix)
    return inclusive === (side === 'start') ? prefix : prefixEnd(prefix)
  }

  private notCql(): Error {
    return invalid(
      `${this.sstable.path} has a row whose clustering values are not those of the primary key, as COMPACT STORAGE ` +
        'allows. Sibyl cannot hold such a row',
    )
  }
}
