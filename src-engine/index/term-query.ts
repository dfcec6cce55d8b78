import type { Binary } from '../storage'

export type TermMatch =
  /** One term, a prefix, or a range of values. */
  | { readonly kind: 'range'; readonly from: Binary; readonly to: Binary }
  /** Never with an empty text. */
  | { readonly kind: 'suffix' | 'substring'; readonly text: Binary }

/** A value matches if, for every clause, one of its terms has one of the clause's matches. There is a clause at least. */
export type TermQuery = readonly (readonly TermMatch[])[]

export function matchesTerm(match: TermMatch, term: Binary): boolean {
  switch (match.kind) {
    case 'range':
      return term >= match.from && term < match.to
    case 'suffix':
      return term.endsWith(match.text)
    case 'substring':
      return term.includes(match.text)
  }
}

export function matchesTerms(query: TermQuery, terms: readonly Binary[]): boolean {
  return query.every((clause) => clause.some((match) => terms.some((term) => matchesTerm(match, term))))
}

/** What a search would find, and what it would have to read. */
export interface SearchEstimate {
  rows: number
  /** Lists of postings, and the entries of all of them. */
  lists: number
  postings: number
}
