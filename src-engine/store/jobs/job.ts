import type { IndexDefinition, TableDefinition } from '../../schema'
import type { Manifest, WriteTime } from '../../storage'
import type { CsvOptions, ImportNote, RejectedRow } from '../../transfer'
import type { ColumnSource, FileLayout, FileSurvey, SurveyRequest } from '../../transfer/import'
import type { Derived } from '../derived/derivation'
import type { Settings } from '../settings'

// A job writes new files from old ones. It is plain data, so that a worker can run it, and it changes nothing that a
// query can see: its files count only once the manifest lists them. All numbers here are file numbers.

export interface FlushJob {
  readonly kind: 'flush'
  /** Row records in key order. */
  readonly chunks: readonly Uint8Array<ArrayBuffer>[]
  readonly rowCount: number
}

export interface CompactJob {
  readonly kind: 'compact'
  readonly inputs: readonly number[]
  readonly others: readonly number[]
  readonly oldestInMemory: WriteTime
  readonly now: number
}

export interface IndexJob {
  readonly kind: 'index'
  readonly sstable: number
  readonly index: IndexDefinition
}

export interface OverlapJob {
  readonly kind: 'overlap'
  readonly sstable: number
  readonly partners: readonly number[]
}

/** The most SSTables that one job writes. It takes that many file numbers, and a load twice as many write times. */
export const MOST_CHUNKS = 4096

/** A CSV file as COPY reads it. */
export interface CopySource {
  readonly path: string
  /** The name of each field of a record: a column, or one that the options skip. */
  readonly fields: readonly string[]
  readonly options: CsvOptions
}

/** A file of any format, as it has been surveyed. */
export interface ImportSource {
  readonly path: string
  readonly layout: FileLayout
  /** The names of all its fields. */
  readonly fields: readonly string[]
  readonly columns: readonly { readonly name: string; readonly source: ColumnSource }[]
  readonly intoNewTable: boolean
  readonly overwrite: boolean
  readonly skipRejected: boolean
}

export type LoadRequest = (CopySource | ImportSource) & { readonly ttl: number }

export type LoadJob = LoadRequest & { readonly kind: 'load'; readonly firstWriteTime: number; readonly now: number }

export interface ImportReport {
  /** If set, the job gives no SSTables. */
  readonly failed: boolean
  readonly overwritten: number
  readonly rejected: readonly RejectedRow[]
  readonly rejectedCount: number
  readonly warnings: readonly ImportNote[]
}

/** The columns that Cassandra's table has beside its key. The cells of any other are of a dropped one. */
export interface SourceColumns {
  /** What was written up to `droppedAt` belongs to an earlier column of the name. */
  readonly columns: readonly { readonly name: string; readonly droppedAt?: WriteTime }[]
  readonly isCompact: boolean
}

/** Cassandra's SSTables of one table, whose headers fit it. */
export interface SSTablesSource extends SourceColumns {
  /** Of the Data.db files. */
  readonly paths: readonly string[]
  /** The table, as progress names it. */
  readonly title: string
}

export type SSTablesJob = SSTablesSource & { readonly kind: 'sstables'; readonly now: number }

/** Of Cassandra's SSTables, after merging. */
export interface RowCounts {
  readonly rows: number
  readonly expiredRows: number
  readonly tombstones: number
}

/** It only reads, and belongs to no table. */
export interface SurveyJob extends SurveyRequest {
  readonly kind: 'survey'
  readonly urgent: false
}

export interface DeriveJob {
  readonly kind: 'derive'
  readonly derived: Derived
  /** SSTables of the base table, which is the job's table. */
  readonly kept: readonly number[]
  readonly added: readonly number[]
  readonly timestamp: number
  readonly now: number
}

export type JobSpec = FlushJob | DeriveJob | CompactJob | IndexJob | OverlapJob | LoadJob | SSTablesJob

export type Job = TableJob | SurveyJob

export type TableJob = JobSpec & {
  readonly directory: string
  readonly settings: Settings
  readonly seals: Manifest['seals']
  readonly table: TableDefinition
  /** The number of the file to write, or of the first. */
  readonly output: number
  /** Set for the jobs of a flush, which writers may be waiting for. */
  readonly urgent: boolean
}

export interface JobResult {
  /** The SSTables that were written and are not empty. */
  readonly sstables: readonly number[]
  /** For a load, the records that it read. */
  readonly records?: number
  readonly warnings?: readonly string[]
  readonly report?: ImportReport
  readonly survey?: FileSurvey
  readonly counts?: RowCounts
}

export interface JobRunner {
  /** Settles only when the job has stopped, and has closed its files. */
  run(job: Job, signal: AbortSignal | undefined, onProgress: (fraction: number) => void): Promise<JobResult>
  close(): Promise<void>
}
