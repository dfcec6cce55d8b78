import type { WriteClock, WriteTime } from '../../storage'

/** What one run of a statement has beside its text. */
export interface Scope {
  /** By marker. */
  readonly values: readonly unknown[]
  readonly clock: WriteClock
  /** The second that the whole run takes for the present. */
  readonly now: number
  readonly warnings: Set<string>
  /** The client's write time, for a write that states none. */
  readonly timestamp?: WriteTime
  /** Told the size of what stays in memory until the statement ends: its keys, or a write's record. */
  readonly hold?: (bytes: number) => void
  /** Set by EXPLAIN. Each marker that is read leaves its value here, as a literal. */
  readonly literals?: Map<number, string>
}

/** A bound value that is bytes already. Whoever makes it has checked them against the marker's type. */
export class EncodedValue {
  constructor(readonly bytes: Uint8Array) {}
}

export function newScope(clock: WriteClock, values: readonly unknown[] = []): Scope {
  return { values, clock, now: clock.seconds(), warnings: new Set() }
}

/** Undefined is Cassandra's *unset*. */
export type Bound = Uint8Array | null | undefined
export type Expression<T = Bound> = (scope: Scope) => T
export type Value = Uint8Array | null
