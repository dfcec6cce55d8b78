import { invalid } from '../../../errors'
import { isCounterTable } from '../../../schema'
import { isCollectionData, isLiveRow, KeyLayout, partitionKeyOf, partitionOf } from '../../../storage'
import type { Binary, Deletion, RangeTombstone, Row, SSTableWriter } from '../../../storage'
import { forEachLiveness } from '../../../storage/rows/row'
import type { RowCounts } from '../job'
import type { JobContext } from '../job-context'
import { withTotals } from './counters'
import type { RowSource } from './row-source'

/** What a range tombstone and its share of a head take in memory, besides its keys. */
const RANGE_BYTES = 512
/** An SSTable's writer keeps a little of each row and block. It ends at these multiples of `loadChunkBytes`. */
const ROWS_PER_BYTE = 1 / 16
const DATA_PER_BYTE = 16
const TICK_ROWS = 256

/**
 * Writes merged rows as Sibyl's SSTables, and counts them. A partition's range tombstones are known only after its
 * rows, and belong in its head, before them. So they go to SSTables of their own, and no partition is ever held whole.
 */
export class Output {
  readonly sstables: number[] = []
  readonly counts: { -readonly [Count in keyof RowCounts]: number } = { rows: 0, expiredRows: 0, tombstones: 0 }
  private readonly layout: KeyLayout
  private readonly hasCounters: boolean
  private heads: (Row & { readonly ranges: RangeTombstone[] })[] = []
  private headBytes: number = 0
  private open: { readonly from: Binary; readonly deletion: Deletion } | undefined = undefined
  /** A partition with live static cells counts as a row, until it is seen to have one. */
  private staticOnly: Binary | undefined = undefined

  /** The files take the numbers from `nextNumber` up to `limit`. */
  constructor(
    private readonly context: JobContext,
    private nextNumber: number,
    private readonly limit: number,
    private readonly now: number,
  ) {
    this.layout = new KeyLayout(context.table)
    this.hasCounters = isCounterTable(context.table)
  }

  async write(source: RowSource, mostPartitions: number, tick: () => void): Promise<void> {
    const { loadChunkBytes } = this.context.settings
    const mostRows = Math.ceil(loadChunkBytes * ROWS_PER_BYTE)
    let hasMore = source.advance()
    const addRows = async (writer: SSTableWriter): Promise<void> => {
      const end = source.position + loadChunkBytes * DATA_PER_BYTE
      for (let items = 1; hasMore && items <= mostRows; items++) {
        if (!source.isEdge) this.addRow(source, writer)
        else if (this.noteEdge(source) >= loadChunkBytes / 4) await this.writeHeads()
        hasMore = source.advance()
        if (items % TICK_ROWS !== 0 && !writer.file.isBehind) continue
        tick()
        if (writer.file.isBehind) await writer.file.catchUp()
        if (source.position >= end) return
      }
    }
    while (hasMore) await this.writeSSTable(Math.min(mostPartitions, mostRows), addRows)
    await this.writeHeads()
  }

  private addRow(source: RowSource, writer: SSTableWriter): void {
    const { simple } = source
    if (simple) {
      this.countLive(source)
      return writer.addSimple(simple)
    }
    const row = source.row()
    this.count(row)
    writer.add(this.hasCounters ? withTotals(row) : row)
  }

  /** Gives the memory of the heads that wait. */
  private noteEdge({ key: to, rangeDeletion }: RowSource): number {
    const { open, heads } = this
    this.open = rangeDeletion && { from: to, deletion: rangeDeletion }
    if (!open) return this.headBytes
    const key = partitionOf(open.from)
    if (heads.at(-1)?.key !== key) {
      const keyValues = splitPartitionKey(key, this.layout.partitionColumns.length)
      heads.push({ key, keyValues, marker: undefined, deletion: undefined, ranges: [], cells: [] })
    }
    heads[heads.length - 1].ranges.push({ from: open.from, to, deletion: open.deletion })
    this.counts.tombstones++
    return (this.headBytes += RANGE_BYTES + to.length * 2)
  }

  private async writeHeads(): Promise<void> {
    const { heads } = this
    this.heads = []
    this.headBytes = 0
    if (heads.length > 0) await this.writeSSTable(heads.length, (writer) => heads.forEach((head) => writer.add(head)))
  }

  private async writeSSTable(partitions: number, addRows: Parameters<JobContext['writeSSTable']>[2]): Promise<void> {
    if (this.nextNumber === this.limit) throw invalid('The table is too large to be loaded at once')
    this.sstables.push(...(await this.context.writeSSTable(this.nextNumber++, partitions, addRows)))
  }

  private count(row: Row): void {
    const { counts, now } = this
    let hasExpired = false
    forEachLiveness(row, ({ ttl, expiresAt }) => (hasExpired ||= ttl > 0 && expiresAt <= now))
    if (row.deletion) counts.tombstones++
    for (const data of row.cells) {
      if (!data) continue
      if (!isCollectionData(data)) counts.tombstones += Number(!data.value)
      else if (data.elements.length === 0) counts.tombstones++
      else for (const { value } of data.elements) counts.tombstones += Number(!value)
    }
    const isLive = isLiveRow(row, this.context.table.columns, now)
    const isHead = this.layout.isHead(row.key)
    if (isLive) this.countLive(row)
    else if (hasExpired && !isHead) counts.expiredRows++
    if (isLive && isHead) this.staticOnly = row.key
  }

  private countLive(row: { readonly key: Binary }): void {
    if (this.staticOnly === undefined || !row.key.startsWith(this.staticOnly)) this.counts.rows++
    this.staticOnly = undefined
  }
}

/** Of several values, each has its length before it and a zero after. */
function splitPartitionKey(partition: Binary, count: number): Uint8Array[] {
  const bytes = Buffer.from(partitionKeyOf(partition), 'latin1')
  if (count === 1) return [bytes]
  const values: Uint8Array[] = []
  for (let at = 0; at < bytes.length; at += 3 + bytes.readUInt16BE(at)) {
    values.push(bytes.subarray(at + 2, at + 2 + bytes.readUInt16BE(at)))
  }
  return values
}
