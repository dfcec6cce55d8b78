import type { WriteClock } from '../../storage'

/** What one run of a statement has beside its text. */
export interface Scope {
  /** By marker. */
  readonly values: readonly unknown[]
  readonly clock: WriteClock
  /** The second that the whole run takes for the present. */
  readonly now: number
  readonly warnings: Set<string>
  /** Set by EXPLAIN. Each marker that is read leaves its value here, as a literal. */
  readonly literals?: Map<number, string>
}

export function newScope(clock: WriteClock, values: readonly unknown[] = []): Scope {
  return { values, clock, now: clock.seconds(), warnings: new Set() }
}

/** Undefined is Cassandra's *unset*. */
export type Bound = Uint8Array | null | undefined
export type Expression<T = Bound> = (scope: Scope) => T
export type Value = Uint8Array | null
