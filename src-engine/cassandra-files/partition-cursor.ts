import type { Deletion } from '../storage'
import type { ByteInput } from './byte-input'
import type { DataCursor, DeletedRange, Item } from './cassandra-sstable'
import type { DataFile } from './chunk-reader'
import { DataWindow } from './data-window'
import { RowReader } from './row-reader'
import type { Statistics } from './statistics'
import { TimeReader } from './time-reader'

const END_OF_PARTITION = 0x01
const BOUND = 0x02

/** For each kind of bound: whether the range that it ends, and the one that it starts, include its values. */
const BOUND_KINDS: readonly ({ readonly ends?: boolean; readonly starts?: boolean } | undefined)[] = [
  { ends: false },
  { starts: true },
  { ends: false, starts: true },
  undefined,
  undefined,
  { ends: true, starts: false },
  { ends: true },
  { starts: false },
]

/** Data.db is a run of partitions: the key, a deletion, a static row if any column is static, rows and bounds. */
export class PartitionCursor implements DataCursor {
  readonly key: { bytes: Buffer; readonly starts: Int32Array; readonly ends: Int32Array }
  partitionDeletion: Deletion | undefined = undefined
  readonly row: RowReader
  range!: DeletedRange
  openRange: DataCursor['openRange'] = undefined

  private readonly window: DataWindow
  private readonly input: ByteInput
  private readonly times: TimeReader
  private expects: 'partition' | 'static' | 'row' | 'nothing' = 'partition'
  private partitions: number = 0
  private isClosed: boolean = false

  constructor(
    private readonly data: DataFile,
    private readonly statistics: Statistics,
  ) {
    const { length } = statistics.header.partitionKey
    this.key = { bytes: Buffer.alloc(64), starts: new Int32Array(length), ends: new Int32Array(length) }
    this.window = new DataWindow(data)
    this.input = this.window.input
    this.times = new TimeReader(this.input, statistics)
    this.row = new RowReader(this.input, this.times, statistics)
  }

  get position(): number {
    return this.window.position
  }

  next(): Item | undefined {
    const { window, input, row } = this
    while (this.expects !== 'nothing') {
      window.release()
      if (this.expects === 'partition') return this.startPartition()
      const flags = input.byte()
      if (this.expects === 'static') {
        this.expects = 'row'
        if (row.read(flags, true)) return 'static'
      } else if (flags === END_OF_PARTITION) {
        if (this.openRange) throw input.damaged('a range tombstone has no end')
        this.expects = 'partition'
      } else if (flags === BOUND) {
        if (this.readBound()) return 'range'
      } else if (row.read(flags, false)) {
        return 'row'
      }
    }
    return undefined
  }

  close(): void {
    if (!this.isClosed) this.window.close()
    this.isClosed = true
  }

  private startPartition(): Item | undefined {
    const { position, input } = this
    if (position === this.data.layout.dataBytes) {
      this.window.finish()
      const stated = this.statistics.header.partitions
      if (this.partitions !== stated) {
        throw input.damaged(`it has ${this.partitions} partitions, and Statistics.db says ${stated}`)
      }
      this.expects = 'nothing'
      return undefined
    }
    this.partitions++
    this.readKey()
    this.partitionDeletion = this.times.partitionDeletion()
    this.expects = this.row.staticCount > 0 ? 'static' : 'row'
    return 'partition'
  }

  /** In a key of several columns, each value lies between its length and a zero. */
  private readKey(): void {
    const { input, key } = this
    const length = input.uint16()
    const start = input.take(length)
    if (length > key.bytes.length) key.bytes = Buffer.alloc(length * 2)
    const { bytes, starts, ends } = key
    const source = input.bytes
    for (let at = 0; at < length; at++) bytes[at] = source[start + at]
    ends[0] = length
    if (starts.length === 1) return
    let at = 0
    for (let place = 0; place < starts.length; place++) {
      starts[place] = at + 2
      ends[place] = at + 2 + ((bytes[at] << 8) | bytes[at + 1])
      at = ends[place] + 1
    }
    if (at !== length) throw input.damaged('a partition key is malformed')
  }

  /** True if it ends a range, which is then in `range`. */
  private readBound(): boolean {
    const { input, times, openRange: opened } = this
    const kind = BOUND_KINDS.at(input.byte())
    if (!kind || (kind.ends === undefined) !== (opened === undefined)) {
      throw input.damaged('a range tombstone is out of place')
    }
    const values = this.row.clustering.readPrefix()
    const end = input.size() + input.at
    input.vint()
    if (opened) {
      times.deletion()
      this.range = { ...opened, end: { values, inclusive: kind.ends === true } }
      this.openRange = undefined
    }
    if (kind.starts !== undefined) {
      const deletion = times.deletion()
      if (!deletion) throw input.damaged('a range tombstone has no time')
      this.openRange = { start: { values, inclusive: kind.starts }, deletion }
    }
    if (input.at !== end) throw input.damaged('a range tombstone does not have its stated length')
    return opened !== undefined
  }
}
