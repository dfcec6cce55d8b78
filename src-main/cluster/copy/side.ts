import type { Progress } from '../../../src-engine/query'
import type { ClusterSchema } from '../schema-reader'

/** In the bytes of the native protocol. */
export type Value = Uint8Array | null

export interface Statement {
  readonly cql: string
  /** Undefined leaves a column unset. */
  readonly values: readonly (Uint8Array | undefined)[]
}

export interface Query extends Statement {
  readonly pageSize: number
  readonly pagingState?: string
  /** Asks every replica, so that no write that was acknowledged is missed. */
  readonly everyReplica?: boolean
  /** Adds the write time and the TTL of its marker to each row. Only for a side that `showsMarkers`. */
  readonly markers?: boolean
}

export interface Page {
  readonly rows: readonly (readonly Value[])[]
  /** Absent at the end. It stays valid after a restart. */
  readonly pagingState?: string
}

/** What the table has. */
export interface WriteOptions {
  readonly counters?: boolean
  readonly vectorIndex?: boolean
}

export interface CopyControl {
  /** Ends the copy with the code `cancelled`, once the writes that were sent have been answered. */
  readonly signal: AbortSignal
  readonly onProgress: (progress: Progress) => void
}

/** The source or the target of a copy. Every failure is a `SibylError`, and no write is ever repeated. */
export interface Side {
  /** For messages. */
  readonly name: 'the cluster' | 'the directory'
  readonly showsMarkers: boolean
  /** Whether a write that got no answer can still take effect after the side has been reached again. */
  readonly writesLate: boolean
  /** `omitted` is what the side has and Sibyl cannot hold. */
  schema(): Promise<ClusterSchema>
  /** For each table, a text that differs once it has been dropped and made again. */
  tableIds(keyspace: string): Promise<ReadonlyMap<string, string>>
  read(query: Query): Promise<Page>
  /** Changes the schema, and gives the warnings. */
  define(cql: string, control: CopyControl): Promise<readonly string[]>
  /** Each row's statements take effect in their order. It settles only when none is waiting for its answer. */
  write(rows: readonly (readonly Statement[])[], options: WriteOptions): Promise<void>
}

export interface Sides {
  readonly source: Side
  readonly target: Side
}
