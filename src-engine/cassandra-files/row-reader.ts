import { unsupported } from '../errors'
import { NEVER } from '../storage'
import type { Deletion, WriteTime } from '../storage'
import { isMultiCell } from '../types'
import type { ByteInput } from './byte-input'
import type { StoredRow } from './cassandra-sstable'
import { CellList } from './cell-list'
import { fixedLength } from './class-types'
import { ClusteringValues } from './clustering-values'
import { readSubset } from './column-subset'
import type { Statistics } from './statistics'
import type { TimeReader } from './time-reader'

// A row's flags.
const NO_ROW = 0x03
const HAS_MARKER = 0x04
const MARKER_EXPIRES = 0x08
const HAS_DELETION = 0x10
const HAS_ALL_COLUMNS = 0x20
const HAS_COLUMN_DELETIONS = 0x40
const HAS_MORE_FLAGS = 0x80
// Its further flags.
const STATIC = 0x01
const SHADOWABLE = 0x02
// A cell's flags.
const DELETED = 0x01
const EXPIRES = 0x02
const EMPTY = 0x04
const MARKERS_TIMESTAMP = 0x08
const MARKERS_TTL = 0x10

/** A row is held whole, and its cells take more memory than its bytes. */
const MOST_CELLS = 1_000_000

/** Decodes rows, each in place of the last. */
export class RowReader implements StoredRow {
  readonly clustering: ClusteringValues
  hasMarker: boolean = false
  timestamp: WriteTime = 0
  ttl: number = 0
  expiresAt: number = NEVER
  deletion: Deletion | undefined = undefined
  isShadowable: boolean = false
  readonly cells: CellList = new CellList()
  readonly columnDeletions: { column: number; deletion: Deletion }[] = []
  isSimple: boolean = false

  readonly staticCount: number
  private readonly hasCounters: boolean
  /** For each column, the length of its values, 0 if each has its own, or -1 if it has a cell for each element. */
  private readonly lengths: readonly number[]
  private readonly present: Int32Array

  constructor(
    private readonly input: ByteInput,
    private readonly times: TimeReader,
    { header: { columns, clustering } }: Statistics,
  ) {
    this.clustering = new ClusteringValues(
      input,
      clustering.map(({ type }) => type),
    )
    this.staticCount = columns.filter(({ isStatic }) => isStatic).length
    this.hasCounters = columns.some(({ type }) => type.kind === 'counter')
    this.lengths = columns.map(({ type }) => (isMultiCell(type) ? -1 : fixedLength(type)))
    this.present = new Int32Array(columns.length)
  }

  /** Reads the row whose first byte was `flags`. False if it holds nothing. */
  read(flags: number, isStatic: boolean): boolean {
    const { input, times, cells, present } = this
    const moreFlags = flags & HAS_MORE_FLAGS ? input.byte() : 0
    if (flags & NO_ROW || (moreFlags & ~SHADOWABLE) !== (isStatic ? STATIC : 0)) {
      throw input.damaged('a row has the wrong flags')
    }
    if (!isStatic) this.clustering.read()
    const start = input.take(input.size())
    const end = input.at
    input.at = start
    // The length of the row before, for reading backwards.
    input.vint()

    this.hasMarker = (flags & HAS_MARKER) !== 0
    const expires = this.hasMarker && (flags & MARKER_EXPIRES) !== 0
    if (this.hasMarker) this.timestamp = times.timestamp()
    this.ttl = expires ? times.ttl() : 0
    this.expiresAt = expires ? times.second() : NEVER
    this.deletion = flags & HAS_DELETION ? times.deletion() : undefined
    this.isShadowable = (moreFlags & SHADOWABLE) !== 0
    this.isSimple = this.hasMarker && !expires && !this.deletion && !this.hasCounters
    if (this.columnDeletions.length > 0) this.columnDeletions.length = 0
    cells.count = 0

    const first = isStatic ? 0 : this.staticCount
    const total = isStatic ? this.staticCount : this.lengths.length - first
    const hasAll = (flags & HAS_ALL_COLUMNS) !== 0
    const count = hasAll ? total : readSubset(input, total, present)
    for (let place = 0; place < count; place++) {
      const column = first + (hasAll ? place : present[place])
      const length = this.lengths[column]
      if (length < 0) this.readElements(column, flags, end)
      else this.readCell(column, length)
    }
    if (input.at !== end) throw input.damaged('a row does not have its stated length')
    cells.bytes = input.bytes
    if (this.hasCounters) cells.sumCounters(input)
    return this.hasMarker || cells.count > 0 || this.deletion !== undefined || this.columnDeletions.length > 0
  }

  private readElements(column: number, flags: number, end: number): void {
    const { input } = this
    this.isSimple = false
    const deletion = flags & HAS_COLUMN_DELETIONS ? this.times.deletion() : undefined
    if (deletion) this.columnDeletions.push({ column, deletion })
    const count = input.size()
    if (count > end - input.at) throw input.damaged('a row has more cells than bytes')
    if (this.cells.count + count > MOST_CELLS) {
      throw unsupported(`${input.path} has a row of over ${MOST_CELLS.toLocaleString('en')} cells, which is`)
    }
    for (let cell = 0; cell < count; cell++) this.readCell(column, -1)
  }

  private readCell(column: number, length: number): void {
    const { input, times, cells } = this
    const flags = input.byte()
    const cell = cells.add()
    cells.columns[cell] = column
    if ((flags & ~EMPTY) === MARKERS_TIMESTAMP && this.hasMarker) {
      cells.timestamps[cell] = this.timestamp
      cells.ttls[cell] = 0
      cells.expiries[cell] = NEVER
    } else {
      const sharesTtl = (flags & MARKERS_TTL) !== 0
      if (flags >= 2 * MARKERS_TTL || (flags & MARKERS_TIMESTAMP && !this.hasMarker) || (sharesTtl && !this.ttl)) {
        throw input.damaged('a cell has the wrong flags')
      }
      this.isSimple = false
      cells.timestamps[cell] = flags & MARKERS_TIMESTAMP ? this.timestamp : times.timestamp()
      cells.expiries[cell] = sharesTtl ? this.expiresAt : flags & (DELETED | EXPIRES) ? times.second() : NEVER
      cells.ttls[cell] = sharesTtl ? this.ttl : flags & EXPIRES ? times.ttl() : 0
    }
    cells.pathStarts[cell] = length < 0 ? input.take(input.size()) : -1
    cells.pathEnds[cell] = length < 0 ? input.at : -1
    const start = input.take(flags & EMPTY ? 0 : length > 0 ? length : input.size())
    cells.starts[cell] = flags & DELETED ? -1 : start
    cells.ends[cell] = flags & DELETED ? -1 : input.at
  }
}
