import type { CassandraSSTable, ClusteringBound, DataCursor, Item } from '../../../cassandra-files'
import { invalid } from '../../../errors'
import type { TableDefinition } from '../../../schema'
import { KeyLayout, prefixEnd, successor } from '../../../storage'
import type { Binary, Deletion, Row, SimpleRow } from '../../../storage'
import type { SourceColumns } from '../job'
import { CursorKey, CursorRow, LazyKey } from './cursor-views'
import { RowMaker } from './row-maker'
import { rankOf, rankOfBytes } from './row-source'
import type { RankedSource } from './row-source'

interface Edge {
  readonly key: Binary
  readonly deletion: Deletion | undefined
}

/** One of Cassandra's SSTables, with Sibyl's keys. They rise only where its partitioner sorts as Sibyl does. */
export class FileRows implements RankedSource {
  rank: number = 0
  isEdge: boolean = false
  rangeDeletion: Deletion | undefined = undefined
  heldBytes: number = 0

  private readonly cursor: DataCursor
  private readonly layout: KeyLayout
  private readonly maker: RowMaker
  private readonly keyValues: CursorKey
  private current: LazyKey = new LazyKey()
  private before: LazyKey = new LazyKey()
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
    this.simpleRow = new CursorRow(this.cursor, this.keyValues, layout.length, table, this.maker)
  }

  get key(): Binary {
    return this.current.text
  }

  get keyBefore(): Binary {
    return this.before.text
  }

  get position(): number {
    return this.cursor.position
  }

  get simple(): SimpleRow | undefined {
    if (!this.isStored || this.above || this.keyLength < this.layout.length) return undefined
    const { isSimple, timestamp } = this.cursor.row
    return isSimple && timestamp > this.maker.lastDrop ? this.simpleRow.take(this.current.out) : undefined
  }

  row(): Row {
    const values = this.leftKey ?? this.keyValues.views(this.keyLength)
    return this.maker.make(this.key, values, this.isStored ? this.cursor.row : undefined, this.above)
  }

  advance(): boolean {
    const { cursor, edges, layout, before } = this
    this.before = this.current
    this.current = before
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

  private setKey(key: Binary): void {
    this.current.known = key
    this.rank = rankOf(key)
  }

  private giveEdge({ key, deletion }: Edge): true {
    this.setKey(key)
    this.rangeDeletion = deletion
    return (this.isEdge = true)
  }

  private giveStored(keyLength: number, item: Item): true {
    const { current, keyValues, layout, sstable } = this
    if (item === 'row' && sstable.header.clustering.length > layout.clusteringColumns.length) throw this.notCql()
    for (let place = layout.partitionColumns.length; place < keyLength; place++) {
      if (keyValues.start(place) < 0) throw this.notCql()
    }
    current.known = undefined
    current.out.length = 0
    layout.write(keyValues, keyLength, current.out)
    this.rank = rankOfBytes(current.out.view)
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
    this.setKey(layout.key(values))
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
