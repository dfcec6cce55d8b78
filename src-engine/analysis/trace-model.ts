import type { TermFilters } from '../schema'

// A trace as plain data, which the screens draw.

export type AnalysisStep = keyof TermFilters

export interface TracedToken {
  /** Its place in the text, in UTF-16 units. */
  readonly start: number
  readonly end: number
  /** The token as it was cut out, and then after each step. Null from the step that drops it. */
  readonly forms: readonly (string | null)[]
}

export interface AnalysisTrace {
  /** Those that are on, in order. */
  readonly steps: readonly AnalysisStep[]
  readonly tokens: readonly TracedToken[]
}
