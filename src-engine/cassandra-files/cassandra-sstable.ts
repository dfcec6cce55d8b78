import type { Deletion, WriteTime } from '../storage'
import type { TypeSpec } from '../types'

/** What the name of a component says: `nb-12-big-Data.db`. */
export interface SSTableName {
  /** All before the component, with the last hyphen. The files of one SSTable share it. */
  readonly prefix: string
  readonly version: string
  /** A number, or the spelling of a UUID. */
  readonly generation: string
  readonly format: string
  /** `Data.db`, `TOC.txt`, `SAI+aa+GroupComplete.db`. */
  readonly component: string
}

export interface StoredColumn {
  readonly name: string
  /** As it was when the file was written: a user type may have gained fields since, and the column may be dropped. */
  readonly type: TypeSpec
  readonly isStatic: boolean
}

export type Compression = 'LZ4' | 'Snappy' | 'Deflate' | 'Zstd' | 'Noop' | 'none'

/** Plain data. The file has no names for the columns of the primary key. */
export interface SSTableHeader {
  readonly version: string
  readonly compression: Compression
  /** The class without its package. Partitions are in Sibyl's order only under `Murmur3Partitioner`. */
  readonly partitioner: string
  readonly partitionKey: readonly TypeSpec[]
  readonly clustering: readonly { readonly type: TypeSpec; readonly descending: boolean }[]
  /** The static columns, then the regular ones. A cell names its column by a place in this list. */
  readonly columns: readonly StoredColumn[]
  readonly oldestWrite: WriteTime
  readonly newestWrite: WriteTime
  /** Static rows count too. */
  readonly rows: number
  readonly partitions: number
  /** The length of Data.db once it is unpacked, which is where a cursor's `position` ends. */
  readonly dataBytes: number
}

/** One SSTable that Cassandra wrote. It holds no open file. */
export interface CassandraSSTable {
  /** Of Data.db. */
  readonly path: string
  readonly header: SSTableHeader
  /** The paths of missing components that the rows can be read and verified without, such as Index.db. */
  readonly absent: readonly string[]
  /** Each cursor keeps a file open until it is closed, and about 100 KiB, or its longest row or chunk. */
  scan(): DataCursor
}

/** A place between rows. No values, and `inclusive`, is the partition's start or end. */
export interface ClusteringBound {
  /** A prefix of the clustering values, as copies. */
  readonly values: readonly (Uint8Array | null)[]
  readonly inclusive: boolean
}

/** `start` comes first in the order of the rows, also where a column descends. Those of a partition do not overlap. */
export interface DeletedRange {
  readonly start: ClusteringBound
  readonly end: ClusteringBound
  readonly deletion: Deletion
}

/** Values that lie in one buffer, in the bytes of the native protocol. A null has -1 for its start and end. */
export interface StoredValues {
  readonly bytes: Buffer
  readonly starts: Int32Array
  readonly ends: Int32Array
}

/**
 * A row's cells, as parallel lists that may be longer than `count`. The cells of a collection or user type that is not
 * frozen are adjacent, in Cassandra's order. A tombstone has a null value, and a counter its total in 8 bytes.
 */
export interface StoredCells extends StoredValues {
  readonly count: number
  /** Places in the header's `columns`. */
  readonly columns: Int32Array
  readonly timestamps: readonly WriteTime[]
  /** As in `Liveness`: 0 and `NEVER` without a TTL, and for a tombstone 0 and the second of its writing. */
  readonly ttls: Int32Array
  readonly expiries: Float64Array
  /** A set's element, a map's key, a list's timeuuid, or a field's number in 2 bytes. -1 for a plain column. */
  readonly pathStarts: Int32Array
  readonly pathEnds: Int32Array
  /** A counter's parts. Versions of a counter merge by keeping, for each `id`, the shard with the highest `clock`. */
  shards(cell: number): CounterShard[]
}

export interface CounterShard {
  /** In hexadecimal. */
  readonly id: string
  readonly clock: bigint
  readonly count: bigint
  /** Since Cassandra 2.1 all are `global`, which beats the others. Two `local` ones add up, and beat a `remote` one. */
  readonly kind: 'global' | 'local' | 'remote'
}

export interface StoredRow {
  /** Nothing for a static row. Only a table with COMPACT STORAGE has nulls here. */
  readonly clustering: StoredValues
  readonly hasMarker: boolean
  /** The marker's `Liveness`, if there is one. */
  readonly timestamp: WriteTime
  readonly ttl: number
  readonly expiresAt: number
  readonly deletion: Deletion | undefined
  /** Only in views: a newer marker undoes the deletion. */
  readonly isShadowable: boolean
  readonly cells: StoredCells
  /** Of whole collections and user types. `column` is a place in the header's `columns`. */
  readonly columnDeletions: readonly { readonly column: number; readonly deletion: Deletion }[]
  /** It has a marker, only plain cells with the marker's timestamp, and no TTL, tombstone, deletion or counter. */
  readonly isSimple: boolean
}

/** A `partition` is followed by its `static` row if that holds anything, and then by its rows and ranges. */
export type Item = 'partition' | 'static' | 'row' | 'range'

/**
 * Reads Data.db in order. Its objects and buffers are reused: what describes a partition lasts until the next one, and
 * all else until the cursor next moves. `Deletion`s and `DeletedRange`s may be kept.
 *
 * Damage throws a `corrupt` error that names the file. The digest of the whole file is compared last, so the rows are
 * proven only once `next` has given undefined.
 */
export interface DataCursor {
  next(): Item | undefined
  /** A value for each column of the partition key. */
  readonly key: StoredValues
  readonly partitionDeletion: Deletion | undefined
  /** After `static` and `row`. */
  readonly row: StoredRow
  /** After `range`, which comes where the range ends: after the rows that lie in it. */
  readonly range: DeletedRange
  /** After `row`: the range that has begun and not yet ended, if there is one. A merge needs no more to stream. */
  readonly openRange: Omit<DeletedRange, 'end'> | undefined
  /** How many of the header's `dataBytes` are behind it. */
  readonly position: number
  close(): void
}
