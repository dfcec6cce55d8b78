import { SibylError } from '../../errors'
import { goalOperator } from '../../schema/index-design'
import type { Goal, IndexSearch, SearchOperator } from '../../schema/index-design'
import { compareBinary, toBinary } from '../../storage'
import type { Binary } from '../../storage'
import { spread } from '../planner/table-size'
import { matcherFor } from './matcher'
import type { SampledValue } from './sample'
import { keptTokens } from './stages'
import type { Trial } from './trial'

/** The values from which searches are made. */
const CANDIDATES = 64
/** A search shows an index best if it finds a handful of rows. */
const HANDFUL = 12
const PATTERN_LENGTH = 4

interface Candidate {
  readonly search: IndexSearch
  readonly source: SampledValue
  /** Lower is better. */
  readonly rank: number
}

/** Searches that serve the goal, best first. Each is made from one of the values, and matches it. */
export async function* suggestSearches(
  trial: Trial,
  goal: Goal,
  values: readonly SampledValue[],
  termRows: ReadonlyMap<Binary, number>,
): AsyncGenerator<IndexSearch, void> {
  const operator = goalOperator({ goal, target: trial.index.target })
  const distance = (term: Binary | undefined): number => Math.abs(Math.log((termRows.get(term ?? '') ?? 1) / HANDFUL))
  const candidates = operator === 'range' ? ranges(trial, values) : []
  const searchable = values.filter(({ terms }) => terms.some((term) => term !== ''))
  for (const source of spread(searchable, CANDIDATES)) {
    trial.partsOf(source.value, CANDIDATES).forEach(([text, second], place) => {
      if (!operator.startsWith('like')) {
        const search = { operator, text, second: operator === 'range' ? text : second }
        return candidates.push({ search, source, rank: distance(source.terms.at(place)) })
      }
      for (const { token, term } of keptTokens(trial, text)) {
        // A word that stemming changes shows best what the index does.
        const isPlain = token.length < PATTERN_LENGTH ? 2 : term.length < token.length ? 0 : 1
        const rank = distance(toBinary(Buffer.from(term))) + isPlain
        for (const piece of [pieceOf(token, operator), token])
          candidates.push({ search: { operator, text: piece }, source, rank })
      }
    })
    if (trial.pacer.due) await trial.pacer.pause()
  }
  for (const { search, source } of candidates.sort((a, b) => a.rank - b.rank)) {
    if (matches(trial, search, source)) yield search
    if (trial.pacer.due) await trial.pacer.pause()
  }
}

function pieceOf(token: string, operator: SearchOperator): string {
  const characters = [...token]
  if (operator === 'like-whole') return token
  const start = operator === 'like-contains' ? Math.max(0, (characters.length - PATTERN_LENGTH) >> 1) : 0
  return characters.slice(start, start + PATTERN_LENGTH).join('')
}

/** From the median to a little above it. */
function ranges(trial: Trial, values: readonly SampledValue[]): Candidate[] {
  const sorted = [...spread(values, 1000)].sort((a, b) => compareBinary(a.terms[0], b.terms[0]))
  if (sorted.length === 0) return []
  const middle = sorted.length >> 1
  const ends = [sorted[middle], sorted[Math.min(sorted.length - 1, middle + HANDFUL)]]
  const [text, second] = ends.map(({ value }) => trial.partsOf(value, 1)[0][0])
  return [{ search: { operator: 'range', text, second }, source: ends[0], rank: -1 }]
}

/** A value can be one that no search spells: an empty one, a zero vector, or text that starts with a wildcard. */
function matches(trial: Trial, search: IndexSearch, { value }: SampledValue): boolean {
  try {
    return matcherFor(trial, search).score(value) !== undefined
  } catch (error) {
    if (error instanceof SibylError) return false
    throw error
  }
}
