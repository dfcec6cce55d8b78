// What a pull or a push is asked, and what it answers: plain data that JSON can carry.
import type { Omission } from '../../workbench/api'

export const DEFAULT_CONCURRENCY = 4
export const MOST_CONCURRENCY = 16

/** A pull copies from a cluster to a directory, and a push from a directory to a cluster. */
export type Direction = 'pull' | 'push'

/** Names are exact, without quotes. The same request again resumes a copy that did not finish. */
export interface CopyRequest {
  /** At the source. */
  readonly keyspace: string
  /** The keyspace at the target. By default it has the same name. */
  readonly into?: string
  /** Each comes with its indexes and views. By default, all. */
  readonly tables?: readonly string[]
  /** At most this many whole partitions of each table; 0 copies the schema alone. By default, all rows. */
  readonly sample?: number
  /** The target's tables that may be written although they have rows. Any other that has rows fails the copy. */
  readonly confirmed?: readonly string[]
  /** Forgets how far an unfinished copy came. The rows that it wrote stay, so their tables need confirming. */
  readonly restart?: boolean
  /** Sends what the doubtful rows of an earlier run still lack. */
  readonly resend?: boolean
  /** How many token ranges are copied at once. */
  readonly concurrency?: number
}

export interface TablePreview {
  readonly name: string
  /**
   * At the target. `resumed` is a table that an unfinished copy took on, and `changed` one that has rows, but not those
   * that such a copy left.
   */
  readonly state: 'absent' | 'empty' | 'has-rows' | 'resumed' | 'changed'
  readonly counters: boolean
}

export interface CopyNote {
  /** `portability` where Cassandra would refuse something, or answer differently. */
  readonly kind: 'portability' | 'warning'
  readonly text: string
  /** The tables, types, indexes or views that it is about. */
  readonly names: readonly string[]
}

/** Something that is left out, while the rest is copied. */
export interface Skipped {
  readonly kind: Omission['kind']
  readonly name: string
  readonly reason: string
}

/** What a copy would do. Making one changes nothing on either side. */
export interface CopyPreview {
  /** The keyspace at the target. */
  readonly into: string
  /** The statements that would make what the target lacks. */
  readonly cql: string
  readonly tables: readonly TablePreview[]
  readonly notes: readonly CopyNote[]
  /** Known beforehand. The target may refuse further indexes and views. */
  readonly skipped: readonly Skipped[]
  /** Why the copy would be refused, whatever is confirmed. */
  readonly conflicts: readonly string[]
  /** Whether there is an unfinished copy, which this one would go on with unless it is told to `restart`. */
  readonly resumes: boolean
}

/** A row whose counters or list elements were sent, without an answer, and have not been seen at the target since. */
export interface DoubtfulRow {
  readonly table: string
  /** As a WHERE clause has it: `page = 'home' AND day = 3`. */
  readonly key: string
}

export interface CopyResult {
  /** The keyspace at the target. */
  readonly into: string
  /** With the rows of the earlier runs that this one resumed. */
  readonly tables: readonly { readonly name: string; readonly rows: number }[]
  readonly skipped: readonly Skipped[]
  /** While there are any, the copy counts as unfinished. */
  readonly doubtful: readonly DoubtfulRow[]
  /** A message for each table that does not show all that was written to it, or could not be compared. */
  readonly shortfalls: readonly string[]
  readonly warnings: readonly string[]
  readonly resumed: boolean
}

export function needsConfirming(state: TablePreview['state']): boolean {
  return state === 'has-rows' || state === 'changed'
}

/** The tables whose rows would make the copy fail. */
export function unconfirmed(
  tables: readonly Pick<TablePreview, 'name' | 'state'>[],
  { confirmed = [], sample }: CopyRequest,
): string[] {
  if (sample === 0) return []
  return tables.filter(({ name, state }) => needsConfirming(state) && !confirmed.includes(name)).map(({ name }) => name)
}
