/** The names are exact, and have no quotes. */
export interface SourceName {
  readonly keyspace: string
  readonly name: string
}

/** Both calls take this, so a form keeps one request and sends it again after each change. */
export interface SSTablesRequest {
  /** Folders of Cassandra's: a node's, a keyspace's, a table's, a snapshot, or one that holds several of these. */
  readonly paths: readonly string[]
  /** A CQL file, which is used in place of the schema that the folders have. */
  readonly schemaFile?: string
  /** One of `SSTablesPlan.snapshots`, to be read in place of the live SSTables. */
  readonly snapshot?: string
  /** By default all that are found. */
  readonly tables?: readonly SourceName[]
  /** The keyspace to load into, if the chosen tables are all of one. By default each keeps its own. */
  readonly into?: string
}

/** A part of the schema that is not made. */
export interface SkippedPart {
  readonly kind: 'index' | 'view' | 'options' | 'mask'
  /** Of the index, the view, the table that has the option, or the masked column. */
  readonly name: string
  readonly reason: string
}

/** A table that was found. `keyspace` and `name` are Cassandra's, or the folder's where no schema tells. */
export interface SourceTable extends SourceName {
  /** Whether the request asks for it. */
  readonly chosen: boolean
  /** The keyspace that it goes to. */
  readonly into: string
  /** Whether Sibyl has the table already. The rows are then merged with its own. */
  readonly exists: boolean
  /** Those that are read. */
  readonly folders: readonly string[]
  readonly sstables: number
  /** Of the data files, as they lie on disk. */
  readonly bytes: number
  /** Such as `nb` and `da`. */
  readonly formats: readonly string[]
  /** The file or folder that has its schema. Null if there is none, which `schemaFile` mends. */
  readonly schemaPath: string | null
  /** The CREATE statements that the import runs for it, without semicolons. */
  readonly statements: readonly string[]
  /** The names of the indexes and views that will be built. */
  readonly indexes: readonly string[]
  readonly views: readonly string[]
  readonly skipped: readonly SkippedPart[]
  /** Why it cannot be loaded, as sentences that name the files. The other tables can be, all the same. */
  readonly problems: readonly string[]
  readonly warnings: readonly string[]
}

/** A table or folder that is passed over, such as a dropped table or the system keyspaces. */
export interface LeftOut {
  readonly name: string
  readonly reason: string
}

/** What an import would do. It can run when there are no `problems`. */
export interface SSTablesPlan {
  /** By keyspace and name, with those that are not chosen. */
  readonly tables: readonly SourceTable[]
  readonly leftOut: readonly LeftOut[]
  /** The names of the snapshots that lie in the tables' folders. */
  readonly snapshots: readonly string[]
  /** The one that is read: the request's, or the only one in folders that have no live SSTable. */
  readonly snapshot: string | null
  /** What is wrong with the request as a whole, as sentences. */
  readonly problems: readonly string[]
  /** Such as that a commit log is present, and is not read. */
  readonly warnings: readonly string[]
}

/** What became of a chosen table. Unless it is `loaded`, nothing of it was made or changed. */
export interface TableOutcome extends SourceName {
  readonly into: string
  readonly state: 'loaded' | 'failed' | 'cancelled'
  /** Why it failed. */
  readonly causes: readonly string[]
  /** The live rows of the files, after merging. */
  readonly rows: number
  /** The rows that no query sees, because their TTL had run out before the import. */
  readonly expiredRows: number
  /** Of partitions, ranges, rows and cells. A collection that is replaced is not counted. */
  readonly tombstones: number
  /** The names of those that were built. */
  readonly indexes: readonly string[]
  readonly views: readonly string[]
  /** The plan's, and those whose build failed or was cancelled. */
  readonly skipped: readonly SkippedPart[]
}

export interface SSTablesOutcome {
  readonly plan: SSTablesPlan
  /** Empty if the plan has problems. */
  readonly tables: readonly TableOutcome[]
  /** The tables that were loaded before the cancel stay. */
  readonly cancelled: boolean
}

/** Faults of the folders and files are part of the answer. */
export interface SSTablesCalls {
  /** Reads the schema and each SSTable's header, but no rows. It changes nothing. */
  previewSSTables: { request: SSTablesRequest; answer: SSTablesPlan }
  /** Loads the chosen tables one after another, each whole or not at all, with progress. It answers after a cancel too. */
  importSSTables: { request: SSTablesRequest; answer: SSTablesOutcome }
}
