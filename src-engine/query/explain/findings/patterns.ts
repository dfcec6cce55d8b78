import type { Finding } from '../../../plan'
import { SASI_ANALYZERS } from '../../../schema'
import type { IndexDefinition } from '../../../schema'
import type { TableIndex } from '../../../store'
import { excerpt, typeOf } from '../../../types'
import { GIVE_WAY } from '../../scan/merging-scan'
import { openScan } from '../../scan/open-scan'
import type { Filter } from '../../select/select-plan'
import { noWork, pacerOf } from '../../select/select-run'
import { indexPredicate, NO_TERMS } from '../../where/index-predicate'
import type { Predicate } from '../../where/predicate'
import { recreateIndex } from '../index-cql'
import type { Case } from './case'
import { fix } from './fixes'

// A LIKE that finds nothing is tried again as a more lenient index would mean it. Only a row found that way is evidence.

/** The search for such a row gives up after this many. */
const MOST_ROWS = 2_000_000

const DELIMITER_CASE = ". This option is Sibyl's own: on a cluster, store and search the values in one case"

interface Leniency {
  readonly id: Finding['id']
  readonly title: string
  readonly cause: string
  readonly remedy: string
  /** Undefined where the index is that lenient already. */
  options(index: TableIndex): IndexDefinition['options'] | undefined
}

const LENIENCIES: readonly Leniency[] = [
  {
    id: 'like-case',
    title: 'The pattern finds nothing only because of letter case',
    cause: 'tells capitals from small letters',
    remedy: 'ignore case',
    options({ sasi, definition: { options } }): IndexDefinition['options'] | undefined {
      const analyzer = sasi?.analyzer ?? { kind: 'noop' }
      if (analyzer.kind === 'standard' || analyzer.kind === 'delimiter') {
        return analyzer.letterCase ? undefined : { ...options, tokenization_normalize_lowercase: 'true' }
      }
      if (analyzer.kind !== 'noop' && analyzer.letterCase) return undefined
      const kept = Object.entries(options).filter(([name]) => name === 'mode' || name === 'is_literal')
      const analyzerClass = SASI_ANALYZERS['non-tokenizing'].className
      return { ...Object.fromEntries(kept), analyzer_class: analyzerClass, case_sensitive: 'false' }
    },
  },
  {
    id: 'like-stop-word',
    title: 'The pattern finds nothing only because of a stop word',
    cause: 'leaves out stop words, of values and of patterns alike',
    remedy: 'keep stop words',
    options: ({ sasi, definition: { options } }) =>
      sasi && 'stopWords' in sasi.analyzer && sasi.analyzer.stopWords
        ? { ...options, tokenization_skip_stop_words: 'false' }
        : undefined,
  },
]

/** The LIKE filters that pass no row. It must not pause. */
export function fruitlessPatterns({ bound, estimates }: Case): Filter[] {
  const empty = bound.filters.filter(
    ({ filter, predicate }) => filter.restriction.kind === 'like' && estimates.of(predicate).matches === 0,
  )
  return [...empty.map(({ filter }) => filter), ...(bound.isEmpty ? bound.withoutTerms : [])]
}

export async function missedPatterns(subject: Case, filters: readonly Filter[]): Promise<Finding[]> {
  const { plan, run, text, bound } = subject
  const findings: Finding[] = []
  for (const filter of filters) {
    const index =
      bound.filters.find((one) => one.filter === filter)?.predicate.search?.index ??
      filter.indexes.find((one) => one.support('like-whole') !== 'no')
    for (const { id, title, cause, remedy, options } of index ? LENIENCIES : []) {
      const lenient = index && options(index)
      if (!index || !lenient) continue
      const changed = { ...index.definition, options: lenient }
      const predicate = indexPredicate(filter, [plan.table.newIndex(changed)], false, {
        ...run.scope,
        warnings: new Set(),
      })
      const value = predicate && predicate !== NO_TERMS && (await firstValue(subject, filter, predicate))
      if (!value) continue
      const { name } = index.definition
      const example = excerpt(typeOf(filter.column.type).literal(value))
      const evidence = `${text.of(filter)} matches no row, because ${name} ${cause}. Otherwise it would match ${example}.`
      const own = id === 'like-case' && index.sasi?.analyzer.kind === 'delimiter' ? DELIMITER_CASE : ''
      const fixes = fix(subject, `Make ${name} ${remedy}${own}`, recreateIndex(plan.table.definition, changed))
      findings.push({ id, severity: 'problem', title, evidence, fixes })
    }
  }
  return findings
}

/** The filter's column in the first row that passes `lenient` in its place, and the rest of the WHERE clause. */
async function firstValue(
  { plan, run, bound }: Case,
  filter: Filter,
  lenient: Predicate,
): Promise<Uint8Array | undefined> {
  const others = bound.filters.filter((one) => one.filter !== filter).map(({ predicate }) => predicate)
  const all = [...others, { column: lenient.column, test: lenient.test }]
  const isStatic = ({ column }: Predicate): boolean => column.kind === 'static'
  const rows = { searched: [], tested: all.filter((one) => !isStatic(one)), late: all.filter(isStatic) }
  const work = noWork()
  const { table, gives, wanted } = plan
  const spec = { gives, wanted, reversed: false, resumes: false, originalData: undefined, now: run.scope.now, work }
  const scan = openScan(table, { rows }, { ...spec, counted: new Set() }, undefined)
  const pacer = pacerOf(run)
  for (const range of bound.ranges) {
    scan.open(range)
    for (let row = scan.next(); row && work.rowsRead < MOST_ROWS; row = scan.next()) {
      if (row === GIVE_WAY) {
        if (pacer.due) await pacer.pause()
      } else if (bound.keyTest?.(row.key()) ?? true) return row.value(filter.column) ?? undefined
    }
  }
  return undefined
}
