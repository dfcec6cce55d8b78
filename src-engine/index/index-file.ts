import { isDeepStrictEqual } from 'node:util'
import type { BlockFile } from '../storage'
import type { IndexProperties } from './index-format'
import { IndexSegment } from './index-segment'
import { RowSet } from './row-set'
import type { TermMatch, TermQuery } from './term-query'
import type { TermRule } from './term-rule'

const MANY_ROWS = 5000

/** The index of one SSTable. It is exact for the values stored there, and knows nothing of later writes. */
export class IndexFile {
  readonly properties: IndexProperties
  readonly segments: readonly IndexSegment[]
  private lastLarge: { readonly query: TermQuery; readonly rows: RowSet } | undefined = undefined

  constructor(
    private readonly file: BlockFile<IndexProperties>,
    rule: TermRule,
  ) {
    this.properties = file.properties
    this.segments = this.properties.segments.map((segment, number) => new IndexSegment(file, number, segment, rule))
  }

  /** About how many rows match, at most. */
  estimate(query: TermQuery): number {
    return query.reduce((least, clause) => Math.min(least, this.estimateClause(clause)), Infinity)
  }

  /** A scan that `resumes`, on its next page or after a write, takes up the rows that it found before, if they were many. */
  search(query: TermQuery, work: { postingsRead: number }, resumes: boolean = false): RowSet {
    if (resumes && this.lastLarge && isDeepStrictEqual(query, this.lastLarge.query)) return this.lastLarge.rows
    const rows = this.searchClauses(query, work)
    if (rows.size >= MANY_ROWS) this.lastLarge = { query, rows }
    return rows
  }

  private searchClauses(query: TermQuery, work: { postingsRead: number }): RowSet {
    let rows: RowSet | undefined
    for (const clause of query) {
      const found = new RowSet(this.properties.rows)
      for (const segment of this.segments) for (const match of clause) segment.search(match, found)
      work.postingsRead += found.size
      rows = rows?.intersect(found) ?? found
      if (rows.size === 0) break
    }
    return rows ?? new RowSet(this.properties.rows)
  }

  close(): void {
    this.file.close()
  }

  private estimateClause(clause: readonly TermMatch[]): number {
    let total = 0
    for (const segment of this.segments) for (const match of clause) total += segment.estimate(match)
    return total
  }
}
