import { numberListLength, prefixEnd } from '../storage'
import type { Binary, BinaryRange, BlockFile, Column } from '../storage'
import { GRAM_BYTES, partName, RUN_TERMS } from './index-format'
import type { IndexProperties, SegmentPart, SegmentProperties } from './index-format'
import { RowSet } from './row-set'
import { matchesTerm } from './term-query'
import type { TermMatch } from './term-query'
import type { TermRule } from './term-rule'

/** An estimate reads the lengths of at most this many lists, evenly spread. */
const SAMPLED_LISTS = 128
/** Reading a trigram's list pays while it is at most this many times as long as the terms still to be checked. */
const CHECK_COST = 100

function numbersIn(sorted: Column, { from, to }: BinaryRange): [from: number, to: number] {
  return [sorted.lowerBound(from), sorted.lowerBound(to)]
}

function estimateLists(lists: Column, [from, to]: [number, number]): number {
  const step = Math.ceil((to - from) / SAMPLED_LISTS)
  let total = 0
  for (let list = from; list < to; list += step)
    total += numberListLength(lists.reader(list)) * Math.min(step, to - list)
  return total
}

/** Searches one segment of an index file. */
export class IndexSegment {
  private readonly parts: Partial<Record<SegmentPart, Column>> = {}

  constructor(
    private readonly file: BlockFile<IndexProperties>,
    private readonly number: number,
    private readonly properties: SegmentProperties,
    private readonly rule: TermRule,
  ) {}

  get mostRows(): number {
    return this.properties.mostRows
  }

  /** About how many postings `search` would add. For a single term it is exact. */
  estimate(match: TermMatch): number {
    if (match.kind === 'range') return estimateLists(this.part('postings'), numbersIn(this.part('terms'), match))
    const rarest = this.gramsOf(match.text)[0].count
    return rarest === 0 ? 0 : Math.ceil((rarest * this.properties.postings) / this.properties.terms)
  }

  search(match: TermMatch, into: RowSet): void {
    const terms = this.part('terms')
    const postings = this.part('postings')
    if (match.kind !== 'range') {
      const candidates = this.termsThatMayHave(match.text)
      const certain = match.kind === 'substring' && match.text.length <= GRAM_BYTES
      for (let term = candidates.next(0); term < terms.count; term = candidates.next(term + 1)) {
        if (certain || matchesTerm(match, terms.binary(term))) into.addList(postings.reader(term))
      }
      return
    }
    const [from, to] = numbersIn(terms, match)
    for (let term = from; term < to;) {
      const wholeRun = this.rule.mergedRuns && term % RUN_TERMS === 0 && term + RUN_TERMS <= to
      into.addList(wholeRun ? this.part('runs').reader(term / RUN_TERMS) : postings.reader(term))
      term += wholeRun ? RUN_TERMS : 1
    }
  }

  /** Up to `limit` terms from `from` on, in order, each with its number of rows. */
  termCounts(from: Binary, limit: number): [term: Binary, rows: number][] {
    const terms = this.part('terms')
    const postings = this.part('postings')
    const first = terms.lowerBound(from)
    return Array.from({ length: Math.min(limit, terms.count - first) }, (_, i) => [
      terms.binary(first + i),
      numberListLength(postings.reader(first + i)),
    ])
  }

  private termsThatMayHave(text: Binary): RowSet {
    const lists = this.part('gramTerms')
    let candidates: RowSet | undefined
    for (const { numbers, count } of this.gramsOf(text)) {
      if (candidates && count > candidates.size * CHECK_COST) break
      const terms = new RowSet(this.properties.terms)
      for (let gram = numbers[0]; gram < numbers[1]; gram++) terms.addList(lists.reader(gram))
      candidates = candidates?.intersect(terms) ?? terms
    }
    return candidates ?? new RowSet(this.properties.terms)
  }

  /** For each trigram of the text, or for a shorter text, the grams that start with it. The rarest comes first. */
  private gramsOf(text: Binary): { numbers: [number, number]; count: number }[] {
    const pieces = new Set<Binary>()
    for (let at = 0; at === 0 || at + GRAM_BYTES <= text.length; at++) pieces.add(text.slice(at, at + GRAM_BYTES))
    return Array.from(pieces, (piece) => {
      const numbers = numbersIn(this.part('grams'), { from: piece, to: prefixEnd(piece) })
      return { numbers, count: estimateLists(this.part('gramTerms'), numbers) }
    }).sort((a, b) => a.count - b.count)
  }

  private part(name: SegmentPart): Column {
    return (this.parts[name] ??= this.file.column(partName(this.number, name)))
  }
}
