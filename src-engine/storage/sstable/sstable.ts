import type { TableDefinition } from '../../schema'
import { BEYOND_ALL } from '../binary'
import type { Binary, BinaryRange } from '../binary'
import type { Bitset } from '../bitset'
import type { BlockFile } from '../blocks/block-file'
import { isCount } from '../blocks/block-format'
import type { Column } from '../blocks/column'
import { addNumberList } from '../blocks/number-list'
import { ByteReader } from '../byte-reader'
import { MOST_COLUMN_IDS, toWriteTime } from '../rows/row'
import type { Row, WriteTime } from '../rows/row'
import { RowAssembler } from '../rows/row-codec'
import { ColumnStatistics } from '../statistics/column-statistics'
import { DistinctSketch } from '../statistics/distinct-sketch'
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

/** An immutable run of rows in key order, numbered from 0 and stored by column. */
export class SSTable {
  readonly properties: SSTableProperties
  readonly name: string
  readonly rowCount: number
  readonly zoneRows: number
  readonly oldestWrite: WriteTime
  readonly newestWrite: WriteTime
  /** The same, or that of a row's deletion if that is later. */
  readonly newestChange: WriteTime
  private bloom: BloomFilter | undefined = undefined
  private lastHead: Row | undefined = undefined
  private keyColumn: Column | undefined = undefined
  /** By column id; null where this file is older than the column. */
  private readonly valueColumns: (Column | null | undefined)[] = []
  private readonly columnStatistics: (ColumnStatistics | undefined)[] = []

  constructor(
    /** Its file number, which also tells the newer of two. */
    readonly number: number,
    readonly file: BlockFile<SSTableProperties>,
  ) {
    file.demandProperties((properties) => areSound(properties, file))
    this.properties = file.properties
    this.name = `SSTable ${number}`
    this.rowCount = this.properties.rows
    this.zoneRows = this.properties.zoneRows
    const { writeTimes, newestDeletion } = this.properties
    this.oldestWrite = writeTimes ? toWriteTime(BigInt(writeTimes[0])) : Infinity
    this.newestWrite = writeTimes ? toWriteTime(BigInt(writeTimes[1])) : -Infinity
    const deleted = newestDeletion === undefined ? -Infinity : toWriteTime(BigInt(newestDeletion))
    this.newestChange = deleted > this.newestWrite ? deleted : this.newestWrite
  }

  get size(): number {
    return this.file.size
  }

  /** The row keys. Their block directory is the partition index. */
  get keys(): Column {
    return (this.keyColumn ??= this.file.column(KEYS))
  }

  get states(): Column {
    return this.file.column(STATES)
  }

  /** The values of a column: null for a tombstone or no cell. Undefined where this file is older than the column. */
  values(columnId: number): Column | undefined {
    let column = this.valueColumns[columnId]
    if (column === undefined)
      column = this.valueColumns[columnId] = this.stores(columnId) ? this.file.column(valuesOf(columnId)) : null
    return column ?? undefined
  }

  statistics(columnId: number): ColumnStatistics {
    const { file } = this
    return (this.columnStatistics[columnId] ??= file.decoding(
      'a summary of a column',
      () => new ColumnStatistics(this.stores(columnId) ? file.blob(statisticsOf(columnId)) : undefined),
    ))
  }

  partitionSketch(): DistinctSketch {
    return new DistinctSketch(this.file.blob(PARTITIONS))
  }

  /** False only if no row of the key's partition is here. */
  mayContain(key: Binary): boolean {
    return (this.bloom ??= new BloomFilter(this.file.blob(BLOOM_FILTER))).mayContain(key)
  }

  /** The number of the row, or -1. */
  find(key: Binary): number {
    return this.mayContain(key) ? this.keys.find(key) : -1
  }

  /** The numbers of the first row in the range, and of the first after it. */
  rowsIn({ from, to }: BinaryRange): [from: number, to: number] {
    if (from === '' && to === BEYOND_ALL) return [0, this.rowCount]
    return this.keys.numbersIn(from, to)
  }

  /** The head of a partition. One that is read again and again, with all its range tombstones, is decoded once. */
  head(partition: Binary): Row | undefined {
    if (this.lastHead?.key === partition) return this.lastHead
    const number = this.properties.heads > 0 ? this.find(partition) : -1
    return number < 0 ? undefined : (this.lastHead = this.row(number, partition))
  }

  /** With `wanted`, only the cells of those columns are read. */
  row(number: number, key: Binary = this.keys.binary(number), wanted?: ReadonlySet<number>): Row {
    const assembler = new RowAssembler(this.states.reader(number))
    for (const { id, isCollection } of this.properties.columns) {
      if (wanted && !wanted.has(id)) {
        assembler.omit(id)
        continue
      }
      const stored = this.values(id)?.value(number)
      if (stored) assembler.addValue(id, isCollection, stored)
    }
    const keyValues: Uint8Array[] = []
    for (let id = 0; id < this.properties.keyLength; id++) {
      const value = this.values(id)?.value(number)
      if (value) keyValues.push(value)
    }
    return assembler.row(key, keyValues)
  }

  /** Adds the rows whose stored values a query must not take as they are, even if no other source has the row. */
  addIrregularRows(table: TableDefinition, into: Bitset): void {
    addNumberList(new ByteReader(this.file.blob(IRREGULAR_ROWS)), into)
    if (this.properties.columns.some(({ id }) => !table.columns.some((column) => column.id === id))) {
      addNumberList(new ByteReader(this.file.blob(UNMARKED_ROWS)), into)
    }
  }

  close(): void {
    this.file.close()
  }

  private stores(columnId: number): boolean {
    const { keyLength, columns } = this.properties
    return columnId < keyLength || columns.some(({ id }) => id === columnId)
  }
}

function areSound(properties: SSTableProperties, file: BlockFile<SSTableProperties>): boolean {
  const { rows, partitions, heads, zoneRows, keyLength, columns, writeTimes, newestDeletion = '0' } = properties
  const times = [...(writeTimes ?? ['0', '0']), newestDeletion]
  return (
    [KEYS, STATES, valuesOf(keyLength - 1)].every((name) => file.hasColumn(name, rows)) &&
    columns.every(({ id }) => isCount(id, MOST_COLUMN_IDS) && file.hasColumn(valuesOf(id), rows)) &&
    [partitions, heads].every((count) => isCount(count, rows)) &&
    isCount(keyLength, MOST_COLUMN_IDS) &&
    isCount(zoneRows - 1) &&
    times.length === 3 &&
    times.every((time) => /^-?\d{1,19}$/.test(time))
  )
}
