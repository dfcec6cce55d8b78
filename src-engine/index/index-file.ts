import { isDeepStrictEqual } from 'node:util'
import { isCount } from '../storage'
import type { BlockFile } from '../storage'
import { partName } from './index-format'
import type { IndexProperties } from './index-format'
import { IndexSegment } from './index-segment'
import { RowSet } from './row-set'
import type { SearchEstimate, TermQuery } from './term-query'
import type { TermRule } from './term-rule'

const MANY_ROWS = 5000

/** The index of one SSTable. It is exact for the values stored there, and knows nothing of later writes. */
export class IndexFile {
  readonly properties: IndexProperties
  readonly segments: readonly IndexSegment[]
  private lastLarge: { readonly query: TermQuery; readonly rows: RowSet } | undefined = undefined

  constructor(
    readonly file: BlockFile<IndexProperties>,
    rule: TermRule,
  ) {
    file.demandProperties(({ segments }) =>
      segments.every(
        ({ terms, postings }, number) =>
          isCount(postings) &&
          (['terms', 'postings'] as const).every((part) => file.hasColumn(partName(number, part), terms)),
      ),
    )
    this.properties = file.properties
    this.segments = this.properties.segments.map((segment, number) => new IndexSegment(file, number, segment, rule))
  }

  /** Reads the lengths of postings, and none of their rows. A row's clauses are taken to be independent. */
  estimate(query: TermQuery): SearchEstimate {
    const { rows: stored } = this.properties
    const total = { rows: stored, lists: 0, postings: 0 }
    for (const clause of query) {
      const before = total.postings
      for (const segment of this.segments) for (const match of clause) segment.estimate(match, total)
      total.rows *= Math.min(1, (total.postings - before) / stored)
    }
    return total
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
}
