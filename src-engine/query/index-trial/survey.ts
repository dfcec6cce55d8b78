import { analyzerOf } from '../../schema/index-design'
import type { Goal } from '../../schema/index-design'
import type { Binary } from '../../storage'
import { spread, sum } from '../planner/table-size'
import { takeCensus } from './census'
import { dataWarnings } from './data-warnings'
import type { CommonTerm, IndexSurvey } from './model'
import { takeSample } from './sample'
import type { SampledValue, SampleLimits } from './sample'
import { QUICK_SEARCH } from './search'
import { estimateBytes } from './size'
import { startOf, stepsAtWork } from './stages'
import { suggestSearches } from './suggestions'
import type { Trial } from './trial'

const COMMON_TERMS = 8
const EXAMPLES = 30

/** What the index would hold and cost, from the whole table if it is small and else from a sample. */
export async function surveyIndex(trial: Trial, goal: Goal, limits: SampleLimits): Promise<IndexSurvey> {
  const sample = await takeSample(trial, limits)
  const { values, isWhole } = sample
  const census = await takeCensus(trial, sample)
  await trial.pacer.pause()
  const bytes = await estimateBytes(trial, sample, census)
  await trial.pacer.pause()
  const findable = withinQuickSearch(values, census.factor, sample.tableRows)
  const { value: search } = await suggestSearches(trial, goal, findable, census.termRows).next()
  return {
    isWhole,
    rowsRead: sample.rows.length,
    rows: Math.round(sample.tableRows),
    values: Math.round(values.length * census.factor),
    ...(census.distinctValues !== undefined && { distinctValues: Math.round(census.distinctValues) }),
    ...(goal !== 'similar' && { distinctTerms: Math.round(census.distinctTerms) }),
    bytes: Math.round(bytes),
    commonTerms: goal === 'similar' ? [] : commonTerms(trial, values, census.termRows),
    examples: await examplesOf(trial, findable),
    ...(search && { search }),
    warnings: dataWarnings(trial, sample, census),
  }
}

/** The values from about the part of the table that a quick search reads, so that a search for one of them finds it. */
function withinQuickSearch(
  values: readonly SampledValue[],
  factor: number,
  tableRows: number,
): readonly SampledValue[] {
  const tableBytes = factor * sum(values, ({ value }) => value.length)
  const share = Math.min(QUICK_SEARCH.rows / tableRows, QUICK_SEARCH.bytes / tableBytes)
  return share < 1 ? values.slice(0, Math.ceil((values.length * share) / 2)) : values
}

/** A value that is searched for must be whole. One that is only analyzed need not be. */
async function examplesOf(trial: Trial, values: readonly SampledValue[]): Promise<string[]> {
  const spell = (part: readonly string[]): string => (trial.rule.analyzes ? spellPart(part) : part.join(': '))
  const texts = spread(values, EXAMPLES * 4).flatMap(({ value }) => trial.partsOf(value, 4).map(spell))
  const rated: { text: string; steps: number }[] = []
  for (const text of spread([...new Set(texts)].filter(Boolean), EXAMPLES)) {
    rated.push({ text, steps: stepsAtWork(trial, text) })
    if (trial.pacer.due) await trial.pacer.pause()
  }
  return rated.sort((a, b) => b.steps - a.steps).map(({ text }) => text)
}

function spellPart(part: readonly string[]): string {
  return startOf(part.join(': '))
}

function commonTerms(
  trial: Trial,
  values: readonly SampledValue[],
  termRows: ReadonlyMap<Binary, number>,
): CommonTerm[] {
  const isText = analyzerOf(trial.index, trial.column).kind !== 'noop'
  const spell = (term: Binary): string => {
    if (isText) return startOf(Buffer.from(term, 'latin1').toString())
    const { value } = values.find(({ terms }) => terms.includes(term)) as SampledValue
    return spellPart(trial.partsOf(value)[trial.rule.terms(value).indexOf(term)])
  }
  return [...termRows]
    .sort(([, a], [, b]) => b - a)
    .slice(0, COMMON_TERMS)
    .map(([term, rows]) => ({ term: spell(term), rows }))
}
