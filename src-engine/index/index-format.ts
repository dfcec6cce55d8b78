/**
 * An index file is a block file. It is built in segments, each for a run of the SSTable's rows, so that building needs
 * bounded memory. A segment has these columns:
 *
 * - `terms`, sorted, and `postings`: the rows of each term.
 * - `runs`, with merged postings: the rows of each whole run of `RUN_TERMS` terms.
 * - `grams`, sorted, and `gramTerms`, for substrings: the `GRAM_BYTES` bytes from each place in each term, fewer at its
 *   end, and the numbers of the terms that have them.
 */
export type SegmentPart = 'terms' | 'postings' | 'runs' | 'grams' | 'gramTerms'

export const RUN_TERMS = 64
export const GRAM_BYTES = 3

export function partName(segment: number, part: SegmentPart): string {
  return `${segment}.${part}`
}

export interface SegmentProperties {
  readonly terms: number
  readonly postings: number
  /** The most rows that one term has. */
  readonly mostRows: number
}

export interface IndexProperties {
  /** The `TermRule.version` that the terms were made with. */
  readonly version: string
  /** The number of rows in the SSTable. */
  readonly rows: number
  readonly longestTerm: number
  readonly segments: readonly SegmentProperties[]
}
