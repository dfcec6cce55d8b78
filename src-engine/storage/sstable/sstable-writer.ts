import type { ColumnDefinition, TableDefinition } from '../../schema'
import { ByteWriter, isMultiCell } from '../../types'
import { writeBinary } from '../binary'
import type { BlockFileWriter } from '../blocks/block-file-writer'
import type { BlockValues, ColumnWriter } from '../blocks/column-writer'
import { writeNumberList } from '../blocks/number-list'
import { SignpostWriter } from '../blocks/signposts'
import { KeyLayout, partitionLength } from '../rows/row-key'
import { forEachLiveness, isCollectionData, isEmptyRow, isLiveRow } from '../rows/row'
import type { Row, WriteTime } from '../rows/row'
import { writeCollection, writeState } from '../rows/row-codec'
import { DistinctSketch } from '../statistics/distinct-sketch'
import { StatisticsWriter } from '../statistics/statistics-writer'
import { Uint32List } from '../uint32-list'
import { BloomFilter } from './bloom-filter'
import {
  BLOOM_FILTER,
  IRREGULAR_ROWS,
  KEYS,
  PARTITIONS,
  STATES,
  statisticsOf,
  UNMARKED_ROWS,
  valuesOf,
} from './sstable-format'
import type { SSTableProperties } from './sstable-format'

/** A zone has as many rows as a block has values of this length. */
const ZONE_VALUE_BYTES = 8

/** Bytes that lie somewhere in a buffer, as a positioned `Column` offers them. */
export interface Slice {
  readonly bytes: Uint8Array
  readonly start: number
  readonly end: number
}

/** A row with a marker, whose cells all have the marker's timestamp, and no TTL or tombstone. */
export interface SimpleRow {
  readonly timestamp: WriteTime
  /** Each slice need only last until the next call. */
  key(): Slice
  state(): Slice
  value(columnId: number): Slice | undefined
}

/** Writes an SSTable. Keys must rise, and a row must hold nothing that its own head deletes. */
export class SSTableWriter {
  private readonly keyLength: number
  private readonly columns: readonly ColumnDefinition[]
  private readonly columnIds: ReadonlySet<number>
  private readonly keys: ColumnWriter
  private readonly states: ColumnWriter
  private readonly values: readonly ColumnWriter[]
  private readonly zoneRows: number
  private readonly statistics: readonly StatisticsWriter[]
  private readonly partitionSketch: DistinctSketch = new DistinctSketch()
  private readonly bloom: BloomFilter
  private readonly signposts: SignpostWriter
  private readonly irregular: Uint32List = new Uint32List()
  private readonly unmarked: Uint32List = new Uint32List()
  private lastPartition: Uint8Array = new Uint8Array(0)
  private partitions: number = 0
  private heads: number = 0
  private oldestWrite: WriteTime = Infinity
  private newestWrite: WriteTime = -Infinity
  private newestDeletion: WriteTime = -Infinity

  constructor(
    readonly file: BlockFileWriter,
    table: TableDefinition,
    mostPartitions: number,
  ) {
    this.keyLength = new KeyLayout(table).length
    this.columns = table.columns
    this.columnIds = new Set(table.columns.map((column) => column.id))
    this.keys = file.column(KEYS, 'sorted', (block) => this.notePartitions(block))
    this.states = file.column(STATES)
    this.zoneRows = Math.ceil(file.blockBytes / ZONE_VALUE_BYTES)
    this.statistics = table.columns.map(({ type }) => new StatisticsWriter(type, this.zoneRows))
    this.values = table.columns.map(({ id }, place) =>
      file.column(valuesOf(id), 'unsorted', (block) => this.statistics[place].addBlock(block)),
    )
    this.bloom = BloomFilter.forPartitions(mostPartitions)
    this.signposts = new SignpostWriter(file, table.id)
  }

  /** Leaves out the cells of dropped columns, and a row that has nothing else. */
  add(given: Row): void {
    const row = this.withoutDroppedColumns(given)
    if (isEmptyRow(row)) return
    const isHead = row.keyValues.length < this.keyLength
    let expires = false
    forEachLiveness(row, ({ timestamp, ttl }) => {
      expires ||= ttl > 0
      this.noteWriteTime(timestamp)
    })
    if (row.deletion && row.deletion.timestamp > this.newestDeletion) this.newestDeletion = row.deletion.timestamp
    if (isHead) this.heads++
    if (isHead || expires || !isLiveRow(row, this.columns, 0)) this.irregular.push(this.keys.count)
    else if (!row.marker) this.unmarked.push(this.keys.count)

    writeBinary(row.key, this.keys.out)
    this.keys.finishValue()
    writeState(row, this.states.out)
    this.states.finishValue()
    this.columns.forEach(({ id }, place) => {
      const values = this.values[place]
      const data = row.cells[id]
      if (data && isCollectionData(data)) {
        writeCollection(data, values.out)
        return values.finishValue()
      }
      const value = id < this.keyLength ? row.keyValues.at(id) : data?.value
      if (value) values.add(value)
      else values.addNull()
    })
    this.signposts.postIfDue()
  }

  /** Copies a row's bytes with no object for it or its cells. */
  addSimple(row: SimpleRow): void {
    this.noteWriteTime(row.timestamp)
    const key = row.key()
    this.keys.add(key.bytes, key.start, key.end)
    const state = row.state()
    this.states.add(state.bytes, state.start, state.end)
    for (let place = 0; place < this.columns.length; place++) {
      const value = row.value(this.columns[place].id)
      if (value) this.values[place].add(value.bytes, value.start, value.end)
      else this.values[place].addNull()
    }
    this.signposts.postIfDue()
  }

  /** The file's content is durable on return. Gives the number of rows. */
  async finish(): Promise<number> {
    await this.signposts.finish()
    this.file.blob(BLOOM_FILTER, this.bloom.bits)
    this.writeRowNumbers(IRREGULAR_ROWS, this.irregular)
    this.writeRowNumbers(UNMARKED_ROWS, this.unmarked)
    this.file.blob(PARTITIONS, this.partitionSketch.registers)
    this.columns.forEach(({ id }, place) =>
      this.file.blob(statisticsOf(id), this.statistics[place].finish(this.keys.count)),
    )
    const properties: SSTableProperties = {
      rows: this.keys.count,
      partitions: this.partitions,
      heads: this.heads,
      zoneRows: this.zoneRows,
      keyLength: this.keyLength,
      columns: this.columns.slice(this.keyLength).map(({ id, type }) => ({ id, isCollection: isMultiCell(type) })),
      writeTimes: this.oldestWrite === Infinity ? null : [String(this.oldestWrite), String(this.newestWrite)],
      newestDeletion: this.newestDeletion === -Infinity ? undefined : String(this.newestDeletion),
    }
    await this.file.finish(properties)
    return properties.rows
  }

  private noteWriteTime(timestamp: WriteTime): void {
    if (timestamp < this.oldestWrite) this.oldestWrite = timestamp
    if (timestamp > this.newestWrite) this.newestWrite = timestamp
  }

  private withoutDroppedColumns(row: Row): Row {
    if (row.cells.every((data, id) => !data || this.columnIds.has(id))) return row
    return { ...row, cells: row.cells.map((data, id) => (this.columnIds.has(id) ? data : undefined)) }
  }

  private notePartitions({ bytes, view, ends }: BlockValues): void {
    let last: Uint8Array = this.lastPartition
    let lastStart = 0
    let lastLength = last.length
    for (let i = 0, start = 0; i < ends.length; start = ends[i++] >>> 1) {
      const length = partitionLength(bytes, start)
      let same = length === lastLength
      for (let at = 0; same && at < length; at++) same = bytes[start + at] === last[lastStart + at]
      if (same) continue
      last = bytes
      lastStart = start
      lastLength = length
      this.bloom.add(view.getInt32(start), view.getInt32(start + 4))
      this.partitionSketch.add(bytes, start, start + length)
      this.partitions++
    }
    this.lastPartition = last.slice(lastStart, lastStart + lastLength)
  }

  private writeRowNumbers(name: string, rows: Uint32List): void {
    const out = new ByteWriter()
    writeNumberList(rows.items, 0, rows.length, out)
    this.file.blob(name, out.written())
  }
}
