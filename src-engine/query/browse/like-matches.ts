import type { TermMatch, TermRule } from '../../index/index'
import { matchesTerms } from '../../index/index'
import type { Binary } from '../../storage'
import type { Executor } from '../executor'
import { bindSelect } from '../select/bind-select'
import { newScope } from '../terms/scope'
import type { MatchRequest, TextSpan } from './model'
import { prepareQuery } from './pages'

/** A letter with its accents, which normalization may join. */
const CHARACTER = /\P{M}\p{M}*|\p{M}+/gu

/** For each value, the parts that the query's LIKE on the column matched, in order and without overlaps. */
export function likeMatches(executor: Executor, request: MatchRequest): TextSpan[][] {
  const { store } = executor
  const { plan } = prepareQuery(executor, request)
  const searches = bindSelect(plan, store, newScope(store.writeClock, [])).filters.flatMap(({ filter, predicate }) =>
    filter.restriction.kind === 'like' && filter.column.name === request.column ? (predicate.search ?? []) : [],
  )
  return request.values.map((value) => {
    const bytes = Buffer.from(value ?? '', 'hex')
    return joined(searches.flatMap(({ index, query }) => spansIn(bytes, index.rule, query.flat())))
  })
}

/** The parts of a text that a LIKE's matches found in it, in order and without overlaps. */
export function matchedSpans(bytes: Buffer, rule: TermRule, matches: readonly TermMatch[]): TextSpan[] {
  return joined(spansIn(bytes, rule, matches))
}

function spansIn(bytes: Buffer, rule: TermRule, matches: readonly TermMatch[]): TextSpan[] {
  const spans: TextSpan[] = []
  let passedBytes = 0
  let offset = 0
  rule.split(bytes, 0, bytes.length, (_, start, end) => {
    const token = bytes.toString('utf8', start, end)
    const filtered = rule.filter ? rule.filter(token) : token
    if (filtered === null) return
    const term = Buffer.from(filtered).toString('latin1')
    const parts = matches.flatMap((match) => partsOfTerm(term, match))
    if (parts.length === 0) return
    offset += bytes.toString('utf8', passedBytes, start).length
    passedBytes = start
    for (const [from, to] of partsOfToken(token, term, parts, rule)) spans.push([offset + from, offset + to])
  })
  return spans
}

/** In bytes. */
function partsOfTerm(term: Binary, match: TermMatch): TextSpan[] {
  if (!matchesTerms([[match]], [term])) return []
  if (match.kind === 'range') return [[0, match.from.length]]
  const { length } = match.text
  if (match.kind === 'suffix') return [[term.length - length, term.length]]
  const parts: TextSpan[] = []
  for (let at = term.indexOf(match.text); at >= 0; at = term.indexOf(match.text, at + length))
    parts.push([at, at + length])
  return parts
}

/** A term that cannot be traced to its token letter by letter, such as a stem, stands for the whole token. */
function partsOfToken(token: string, term: Binary, parts: readonly TextSpan[], { filter }: TermRule): TextSpan[] {
  const starts: number[] = []
  const ends: number[] = []
  for (const { 0: character, index } of token.matchAll(CHARACTER)) {
    for (let left = Buffer.byteLength(filter?.(character) ?? character); left > 0; left--) {
      starts.push(index)
      ends.push(index + character.length)
    }
  }
  if (starts.length !== term.length) return [[0, token.length]]
  return parts.map(([from, to]) => [starts[from], ends[to - 1]])
}

function joined(spans: TextSpan[]): TextSpan[] {
  const all: [number, number][] = []
  for (const [from, to] of spans.sort((a, b) => a[0] - b[0])) {
    const last = all.at(-1)
    if (last && from <= last[1]) last[1] = Math.max(last[1], to)
    else all.push([from, to])
  }
  return all
}
