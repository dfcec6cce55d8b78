import type { IndexDefinition } from '../../schema'

// What the engine tells of a table's storage and of a schema, as plain data.

export interface StoredFile {
  /** Its name in the directory's `sstables` folder. */
  readonly name: string
  readonly bytes: number
}

export interface SSTableFiles {
  readonly data: StoredFile
  /** The files of the SASI and SAI indexes, in the order of the table's indexes. */
  readonly indexes: readonly (StoredFile & { readonly index: string })[]
  readonly overlap?: StoredFile
  /** Stored rows, deleted ones included. A partition's static cells and tombstones are not a row. */
  readonly rows: number
  readonly partitions: number
}

/** The memtables and files of a table, a view or a legacy index's hidden table. */
export interface Holdings {
  /** An estimate of the heap that they take, which is what the budget counts. */
  readonly memtableBytes: number
  readonly memtableRows: number
  /** Oldest first. */
  readonly sstables: readonly SSTableFiles[]
}

export interface IndexOverview {
  readonly name: string
  readonly kind: IndexDefinition['kind']
  /** As CREATE INDEX spells it: `keys(tags)`. */
  readonly target: string
  readonly bytes: number
  /** The queries that it could serve, of the table's `queries` since it was made or the directory was opened. */
  readonly uses: number
  readonly queries: number
  /** The type of its terms, or of a map entry's key. Absent for a vector index, which has no terms. */
  readonly termType?: string
  /** Set for a legacy index. */
  readonly hidden?: Holdings
}

export interface StorageOverview extends Holdings {
  /** Differs after every write to the table, and every change of its files. */
  readonly version: number
  readonly folder: string
  /** What the memtables of all tables take, and how much they may before the largest is flushed. */
  readonly allMemtableBytes: number
  readonly memtableBudget: number
  readonly indexes: readonly IndexOverview[]
}

export type TombstoneKind = 'partition' | 'range' | 'row' | 'cell' | 'collection' | 'expired'

export interface PartitionSize {
  /** The relations that select it: `shop = 'a' AND day = 3`. */
  readonly where: string
  /** Those that a query sees. */
  readonly rows: number
  /** Of the keys and values in all stored versions of its rows, before compression. */
  readonly bytes: number
  readonly tombstones: number
}

export interface StorageSurvey {
  /** The table's when the survey began. */
  readonly version: number
  readonly liveRows: number
  /** Those with a live row or static cell. */
  readonly livePartitions: number
  /** Each stored copy counts. */
  readonly tombstones: Readonly<Record<TombstoneKind, number>>
  /** Those that are older than `gc_grace_seconds`. */
  readonly pastGrace: number
  /** Largest first, by bytes. */
  readonly largest: readonly PartitionSize[]
}

export interface TermCount {
  readonly term: string
  /** The live rows that have it. For a static column, the partitions. */
  readonly rows: number
}

/** Where a page of terms starts: at a text or value that a person typed, or at an earlier page's `next`. */
export type TermStart = { readonly typed: string } | { readonly cursor: string }

export interface TermPage {
  readonly terms: readonly TermCount[]
  /** Present exactly when more terms follow. */
  readonly next?: string
}

export interface SchemaScriptOptions {
  /** Whether table options that have their default value are written too, as DESCRIBE does. */
  readonly defaults: boolean
  /** Whether table ids and dropped columns are written, as by DESCRIBE .. WITH INTERNALS. */
  readonly internals: boolean
}

export interface ScriptNote {
  /** `fails` in Sibyl too, `portability` where Cassandra refuses or differs, and `warning` for what both warn of. */
  readonly kind: 'fails' | 'portability' | 'warning'
  readonly text: string
  /** What it is about, each with the line of its statement, from 1. */
  readonly places: readonly { readonly name: string; readonly line: number }[]
}

export interface SchemaScript {
  readonly cql: string
  readonly counts: Readonly<Record<'keyspace' | 'type' | 'table' | 'index' | 'materialized_view', number>>
  /** The gravest first. */
  readonly notes: readonly ScriptNote[]
}
