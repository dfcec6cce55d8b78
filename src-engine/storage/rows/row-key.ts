import { invalid } from '../../errors'
import { columnsOf } from '../../schema'
import type { ColumnDefinition, TableDefinition } from '../../schema'
import { ByteWriter, murmur3, typeOf } from '../../types'
import type { CqlType } from '../../types'
import { toBinary } from '../binary'
import type { Binary } from '../binary'
import type { Row } from './row'

/**
 * A row key sorts, as plain bytes, in Cassandra's order of rows:
 *
 *     token (8, sign flipped) | length of the partition key (2) | partition key | ordered clustering values
 *
 * The first three parts are the *partition*, which is also the key of the partition's head.
 */
const TOKEN_BYTES = 8
const PREFIX_BYTES = TOKEN_BYTES + 2

/** Cassandra's limit for a partition key, and for the clustering values together. */
export const MAX_KEY_BYTES = 0xffff

const token = new Int32Array(2)
const scratch = new ByteWriter()

/** Where the values of a key lie, so that a bulk load needs no object for each. */
export interface KeyValues {
  bytes(place: number): Uint8Array
  start(place: number): number
  end(place: number): number
}

function listed(values: readonly Uint8Array[]): KeyValues {
  return {
    bytes: (place: number): Uint8Array => values[place],
    start: (): number => 0,
    end: (place: number): number => values[place].length,
  }
}

export function partitionOf(key: Binary): Binary {
  return key.slice(0, PREFIX_BYTES + ((key.charCodeAt(TOKEN_BYTES) << 8) | key.charCodeAt(TOKEN_BYTES + 1)))
}

/** The partition without its token and length. */
export function partitionKeyOf(partition: Binary): Binary {
  return partition.slice(PREFIX_BYTES)
}

/** The length of the partition in the key that starts at `start`. */
export function partitionLength(bytes: Uint8Array, start: number): number {
  return PREFIX_BYTES + ((bytes[start + TOKEN_BYTES] << 8) | bytes[start + TOKEN_BYTES + 1])
}

/** What the keys with this token start with. The token is the bytes of a bigint. */
export function tokenPrefix(bigint: Uint8Array): Binary {
  return String.fromCharCode(bigint[0] ^ 0x80) + toBinary(bigint, 1, TOKEN_BYTES)
}

/** The key's token, as the bytes of a bigint. */
export function tokenOf(key: Binary): Uint8Array {
  const bytes = Buffer.from(key.slice(0, TOKEN_BYTES), 'latin1')
  bytes[0] ^= 0x80
  return bytes
}

/** Builds the row keys of one table. Values are always given from the primary key's first column on. */
export class KeyLayout {
  readonly partitionColumns: readonly ColumnDefinition[]
  readonly clusteringColumns: readonly ColumnDefinition[]
  /** The number of columns in the primary key. */
  readonly length: number
  private readonly clusteringTypes: readonly CqlType[]
  private readonly isView: boolean

  /** Only a derived table can come to have an empty partition key. */
  constructor(
    table: TableDefinition,
    private readonly allows?: 'empty keys',
  ) {
    this.partitionColumns = columnsOf(table, 'partition')
    this.clusteringColumns = columnsOf(table, 'clustering')
    this.length = this.partitionColumns.length + this.clusteringColumns.length
    this.isView = table.view !== undefined
    this.clusteringTypes = this.clusteringColumns.map((column) => typeOf(column.type))
  }

  /** The key of a row; with fewer values, what the keys of a partition or a slice start with. */
  key(values: readonly Uint8Array[]): Binary {
    scratch.length = 0
    this.write(listed(values), values.length, scratch)
    return toBinary(scratch.written())
  }

  /** Whether the row's key is the one that its key values give. In a view, spellings may follow that. */
  agrees({ key, keyValues }: Pick<Row, 'key' | 'keyValues'>): boolean {
    try {
      return this.isView ? key.startsWith(this.key(keyValues)) : key === this.key(keyValues)
    } catch {
      return false
    }
  }

  isHead(key: Binary): boolean {
    return this.clusteringColumns.length > 0 && partitionOf(key).length === key.length
  }

  write(values: KeyValues, count: number, out: ByteWriter): void {
    this.writePartition(values, out)
    const first = this.partitionColumns.length
    let clusteringBytes = 0
    for (let place = first; place < count; place++) {
      const from = out.length
      clusteringBytes += values.end(place) - values.start(place)
      this.clusteringTypes[place - first].writeOrdered(values.bytes(place), values.start(place), values.end(place), out)
      if (this.clusteringColumns[place - first].descending) for (let i = from; i < out.length; i++) out.bytes[i] ^= 0xff
    }
    checkLength(clusteringBytes)
  }

  private writePartition(values: KeyValues, out: ByteWriter): void {
    const start = out.length
    out.reserve(PREFIX_BYTES)
    out.length += PREFIX_BYTES
    const composite = this.partitionColumns.length > 1
    for (let place = 0; place < this.partitionColumns.length; place++) {
      if (composite) out.int16(values.end(place) - values.start(place))
      out.raw(values.bytes(place), values.start(place), values.end(place))
      if (composite) out.byte(0)
    }
    const length = out.length - start - PREFIX_BYTES
    if (length === 0 && !this.allows) throw invalid('Key may not be empty')
    checkLength(length)
    // As in Cassandra, the empty key has the least token.
    if (length === 0) token.set([0x80000000, 0])
    else murmur3(out.bytes, start + PREFIX_BYTES, out.length, token)
    out.view.setInt32(start, token[0] ^ 0x80000000)
    out.view.setInt32(start + 4, token[1])
    out.view.setUint16(start + TOKEN_BYTES, length)
  }
}

function checkLength(length: number): void {
  if (length > MAX_KEY_BYTES) throw invalid(`Key length of ${length} is longer than maximum of ${MAX_KEY_BYTES}`)
}
