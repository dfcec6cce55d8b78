import { portabilityNote, SibylError } from '../../errors'
import { countOf, formatCount, formatShare } from '../../plan'
import { analyzerOf } from '../../schema/index-design'
import { partitionOf } from '../../storage'
import type { Binary } from '../../storage'
import { indexLimits, SPARSE_PARTITIONS } from '../../store'
import { excerpt } from '../../types'
import { LONG_TERM } from '../select/sasi-limits'
import type { Census } from './census'
import type { Sample, SampledValue } from './sample'
import type { Trial } from './trial'

/** With fewer values than this, their shares say little. */
const FEWEST_VALUES = 1000
const FEW_TERMS = 5
const NEARLY_UNIQUE = 0.9

/** What the column's values say against the index. */
export function dataWarnings(trial: Trial, sample: Sample, census: Census): string[] {
  return [sparseWarning, termlessWarning, paddingWarning, longTermWarning, limitWarning, spreadWarning].flatMap(
    (warning) => warning(trial, sample, census) ?? [],
  )
}

function shown(trial: Trial, { value }: SampledValue): string {
  return `“${excerpt(trial.partsOf(value, 1)[0][0])}”`
}

function among({ isWhole }: Sample, count: number): string {
  return `${countOf(count, 'value')}${isWhole ? '' : ' in the sample'}`
}

function sparseWarning(trial: Trial, sample: Sample, { factor, distinctTerms }: Census): string | undefined {
  if (!trial.rule.mergedRuns) return undefined
  const limit = `SPARSE allows a value in ${SPARSE_PARTITIONS} partitions`
  const partitions = new Map<Binary, Set<Binary>>()
  for (const sampled of sample.values) {
    const [term] = sampled.terms
    const holders = (partitions.get(term) ?? new Set()).add(partitionOf(sampled.key))
    partitions.set(term, holders)
    if (holders.size > SPARSE_PARTITIONS)
      return `${limit}, and ${shown(trial, sampled)} is in more. Creating the index will fail. Choose PREFIX mode.`
  }
  const repeats = (sample.values.length * factor) / (distinctTerms || 1)
  if (sample.isWhole || repeats <= SPARSE_PARTITIONS) return undefined
  return `${limit}, and the average value is in about ${formatCount(repeats)} rows. Unless those share partitions, creating the index will fail. Choose PREFIX mode.`
}

function termlessWarning(trial: Trial, sample: Sample): string | undefined {
  const lost = sample.values.filter(({ value, terms }) => terms.length === 0 && value.length > 0)
  if (trial.isOfParts || lost.length === 0) return undefined
  return `No search can find ${among(sample, lost.length)}, such as ${shown(trial, lost[0])}: the analyzer leaves no term.`
}

function paddingWarning(trial: Trial, sample: Sample): string | undefined {
  if (analyzerOf(trial.index, trial.column).kind !== 'delimiter') return undefined
  const padded = sample.values.filter(({ terms }) => terms.some((term) => term.startsWith(' ') || term.endsWith(' ')))
  if (padded.length === 0) return undefined
  return `Items are not trimmed, so a search must repeat the spaces around an item in ${among(sample, padded.length)}, such as ${shown(trial, padded[0])}.`
}

function longTermWarning({ index }: Trial, sample: Sample): string | undefined {
  const long = sample.values.filter(({ terms }) => terms.some(({ length }) => length >= LONG_TERM))
  if (index.kind !== 'sasi' || long.length === 0) return undefined
  return portabilityNote(
    `Cassandra leaves terms of ${formatCount(LONG_TERM)} bytes or more out of a SASI index, and would miss ${among(sample, long.length)}.`,
  )
}

function limitWarning({ table }: Trial, { values }: Sample): string | undefined {
  try {
    for (const limit of indexLimits(table)) for (const { value } of values) limit.check(value)
    return undefined
  } catch (error) {
    if (!(error instanceof SibylError)) throw error
    return `The column has a value that could not be written once the index exists. ${error.message}`
  }
}

function spreadWarning(
  { index, column }: Trial,
  { values, isWhole }: Sample,
  { termRows }: Census,
): string | undefined {
  if (values.length < FEWEST_VALUES || column.type.kind === 'boolean' || column.type.kind === 'vector') return undefined
  if (termRows.size > 0 && termRows.size <= FEW_TERMS) {
    const share = formatShare(Math.max(...termRows.values()) / values.length)
    return `${isWhole ? 'The index would have' : 'The sample has'} only ${countOf(termRows.size, 'term')}, and a search for the most common finds ${share} of the values. For that one, a scan is about as quick.`
  }
  if (index.kind !== 'legacy' || termRows.size < values.length * NEARLY_UNIQUE) return undefined
  return 'The values are nearly unique. On a cluster, a legacy index then asks every node for a row or two. A table or a view with this column as its key asks one.'
}
