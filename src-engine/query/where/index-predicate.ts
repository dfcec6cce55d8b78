import { quoteName } from '../../cql'
import { invalid, portabilityNote } from '../../errors'
import { matchesTerms } from '../../index/index'
import type { TermMatch, TermQuery } from '../../index/index'
import { overLimit } from '../../limits'
import type { ColumnDefinition, IndexOperator } from '../../schema'
import { asBuffer, exactRange, prefixRange } from '../../storage'
import type { Binary } from '../../storage'
import type { TableIndex } from '../../store'
import type { Scope } from '../terms/scope'
import { operatorsOf } from './filtering-rules'
import {
  bindSlice,
  filterValue,
  listedValues,
  oneOfPredicate,
  rangeOfForms,
  rawPredicate,
  slicePredicate,
} from './predicate'
import type { Predicate } from './predicate'
import type { ColumnRestriction } from './restriction'

const PERCENT = 0x25
/** Each of its words is a search of every SSTable. */
const LONGEST_PATTERN = 0xffff

type LikeOperator = Extract<IndexOperator, `like-${string}`>

/** How Cassandra prints each shape of pattern, and what each asks of a term. */
const SHAPES: Readonly<Record<LikeOperator, { printed: string; match: (term: Binary) => TermMatch }>> = {
  'like-whole': { printed: '<term>', match: equalTo },
  'like-prefix': { printed: '<term>%', match: (term) => ({ kind: 'range', ...prefixRange(term) }) },
  'like-suffix': { printed: '%<term>', match: (text) => ({ kind: 'suffix', text }) },
  'like-contains': { printed: '%<term>%', match: (text) => ({ kind: 'substring', text }) },
}

function equalTo(term: Binary): TermMatch {
  return { kind: 'range', ...exactRange(term) }
}

/** A pattern of nothing but stop words or punctuation. */
export const NO_TERMS = Symbol('no terms')

/**
 * The restriction as the oldest index that serves it means it, or undefined if none does. `indexes` are those of its
 * column, oldest first. A collection's restriction must have one test.
 */
export function indexPredicate(
  { column, restriction }: ColumnRestriction,
  indexes: readonly TableIndex[],
  hasClustering: boolean,
  scope: Scope,
): Predicate | typeof NO_TERMS | undefined {
  if (restriction.kind === 'like') {
    return likePredicate(column, filterValue(restriction.value(scope), column), indexes, hasClustering, scope)
  }
  const index = chooseIndex(indexes, operatorsOf(restriction)[0], scope)
  if (!index) return undefined
  const isRaw = !index.rule.analyzes
  const { termOf } = index.rule
  if (index.definition.kind !== 'sai' && column.type.kind === 'decimal') {
    note(
      scope,
      `if ${quoteName(column.name)} has one number with different trailing zeros, such as 1.5 and 1.50, Cassandra misses rows in ${index.definition.name}. Use SAI.`,
    )
  }

  if (restriction.kind === 'contains') {
    const raw = rawPredicate({ column, restriction }, scope)
    const [{ key, value }] = restriction.tests
    if (index.support(operatorsOf(restriction)[0]) === 'sibyl-only') {
      note(scope, `Cassandra cannot search the elements of ${quoteName(column.name)} through ${index.definition.name}.`)
    }
    const parts = [key, value].flatMap((part) => (part ? [filterValue(part(scope), column)] : []))
    return indexed(index, [[equalTo(termOf(...parts))]], isRaw ? raw : undefined)
  }

  if (restriction.kind === 'slice') {
    const slice = bindSlice(restriction, column, scope)
    const range = rangeOfForms(slice, termOf)
    if (index.sasi && slice.lower && slice.upper && termOf(slice.lower.value) > termOf(slice.upper.value)) {
      note(
        scope,
        `the bounds on ${quoteName(column.name)} contradict each other. Sibyl gives no rows; on a SASI column, Cassandra can fail the read.`,
      )
    }
    return indexed(index, [[{ kind: 'range', ...range }]], isRaw ? slicePredicate(column, slice) : undefined)
  }

  const values = listedValues(restriction, column, scope)
  if (restriction.kind === 'in') {
    note(
      scope,
      `Cassandra does not serve IN from the SASI index ${index.definition.name}. Run one query with ` +
        `${quoteName(column.name)} = for each value.`,
    )
  }
  return indexed(
    index,
    [values.map((value) => equalTo(termOf(value)))],
    isRaw ? oneOfPredicate(column, values) : undefined,
  )
}

function likePredicate(
  column: ColumnDefinition,
  pattern: Uint8Array,
  indexes: readonly TableIndex[],
  hasClustering: boolean,
  scope: Scope,
): Predicate | typeof NO_TERMS {
  if (pattern.length > LONGEST_PATTERN) throw overLimit('A LIKE pattern', LONGEST_PATTERN, 'bytes')
  const leading = pattern.at(0) === PERCENT
  const trailing = pattern.at(-1) === PERCENT
  const text = pattern.subarray(leading ? 1 : 0, trailing ? -1 : undefined)
  if (text.length === 0) throw invalid("LIKE value can't be empty.")
  const operator: LikeOperator = leading
    ? trailing
      ? 'like-contains'
      : 'like-suffix'
    : trailing
      ? 'like-prefix'
      : 'like-whole'

  const name = quoteName(column.name)
  const index = chooseIndex(indexes, operator, scope)
  if (!index) {
    throw invalid(
      `${name} LIKE '${SHAPES[operator].printed}' ${asBuffer(text).toString()} is only supported on properly indexed ` +
        "columns. A pattern that starts with % needs a SASI index with 'mode': 'CONTAINS'.",
    )
  }
  if (index.sasi?.descendingText) {
    note(
      scope,
      `Cassandra refuses LIKE on ${name}, a text column in DESC order. Add 'is_literal': 'true' to the index.`,
    )
  } else if (column.descending && operator !== 'like-whole') {
    note(
      scope,
      `Cassandra misses flushed rows for a pattern with % on ${name}, which is in DESC order. Cluster it in ASC order.`,
    )
  } else if (index.support(operator) === 'sibyl-only') {
    note(
      scope,
      `Cassandra does not serve ${name} LIKE 'x%' from ${index.definition.name}, a tokenizing index in CONTAINS mode. ` +
        "Search for '%x%', or use an index in PREFIX mode.",
    )
  }
  const terms = [...new Set(index.rule.terms(text))].filter((term) => term !== '')
  if (terms.length > 1 && hasClustering) {
    note(
      scope,
      `the pattern on ${name} has several words, and Sibyl gives the rows that have them all. Cassandra gives each row ` +
        'with any of them, from the partitions that have them all. Search for one word.',
    )
  }
  return terms.length === 0
    ? NO_TERMS
    : indexed(
        index,
        terms.map((term) => [SHAPES[operator].match(term)]),
        undefined,
      )
}

function chooseIndex(indexes: readonly TableIndex[], operator: IndexOperator, scope: Scope): TableIndex | undefined {
  const [oldest, ...others] = indexes.filter((index) => index.support(operator) !== 'no')
  const rival = others.find(({ rule }) => rule.version !== oldest.rule.version)
  if (rival) {
    note(
      scope,
      `the indexes ${oldest.definition.name} and ${rival.definition.name} analyze ${quoteName(oldest.column.name)} ` +
        'differently. Sibyl follows the older; Cassandra may take either. Drop one of them.',
    )
  }
  return oldest
}

/** `raw` passes the same values without an analyzer, where that can be done. */
function indexed(index: TableIndex, query: TermQuery, raw: Predicate | undefined): Predicate {
  const test =
    raw?.test ?? ((bytes, start, end): boolean => matchesTerms(query, index.rule.terms(bytes.subarray(start, end))))
  return { column: index.column, test, forms: raw?.forms, bounds: raw?.bounds, search: { index, query } }
}

function note(scope: Scope, text: string): void {
  scope.warnings.add(portabilityNote(text))
}
