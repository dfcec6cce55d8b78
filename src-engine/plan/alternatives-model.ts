// Other ways to serve one query, as immutable plain data.

export type AlternativeKind =
  | 'as-it-is'
  | 'filtering'
  | 'sai'
  | 'sasi'
  | 'legacy'
  | 'table'
  | 'view'
  | 'filter-in-application'
  | 'cache'
  | 'known-keys'

export interface Alternative {
  /** Unique among a query's alternatives, and the same each time. */
  readonly id: string
  readonly kind: AlternativeKind
  readonly title: string
  /** A few sentences: how it works, and what it costs. */
  readonly description: string
  /** Why it is a poor design, however little it reads. It then ranks after all that have none. */
  readonly warning?: string
  /** The schema statements that set it up, in order. May be empty. */
  readonly statements: readonly string[]
  /** Whether they drop something. */
  readonly destructive: boolean
  /** For a denormalized table: how to copy the existing rows on a cluster. Applying it here does that itself. */
  readonly backfill?: string
  /** For a denormalized table: the batch that keeps it in step. */
  readonly upkeep?: string
  /** The query to run from then on. */
  readonly query: string
  /** For `filter-in-application`: the conditions that the application tests on the rows of `query`. */
  readonly applicationFilter?: string
  /** For `known-keys`: the columns that `query` restricts to one of the keys. It is run once for each key. */
  readonly keyColumns?: readonly string[]
}

/** An alternative as it did in a snapshot of the directory. */
export interface Trial {
  readonly alternative: Alternative
  /** From 1, by what Cassandra would read. Absent where it failed, or cannot be measured. */
  readonly rank?: number
  /** Why it has no figures. */
  readonly failure?: string
  readonly figures?: {
    /** By the model of a cluster. */
    readonly rowsRead: number
    readonly partitionsRead: number
    readonly nodesAsked: number
    /** Those three as one figure, which gives the rank. One is a row that is read in order. */
    readonly readCost?: number
    readonly rowsReturned: number
    /** What it adds to the directory, in Sibyl's own format. */
    readonly bytesAdded: number
    /** The tables and indexes that one write to the base table changes on a cluster, that table included. */
    readonly writesPerWrite: number
    /** Whether such a write must read first. */
    readonly readsBeforeWrite: boolean
    /** Sibyl's own times, which say nothing of a cluster's. */
    readonly buildMilliseconds: number
    readonly queryMilliseconds: number
  }
}
