import type { Relation } from '../cql'
import type { TypeSpec, UserTypeSpec } from '../types'

/** Definitions are immutable plain data: the manifest stores them as JSON, and threads exchange them as they are. */
export interface Schema {
  readonly keyspaces: readonly KeyspaceDefinition[]
  /** The next id for a table or an index. An id is never used twice, so files are named by it. */
  readonly nextId: number
}

export interface KeyspaceDefinition {
  readonly name: string
  readonly replication: Readonly<Record<string, string>>
  readonly durableWrites: boolean
  readonly types: readonly UserTypeSpec[]
  /** Materialized views too. */
  readonly tables: readonly TableDefinition[]
}

export type ColumnKind = 'partition' | 'clustering' | 'static' | 'regular'

export interface ColumnDefinition {
  /** Small, and never used twice in a table. Stored cells carry it, so a dropped column's cells never return. */
  readonly id: number
  readonly name: string
  readonly type: TypeSpec
  readonly kind: ColumnKind
  /** True only for a clustering column in DESC order. */
  readonly descending: boolean
}

export interface DroppedColumn extends ColumnDefinition {
  /** A write time, in decimal, since JSON has no 64-bit integers. A later column of its name ignores writes up to it. */
  readonly droppedAt: string
}

export interface TableOptions {
  readonly defaultTimeToLive: number
  readonly gcGraceSeconds: number
  /** The `compaction` map as given, with its `class`. */
  readonly compaction: Readonly<Record<string, string>>
  /** The options that were given and that Sibyl only keeps, by their CQL names. */
  readonly others: Readonly<Record<string, string | number | boolean | Readonly<Record<string, string>>>>
}

export interface TableDefinition {
  readonly id: number
  readonly keyspace: string
  readonly name: string
  /**
   * In the order of `SELECT *`: partition key, clustering key, then static and regular columns as Cassandra sorts
   * them. The primary key's columns have the ids 0, 1, 2 and so on, which are also their places here.
   */
  readonly columns: readonly ColumnDefinition[]
  readonly nextColumnId: number
  /** Oldest first. */
  readonly droppedColumns: readonly DroppedColumn[]
  /** Oldest first. */
  readonly indexes: readonly IndexDefinition[]
  readonly options: TableOptions
  /** Set on a materialized view, whose columns have the names that they have in its base table. */
  readonly view?: ViewDefinition
}

export interface ViewDefinition {
  readonly baseId: number
  /** Whether it selects `*`, and so gains the columns that are added to the base table. */
  readonly includesAll: boolean
  /** The WHERE clause, with its IS NOT NULL relations. It has no markers. */
  readonly where: readonly Relation[]
}

export interface IndexDefinition {
  readonly id: number
  readonly name: string
  readonly kind: 'sasi' | 'sai' | 'legacy'
  /** Set on SAI: which of its names was written. Cassandra describes it so, and tells duplicates by it. */
  readonly className?: string
  readonly columnId: number
  /** `full` for a frozen collection, `simple` for any other single value, and the rest for a collection's parts. */
  readonly target: 'simple' | 'full' | 'keys' | 'values' | 'entries'
  /** The options as given. */
  readonly options: Readonly<Record<string, string>>
}
