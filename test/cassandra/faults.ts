import type { Step } from './verdict'

interface Fault {
  /** As docs/compatibility.md lists it. */
  readonly name: string
  /** `before` holds the earlier statements that Cassandra accepted. */
  readonly explains: (step: Step, before: readonly string[]) => boolean
}

/** Faults of Cassandra 5.0.9 that Sibyl does not copy, and gives no note for. */
export const FAULTS: Fault[] = []
