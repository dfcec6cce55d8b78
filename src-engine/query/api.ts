import type { TextPosition } from '../errors'
import type { Alternative, ClusterSize, Plan, Trial } from '../plan'
import type { ColumnKind, Schema } from '../schema'
import type { Progress } from '../store/progress'
import type { CqlValue, TypeSpec } from '../types'

export interface ResultColumn {
  readonly name: string
  /** As CQL spells it. */
  readonly type: string
  /** Absent for a computed value. */
  readonly kind?: ColumnKind
}

/** What the engine did for one result or page. */
export interface WorkCounters {
  /** Stored rows that were visited, whether or not they matched. */
  rowsRead: number
  /** Rows that had to be put together from every SSTable and memtable, and checked again. */
  rowsMerged: number
  /** Entries decoded from index postings. */
  postingsRead: number
  /** SSTables that were searched. */
  sstablesRead: number
}

export interface Result<Row = Record<string, CqlValue>> {
  /** Empty for a statement that gives no rows. */
  readonly columns: readonly ResultColumn[]
  /** The type of each column, with its user types spelled out. */
  readonly types: readonly TypeSpec[]
  readonly rows: Row[]
  readonly warnings: string[]
  /** Present exactly when more rows follow. */
  readonly pagingState?: string
  /** What a statement without rows did, where there is something to say: "42,049 rows imported". */
  readonly summary?: string
  readonly work: WorkCounters
  /** Set by EXPLAIN, whose rows are the lines of this plan as text. */
  readonly plan?: Plan
}

/** A row with each value spelled out, in the order of the columns. */
export type SpelledRow = (string | null)[]

export type { Progress }

export interface ExecuteOptions {
  /** The most rows to return. By default, all. */
  readonly pageSize?: number
  /** From the previous page of the same statement and values. It holds no resources, and never expires. */
  readonly pagingState?: string
  /** For names without a keyspace, in place of the one chosen by USE. */
  readonly keyspace?: string
  /** Stops a long statement, which then fails with the code `cancelled` and changes nothing. */
  readonly signal?: AbortSignal
  readonly onProgress?: (progress: Progress) => void
  /** Makes a query take the plan with this id whatever its cost, or with `cassandra` the one that a cluster would. */
  readonly plan?: string
  /** The cluster that EXPLAIN models. */
  readonly cluster?: Partial<ClusterSize>
}

export interface ExplainOptions extends Omit<ExecuteOptions, 'pageSize' | 'pagingState'> {
  /** Runs a query, and records what each operator does. A write is never performed. */
  readonly analyze?: boolean
}

export type AlternativeOptions = Pick<ExecuteOptions, 'keyspace' | 'signal' | 'onProgress' | 'cluster'>

export interface SpelledOptions extends ExecuteOptions {
  /** `text` is for people to read; `json` is JSON text, as SELECT JSON spells each value; `hex` is its bytes. */
  readonly spelling: 'text' | 'json' | 'hex'
}

/** `spelling` is `text` by default. */
export type ScriptOptions = Partial<Omit<SpelledOptions, 'pagingState' | 'keyspace'>>

/** Values for `?` markers in order, or for `:name` markers by name. `undefined` leaves a column unset. */
export type BindValues = readonly unknown[] | Readonly<Record<string, unknown>>

export interface ScriptStep {
  /** The statement's own text. With `keyspace` and the result's `pagingState`, it fetches further pages. */
  readonly cql: string
  readonly keyspace: string | undefined
  readonly position: TextPosition
  readonly result: Result<SpelledRow>
}

/** Runs statements, and remembers the keyspace chosen by USE. Every failure is a `SibylError`. */
export interface Session {
  readonly keyspace: string | undefined

  /** Runs one statement. A write is durable when this resolves. */
  execute(cql: string, values?: BindValues, options?: ExecuteOptions): Promise<Result>
  executeSpelled(cql: string, values: BindValues, options: SpelledOptions): Promise<Result<SpelledRow>>
  /** The plan of a SELECT or a write, which may itself start with EXPLAIN. */
  explain(cql: string, values?: BindValues, options?: ExplainOptions): Promise<Plan>
  /**
   * The ways to serve a SELECT that restricts a column outside the partition key, each with the same rows. Empty for any
   * other statement. The SELECT may start with EXPLAIN, and may lack an ALLOW FILTERING that it needs.
   */
  alternatives(cql: string, values?: BindValues, options?: AlternativeOptions): Promise<Alternative[]>
  /** Builds each alternative in a snapshot, and gives them by rank. The directory's schema and data do not change. */
  tryAlternatives(cql: string, values?: BindValues, options?: AlternativeOptions): Promise<Trial[]>
  /** Runs an alternative's statements, and fills its table. If that fails or is cancelled, what it made is dropped. */
  applyAlternative(cql: string, id: string, values?: BindValues, options?: AlternativeOptions): Promise<Alternative>
  /** The pages of one statement, of 5,000 rows unless `pageSize` says otherwise. */
  cursor(cql: string, values?: BindValues, options?: ExecuteOptions): AsyncGenerator<Result, void>
  /**
   * Runs a script, and yields each statement's first page once its effect is durable. Neighbouring writes share a
   * sync. It throws at the first statement that fails, with a `position` in the script; the earlier ones stand.
   */
  script(text: string, options?: ScriptOptions): AsyncGenerator<ScriptStep, void>
}

/** An open data directory. It is a session itself, and can start others. */
export interface Database extends Session {
  /** Absolute. */
  readonly directory: string
  /** Replaced by another object at each change. */
  readonly schema: Schema
  session(): Session
  /** Cancels running statements, finishes accepted writes, and frees the directory. */
  close(): Promise<void>
}

export interface OpenOptions {
  /** Whether an absent or empty directory becomes a new database. True by default. */
  readonly create?: boolean
}
