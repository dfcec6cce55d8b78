import type { FileFormat } from '../../types'

export interface ExportRequest {
  /** One SELECT. */
  readonly cql: string
  readonly keyspace?: string
  /** From the working directory, unless it is absolute. */
  readonly path: string
  readonly format: FileFormat
  /** CSV and TSV: whether text that looks like a formula gets a leading apostrophe. True by default. */
  readonly guard?: boolean
  /** CSV and TSV: whether the file starts with the mark by which Excel knows UTF-8. */
  readonly byteOrderMark?: boolean
  /** SQLite: the table to write. By default it has the name of the one that is read. */
  readonly table?: string
}

export interface ExportOutcome {
  /** Absolute. */
  readonly path: string
  readonly rows: number
  /** The size of the file. */
  readonly bytes: number
  /** How many cells the formula guard changed. A warning says so too. */
  readonly guarded: number
  readonly warnings: readonly string[]
}

export interface ExportCalls {
  /** Writes the whole result. If that fails or is cancelled, what lay at the path is as it was. */
  exportRows: { request: ExportRequest; answer: ExportOutcome }
}
