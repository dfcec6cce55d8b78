import { malformed } from '../../errors'
import type { ByteWriter } from '../../types'
import { writeSizedBinary } from '../binary'
import type { Binary } from '../binary'
import { ByteReader } from '../byte-reader'
import { isCollectionData, MOST_COLUMN_IDS, NEVER, NO_RANGES } from './row'
import type { Cell, Collection, ColumnData, Deletion, Element, Liveness, RangeTombstone, Row } from './row'

// A row is stored as its values and, apart from them, its *state*: timestamps, TTLs and tombstones. The state has one
// shared liveness, and lists only the cells that differ from it, so most rows' states are eleven bytes long.

const HAS_SHARED = 1
const SHARED_IS_MARKER = 2
const HAS_DELETION = 4
const HAS_RANGES = 8

/** The length of the state of a row that has a marker, cells of the marker's liveness, no TTL, and nothing else. */
const SIMPLE_STATE_BYTES = 11

function writeLiveness({ timestamp, ttl, expiresAt }: Liveness, out: ByteWriter): void {
  out.int64(timestamp)
  out.varint(ttl)
  out.varint(expiresAt === NEVER ? 0 : expiresAt + 1)
}

function readLiveness(reader: ByteReader): Liveness {
  return { timestamp: reader.int64(), ttl: reader.varint(), expiresAt: (reader.varint() || NEVER) - 1 }
}

function writeDeletion({ timestamp, deletedAt }: Deletion, out: ByteWriter): void {
  out.int64(timestamp)
  out.varint(deletedAt)
}

function readDeletion(reader: ByteReader): Deletion {
  return { timestamp: reader.int64(), deletedAt: reader.varint() }
}

function sameLiveness(a: Liveness, b: Liveness): boolean {
  return a.timestamp === b.timestamp && a.ttl === b.ttl && a.expiresAt === b.expiresAt
}

function toCell({ timestamp, ttl, expiresAt }: Liveness, value: Uint8Array | null): Cell {
  return { timestamp, ttl, expiresAt, value }
}

export function writeState(row: Row, out: ByteWriter): void {
  const { marker, deletion, ranges, cells } = row
  const shared = marker ?? cells.find((data): data is Cell => !!data && !isCollectionData(data) && !!data.value)
  out.byte(
    (shared ? HAS_SHARED : 0) |
      (marker ? SHARED_IS_MARKER : 0) |
      (deletion ? HAS_DELETION : 0) |
      (ranges.length > 0 ? HAS_RANGES : 0),
  )
  if (shared) writeLiveness(shared, out)
  if (deletion) writeDeletion(deletion, out)
  if (ranges.length > 0) out.varint(ranges.length)
  for (const range of ranges) {
    writeSizedBinary(range.from, out)
    writeSizedBinary(range.to, out)
    writeDeletion(range.deletion, out)
  }
  cells.forEach((data, id) => {
    if (!data || isCollectionData(data) || (data.value && shared && sameLiveness(data, shared))) return
    out.varint(id)
    writeLiveness(data, out)
  })
}

/** As `writeState` does for a row with a marker, whose cells all have its timestamp and no TTL. */
export function writeSimpleState(timestamp: Liveness['timestamp'], out: ByteWriter): void {
  out.byte(HAS_SHARED | SHARED_IS_MARKER)
  writeLiveness({ timestamp, ttl: 0, expiresAt: NEVER }, out)
}

/** The timestamp of a simple state, or undefined for any other. */
export function simpleStateTimestamp(reader: ByteReader): Liveness['timestamp'] | undefined {
  if (reader.end - reader.position !== SIMPLE_STATE_BYTES) return undefined
  return reader.byte() === (HAS_SHARED | SHARED_IS_MARKER) ? reader.int64() : undefined
}

/** Puts a row together again from its state and its values. */
export class RowAssembler {
  private readonly shared: Liveness | undefined
  private readonly marker: Liveness | undefined
  private readonly deletion: Deletion | undefined
  private readonly ranges: readonly RangeTombstone[] = NO_RANGES
  private readonly cells: (ColumnData | undefined)[] = []

  constructor(state: ByteReader) {
    const flags = state.byte()
    this.shared = flags & HAS_SHARED ? readLiveness(state) : undefined
    this.marker = flags & SHARED_IS_MARKER ? this.shared : undefined
    this.deletion = flags & HAS_DELETION ? readDeletion(state) : undefined
    if (flags & HAS_RANGES) {
      this.ranges = Array.from({ length: state.count() }, () => ({
        from: state.binary(),
        to: state.binary(),
        deletion: readDeletion(state),
      }))
    }
    while (!state.done) this.put(state.varint(), toCell(readLiveness(state), null))
  }

  addValue(columnId: number, isCollection: boolean, stored: Buffer): void {
    if (isCollection) return this.put(columnId, readCollection(new ByteReader(stored)))
    const liveness = (this.cells[columnId] as Cell | undefined) ?? this.shared
    if (liveness) this.put(columnId, toCell(liveness, stored))
  }

  /** For a column whose value is not read, so that its cell is not taken for a tombstone. */
  omit(columnId: number): void {
    if (columnId < this.cells.length) this.cells[columnId] = undefined
  }

  row(key: Binary, keyValues: readonly Uint8Array[]): Row {
    return { key, keyValues, marker: this.marker, deletion: this.deletion, ranges: this.ranges, cells: this.cells }
  }

  private put(columnId: number, data: ColumnData): void {
    if (!(columnId < MOST_COLUMN_IDS)) throw malformed()
    while (this.cells.length <= columnId) this.cells.push(undefined)
    this.cells[columnId] = data
  }
}

/** A collection is stored as one value, with the state of its elements in it. */
export function writeCollection({ deletion, elements }: Collection, out: ByteWriter): void {
  out.byte(deletion ? 1 : 0)
  if (deletion) writeDeletion(deletion, out)
  for (const element of elements) {
    writeLiveness(element, out)
    writeSizedBinary(element.order, out)
    out.sized(element.path)
    out.byte(element.value ? 1 : 0)
    if (element.value) out.sized(element.value)
  }
}

export function readCollection(reader: ByteReader): Collection {
  const deletion = reader.byte() ? readDeletion(reader) : undefined
  const elements: Element[] = []
  while (!reader.done) {
    const { timestamp, ttl, expiresAt } = readLiveness(reader)
    const order = reader.binary()
    const path = reader.sized()
    elements.push({ timestamp, ttl, expiresAt, value: reader.byte() ? reader.sized() : null, order, path })
  }
  return { deletion, elements }
}
