import { invalid } from '../../errors'
import { isCounterTable, isKeyColumn } from '../../schema'
import type { ColumnDefinition, TableDefinition } from '../../schema'
import {
  ByteStrings,
  KeyLayout,
  partitionLength,
  PREFETCHED_STRINGS,
  RowBuilder,
  sortStrings,
  toBinary,
  ValueTable,
  writeState,
} from '../../storage'
import type { Binary, KeyValues, SimpleRow, Slice, SSTableWriter, WriteStamp } from '../../storage'
import { ByteWriter, isMultiCell } from '../../types'
import { indexLimits } from '../index-limits'
import type { IndexLimit } from '../index-limits'
import { MAX_WRITE_BYTES } from '../write-record'
import { MovingSlice } from './moving-slice'

export interface ChunkWriting {
  readonly stamp: WriteStamp
  /** Whether a null must be a tombstone, as there may be a value for it to hide. */
  readonly deletesNulls: boolean
  readonly tick: () => void
  /** Called for each record that a later one with the same key replaces. */
  readonly onReplaced: (key: Binary) => void
}

/** The records of a file that are sorted together, with no object for any of them. */
export class LoadChunk {
  /** Takes a value for each column in turn, and then `finishRecord` is due. */
  readonly values: ValueTable
  memory: number = 0

  private readonly layout: KeyLayout
  /** For each column's id, its place among the values, or -1. */
  private readonly places: Int32Array
  private readonly keys: ByteStrings = new ByteStrings()
  private readonly lastKey: KeyValues
  private readonly limits: readonly IndexLimit[]
  /** The place of the first clustering column, or -1. */
  private readonly clusteringPlace: number
  /** As with UPDATE, a row of counters has no marker. */
  private readonly marksRows: boolean

  /** `columns` has the whole primary key. */
  constructor(
    table: TableDefinition,
    private readonly columns: readonly ColumnDefinition[],
    expectedBytes?: number,
  ) {
    this.layout = new KeyLayout(table)
    this.marksRows = !isCounterTable(table)
    this.clusteringPlace = columns.findIndex(({ kind }) => kind === 'clustering')
    this.limits = indexLimits(table).filter(({ column }) => columns.includes(column))
    const values = (this.values = new ValueTable(columns.length, expectedBytes))
    const places = (this.places = new Int32Array(Math.max(...table.columns.map(({ id }) => id)) + 1).fill(-1))
    columns.forEach(({ id }, place) => (places[id] = place))
    this.lastKey = {
      bytes: (): Uint8Array => values.out.bytes,
      start: (id): number => values.start(this.count, places[id]),
      end: (id): number => values.end(this.count, places[id]),
    }
  }

  get count(): number {
    return this.keys.count
  }

  /** A record without clustering values gives only its static ones. After an error, call `truncate` to go on. */
  finishRecord(): void {
    const { layout, keys, values, count } = this
    if (keys.memory + values.memory - this.memory > MAX_WRITE_BYTES)
      throw invalid(`A row may take at most ${MAX_WRITE_BYTES} bytes`)
    for (const { column, check, surelyFits } of this.limits) {
      const place = this.places[column.id]
      const value = values.end(count, place) - values.start(count, place) > surelyFits && values.value(count, place)
      if (value) check(value)
    }
    const isHead = this.clusteringPlace >= 0 && !values.has(count, this.clusteringPlace)
    layout.write(this.lastKey, isHead ? layout.partitionColumns.length : layout.length, keys.out)
    keys.finishString()
    this.memory = keys.memory + values.memory
  }

  /** Keeps the first `count` records, and drops the rest with whatever there is of an unfinished one. */
  truncate(count: number): void {
    this.keys.truncate(count)
    this.values.truncate(count)
    this.memory = this.keys.memory + this.values.memory
  }

  rowKey(record: number): Binary {
    const { keys } = this
    return toBinary(keys.out.bytes, keys.start(record), keys.end(record))
  }

  /**
   * Writes each record as an INSERT would. Of several with one key the last stands, as does the last static value of a
   * partition.
   */
  async write(writer: SSTableWriter, writing: ChunkWriting): Promise<void> {
    const { stamp, deletesNulls, tick, onReplaced } = writing
    const { columns, keys } = this
    const { ids: order, equalsNext } = sortStrings(keys, tick)
    const hasStatics = columns.some(({ kind }) => kind === 'static')
    const mayBeSimple =
      stamp.liveness.ttl === 0 && this.marksRows && !hasStatics && !columns.some(({ type }) => isMultiCell(type))
    const simple = new SimpleRecord(keys, this.values, this.places, stamp)
    let partitionEnd = 0

    for (let place = 0; place < order.length; place++) {
      if (place % PREFETCHED_STRINGS === 0) {
        tick()
        if (writer.file.isBehind) await writer.file.catchUp()
        const to = Math.min(place + PREFETCHED_STRINGS, order.length)
        keys.prefetch(order, place, to)
        this.values.prefetch(order, place, to)
      }
      const record = order[place]
      if (hasStatics && place === partitionEnd) {
        const partition = this.partitionOf(record)
        let last = record
        while (++partitionEnd < order.length && this.partitionOf(order[partitionEnd]) === partition) {
          last = Math.max(last, order[partitionEnd])
        }
        writer.add(this.cellsOf(last, 'static', writing).build(partition, this.keyOf(last, 'partition')))
      }
      if (hasStatics && this.layout.isHead(this.rowKey(record))) continue
      if (equalsNext[place] === 1) {
        onReplaced(this.rowKey(record))
      } else if (mayBeSimple && (!deletesNulls || this.isComplete(record))) {
        simple.record = record
        writer.addSimple(simple)
      } else {
        const row = this.cellsOf(record, 'regular', writing)
        if (this.marksRows) row.marker = stamp.liveness
        writer.add(row.build(this.rowKey(record), this.keyOf(record, 'row')))
      }
    }
  }

  private isComplete(record: number): boolean {
    for (let place = 0; place < this.columns.length; place++) if (!this.values.has(record, place)) return false
    return true
  }

  private partitionOf(record: number): string {
    const { bytes } = this.keys.out
    const start = this.keys.start(record)
    return toBinary(bytes, start, start + partitionLength(bytes, start))
  }

  private keyOf(record: number, extent: 'partition' | 'row'): Uint8Array[] {
    const keyValues: Uint8Array[] = []
    this.columns.forEach((column, place) => {
      const value =
        (extent === 'row' ? isKeyColumn(column) : column.kind === 'partition') && this.values.value(record, place)
      if (value) keyValues[column.id] = value
    })
    return keyValues
  }

  private cellsOf(record: number, kind: 'static' | 'regular', { stamp, deletesNulls }: ChunkWriting): RowBuilder {
    const row = new RowBuilder()
    this.columns.forEach((column, place) => {
      if (column.kind !== kind) return
      const { id, type } = column
      const value = this.values.value(record, place)
      if (!value && !deletesNulls) return
      row.put(
        id,
        isMultiCell(type) ? stamp.replacement(type, value, Number(stamp.liveness.timestamp)) : stamp.cell(value),
      )
    })
    return row
  }
}

class SimpleRecord implements SimpleRow {
  record: number = 0
  readonly timestamp: SimpleRow['timestamp']
  private readonly sharedState: Slice
  private readonly slice: MovingSlice = new MovingSlice()

  constructor(
    private readonly keys: ByteStrings,
    private readonly values: ValueTable,
    private readonly places: Int32Array,
    stamp: WriteStamp,
  ) {
    const row = new RowBuilder()
    row.marker = stamp.liveness
    const out = new ByteWriter()
    writeState(row.build('', []), out)
    this.timestamp = stamp.liveness.timestamp
    this.sharedState = { bytes: out.bytes, start: 0, end: out.length }
  }

  key(): Slice {
    const { keys, record } = this
    return this.slice.moveTo(keys.out.bytes, keys.start(record), keys.end(record))
  }

  state(): Slice {
    return this.sharedState
  }

  value(columnId: number): Slice | undefined {
    const { values, record } = this
    const place = this.places[columnId]
    if (place < 0 || !values.has(record, place)) return undefined
    return this.slice.moveTo(values.out.bytes, values.start(record, place), values.end(record, place))
  }
}
