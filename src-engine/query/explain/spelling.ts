import { printRelation, tokenize } from '../../cql'
import type { Relation, SelectStatement } from '../../cql'
import type { PlanPredicate } from '../../plan'
import type { Filter, SelectPlan } from '../select/select-plan'
import type { Predicate } from '../where/predicate'
import type { ColumnRestriction } from '../where/restriction'
import type { ExplainRequest } from './explain-request'

/** The statement with a literal in the place of each marker that has one. */
export function withLiterals({ text, markerCount }: ExplainRequest, literals: ReadonlyMap<number, string>): string {
  const markers = markerCount > 0 ? tokenize(text).filter(({ kind }) => kind === 'marker') : []
  if (markers.length !== markerCount) return text
  let [spelled, from] = ['', 0]
  markers.forEach(({ start, end }, place) => {
    // Without a space the literal could join the word or the sign before it.
    const gap = /[\s([{]/.test(text[start - 1]) ? '' : ' '
    spelled += text.slice(from, start) + (literals.has(place) ? gap + literals.get(place) : text.slice(start, end))
    from = end
    if (/\w/.test(text.charAt(end))) spelled += ' '
  })
  return spelled + text.slice(from)
}

function columnsOf(relation: Relation): readonly string[] {
  return relation.kind === 'token' ? [] : 'columns' in relation ? relation.columns : [relation.column]
}

/** Finds the words that the user wrote for each part of a WHERE clause. */
export class WhereText {
  /** `query` is the statement of `plan`, with its values spelled out. */
  constructor(
    private readonly plan: SelectPlan,
    private readonly query: SelectStatement,
  ) {}

  relationsOf(entry: ColumnRestriction): Relation[] {
    const onColumn = this.query.where.filter((relation) => columnsOf(relation).includes(entry.column.name))
    // Each test of a collection is a filter of its own.
    const place = this.plan.filters.filter(({ column }) => column === entry.column).indexOf(entry as Filter)
    return entry.restriction.kind === 'contains' && place >= 0 ? [onColumn[place]] : onColumn
  }

  of(entry: ColumnRestriction): string {
    return this.relationsOf(entry).map(printRelation).join(' AND ')
  }

  ofAll(entries: readonly ColumnRestriction[]): string {
    return [...new Set(entries.flatMap((entry) => this.relationsOf(entry)))].map(printRelation).join(' AND ')
  }

  predicate(entry: ColumnRestriction, bound?: Predicate): PlanPredicate {
    const plain = { cql: this.of(entry), column: entry.column.name }
    const search = bound?.search
    const hasTerms = search && (search.index.rule.analyzes || entry.restriction.kind === 'like')
    if (!hasTerms || entry.restriction.kind === 'slice') return plain
    if (search.index.definition.target === 'entries') return plain
    const terms = search.query.flat().map((match) => (match.kind === 'range' ? match.from : match.text))
    return { ...plain, terms: terms.map((term) => Buffer.from(term, 'latin1').toString()) }
  }

  /** Those that become key ranges. */
  keyPredicates(): PlanPredicate[] {
    const tokens = this.query.where.filter(({ kind }) => kind === 'token').map(printRelation)
    const keyed = new Map(this.plan.keyed.map((entry) => [this.of(entry), this.predicate(entry)]))
    return [...keyed.values(), ...(tokens.length > 0 ? [{ cql: tokens.join(' AND '), column: 'token' }] : [])]
  }
}
