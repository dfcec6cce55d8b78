/**
 * - `lost`: data cannot be read, and it takes a salvage or a restore to go on.
 * - `rebuildable`: what is damaged follows from sound files.
 * - `note`: no damage, or none that can be told from what a crash leaves.
 */
export type Severity = 'lost' | 'rebuildable' | 'note'

export interface DamageFinding {
  readonly severity: Severity
  /** From the directory, with forward slashes: "sstables/00000007.data". Absent where no one file is at fault. */
  readonly file?: string
  /** "table shop.orders", "index shop.by_name" or "view shop.by_day". Absent for the files of the whole directory. */
  readonly owner?: string
  /** Each is one or more sentences. */
  readonly problem: string
  readonly remedy: string
}

export interface CheckReport {
  /** Absolute. */
  readonly directory: string
  /** Whether there is no finding but notes. */
  readonly sound: boolean
  readonly findings: readonly DamageFinding[]
  /** What was read. `rows` are the stored rows of tables, in all their versions. */
  readonly files: number
  readonly bytes: number
  readonly tables: number
  readonly indexes: number
  readonly views: number
  readonly rows: number
}

export interface Loss {
  /** As in a finding. */
  readonly file: string
  /** "shop.orders". Absent for the commit log, whose lost writes may be to any table. */
  readonly table?: string
  /** How many stored rows are lost or, with `column`, lose their cell. Absent where that cannot be known. */
  readonly rows?: number
  readonly column?: string
  /** The rows' tokens lie from the first to the second, both included. In decimal. */
  readonly tokens?: readonly [string, string]
  /** All of that as a sentence. */
  readonly description: string
}

export interface SalvageReport {
  /** The new directory, absolute. */
  readonly directory: string
  /** The stored rows that were copied, in all their versions. */
  readonly tables: readonly { readonly name: string; readonly rows: number }[]
  /** The indexes and views, named as a finding's `owner`. */
  readonly rebuilt: readonly string[]
  /** Empty if the new directory has all the data. */
  readonly losses: readonly Loss[]
  /** Sentences on the damage that cost nothing, and on what the losses can bring back. */
  readonly notes: readonly string[]
}

/** Of a snapshot that was taken or restored. */
export interface SnapshotReport {
  /** The directory that was written, absolute. */
  readonly directory: string
  readonly tables: number
  readonly files: number
  readonly bytes: number
}
