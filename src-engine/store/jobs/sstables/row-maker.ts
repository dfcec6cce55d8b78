import type { SSTableHeader, StoredCells, StoredRow } from '../../../cassandra-files'
import { findColumn, isKeyColumn } from '../../../schema'
import type { ColumnDefinition, TableDefinition } from '../../../schema'
import { compareBinary, NO_RANGES, toBinary } from '../../../storage'
import type { Binary, Cell, ColumnData, Deletion, Element, Liveness, Row, WriteTime } from '../../../storage'
import { laterDeletion } from '../../../storage/rows/merge'
import { ByteWriter, isCollection, isMultiCell, typeOf } from '../../../types'
import type { TypeSpec } from '../../../types'
import type { SourceColumns } from '../job'
import { packShards } from './counters'

const NO_BYTES = new Uint8Array(0)
/** From the start of a timeuuid's time, in 1582, to 1970. */
const UUID_EPOCH_MICROSECONDS = 12_219_292_800_000_000n
const scratch = new ByteWriter()

interface Destination {
  readonly column: ColumnDefinition
  /** What was written up to then belongs to an earlier column of that name. */
  readonly droppedAt: WriteTime
}

interface GrowingCollection {
  deletion: Deletion | undefined
  readonly elements: Element[]
}

/** Makes Sibyl's rows from those of one of Cassandra's SSTables, whose header must fit the table. */
export class RowMaker {
  /** For each of the header's columns. A dropped one has none. */
  readonly destinations: readonly (Destination | undefined)[]
  /** A row that is newer has no cell of a column that was dropped and added again. */
  readonly lastDrop: WriteTime
  /** With COMPACT STORAGE, a table of only its key has a hidden column that does a marker's work. */
  private readonly marksByCell: boolean
  private readonly width: number

  constructor(table: TableDefinition, source: SourceColumns, header: SSTableHeader) {
    this.destinations = header.columns.map(({ name }) => {
      const known = source.columns.find((one) => one.name === name)
      const column = known && findColumn(table, name)
      return column && !isKeyColumn(column) ? { column, droppedAt: known.droppedAt ?? -Infinity } : undefined
    })
    this.lastDrop = this.destinations.reduce<WriteTime>(
      (last, one) => (one && one.droppedAt > last ? one.droppedAt : last),
      -Infinity,
    )
    this.marksByCell = source.isCompact && source.columns.length === 0
    this.width = Math.max(0, ...this.destinations.map((one) => (one ? one.column.id + 1 : 0)))
  }

  /** Its values are views of the stored row's. `above` is a deletion that becomes the row's own. */
  make(key: Binary, keyValues: Uint8Array[], stored: StoredRow | undefined, above: Deletion | undefined): Row {
    if (!stored) return { key, keyValues, marker: undefined, deletion: above, ranges: NO_RANGES, cells: [] }
    const { timestamp, ttl, expiresAt, cells } = stored
    let marker: Liveness | undefined = stored.hasMarker ? { timestamp, ttl, expiresAt } : undefined
    let deletion = laterDeletion(above, stored.deletion)
    if (this.marksByCell && cells.count > 0) {
      const { value, ...liveness } = cellAt(cells, 0)
      if (value) marker = liveness
      else deletion = laterDeletion(deletion, { timestamp: liveness.timestamp, deletedAt: liveness.expiresAt })
    }
    return { key, keyValues, marker, deletion, ranges: NO_RANGES, cells: this.dataOf(stored) }
  }

  private dataOf({ cells, columnDeletions }: StoredRow): (ColumnData | undefined)[] {
    const data = new Array<Cell | GrowingCollection | undefined>(this.width).fill(undefined)
    for (const { column, deletion } of columnDeletions) {
      const to = this.destinations[column]
      if (to && deletion.timestamp > to.droppedAt) data[to.column.id] = { deletion, elements: [] }
    }
    let unsorted: Set<GrowingCollection> | undefined
    for (let at = 0; at < cells.count; at++) {
      const to = this.destinations[cells.columns[at]]
      if (!to || cells.timestamps[at] <= to.droppedAt) continue
      const { id, type } = to.column
      const cell = cellAt(cells, at)
      if (!isMultiCell(type)) {
        data[id] = type.kind === 'counter' && cell.value ? { ...cell, value: packShards(cells.shards(at)) } : cell
        continue
      }
      const collection = (data[id] ??= { deletion: undefined, elements: [] }) as GrowingCollection
      const { elements } = collection
      const element = elementOf(cell, type, cells.bytes.subarray(cells.pathStarts[at], cells.pathEnds[at]))
      if (elements.length > 0 && element.order < elements[elements.length - 1].order)
        (unsorted ??= new Set()).add(collection)
      elements.push(element)
    }
    unsorted?.forEach(({ elements }) => elements.sort((a, b) => compareBinary(a.order, b.order)))
    return data
  }
}

function cellAt({ bytes, starts, ends, timestamps, ttls, expiries }: StoredCells, at: number): Cell {
  const value = starts[at] < 0 ? null : bytes.subarray(starts[at], ends[at])
  return { timestamp: timestamps[at], ttl: ttls[at], expiresAt: expiries[at], value }
}

function elementOf({ timestamp, ttl, expiresAt, value }: Cell, type: TypeSpec, path: Buffer): Element {
  scratch.length = 0
  if (!isCollection(type)) scratch.raw(path)
  else if (type.kind === 'list') writeListOrder(path, scratch)
  else typeOf(type.kind === 'map' ? type.key : type.element).writeOrdered(path, 0, path.length, scratch)
  const order = toBinary(scratch.written())
  return { timestamp, ttl, expiresAt, value, order, path: type.kind === 'list' ? NO_BYTES : path }
}

/**
 * Keeps the order of Cassandra's timeuuids. Like the places that Sibyl gives, it starts with a time in microseconds, so
 * what is appended later comes after, and what is prepended before.
 */
function writeListOrder(uuid: Buffer, out: ByteWriter): void {
  const high = (uuid.readUInt16BE(6) & 0x0fff) * 0x10000 + uuid.readUInt16BE(4)
  const tenths = (BigInt(high) << 32n) + BigInt(uuid.readUInt32BE(0))
  out.int64(tenths / 10n - UUID_EPOCH_MICROSECONDS)
  out.bytes[0] ^= 0x80
  out.byte(Number(tenths % 10n))
  // Cassandra compares the rest as signed bytes.
  for (let at = 8; at < 16; at++) out.byte(uuid[at] ^ 0x80)
}
