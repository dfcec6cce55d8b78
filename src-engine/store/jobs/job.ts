import type { IndexDefinition, TableDefinition } from '../../schema'
import type { WriteTime } from '../../storage'
import type { CsvOptions } from '../../transfer'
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

export interface LoadJob {
  readonly kind: 'load'
  readonly path: string
  /** The name of each field of a record: a column, or one that the options skip. */
  readonly fields: readonly string[]
  readonly options: CsvOptions
  readonly firstWriteTime: number
  readonly ttl: number
  readonly now: number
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

export type JobSpec = FlushJob | DeriveJob | CompactJob | IndexJob | OverlapJob | LoadJob

export type Job = JobSpec & {
  readonly directory: string
  readonly settings: Settings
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
}

export interface JobRunner {
  /** Settles only when the job has stopped, and has closed its files. */
  run(job: Job, signal: AbortSignal | undefined, onProgress: (fraction: number) => void): Promise<JobResult>
  close(): Promise<void>
}
