import { printRelation, printTerm } from '../../cql'
import type { Relation } from '../../cql'
import { invalid } from '../../errors'
import { requireColumn } from '../../schema'
import type { ColumnDefinition, TableDefinition } from '../../schema'
import { unpackFields } from '../../types'
import { compileInValues, compileTerm } from '../terms/compile-term'
import type { Bound, Expression } from '../terms/scope'
import { namesOf } from './restriction'
import type { ColumnRestriction } from './restriction'

type TupleRelation = Extract<Relation, { kind: 'tuple' | 'tuple-in' }>

/** A tuple's value for each of the columns. */
export function tupleValues(tuple: Bound, columns: readonly ColumnDefinition[]): Bound[] {
  if (!tuple) throw invalid(`Invalid ${tuple === null ? 'null' : 'unset'} value for tuple (${namesOf(columns)})`)
  const fields = unpackFields(tuple)
  return columns.map((_, place) => fields[place] ?? null)
}

/** An equality is one restriction for each column. Anything else is one on the first column, which spans the rest. */
export function compileTupleRelation(relation: TupleRelation, table: TableDefinition): ColumnRestriction[] {
  const span = clusteringRun(relation, table)
  const [column] = span
  const receiver = {
    name: `(${namesOf(span)})`,
    type: { kind: 'tuple' as const, elements: span.map(({ type }) => type) },
  }
  const given =
    relation.kind === 'tuple' ? [relation.value] : relation.values.kind === 'values' ? relation.values.terms : []
  for (const term of given) {
    if (term.kind !== 'tuple') continue
    if (term.elements.length === span.length) {
      // So that an error names the column.
      term.elements.forEach((element, place) => compileTerm(element, span[place], table))
      continue
    }
    throw invalid(
      `Expected ${span.length} elements in value tuple, but got ${term.elements.length}: ${printTerm(term)}`,
    )
  }
  const equalities = (tuple: Expression): ColumnRestriction[] =>
    span.map((one, place) => ({
      column: one,
      restriction: { kind: 'eq', value: (scope): Bound => tupleValues(tuple(scope), span)[place] },
    }))

  if (relation.kind === 'tuple-in') {
    if (given.length === 1) return equalities(compileTerm(given[0], receiver, table))
    const tuples = compileInValues(relation.values, receiver, table)
    if (span.length > 1) return [{ column, span, restriction: { kind: 'in', values: tuples } }]
    return [
      {
        column,
        restriction: { kind: 'in', values: (scope) => tuples(scope).flatMap((one) => tupleValues(one, span)) },
      },
    ]
  }
  const { operator } = relation
  if (operator === '!=') throw invalid(`Unsupported "!=" relation: ${printRelation(relation)}`)
  const value = compileTerm(relation.value, receiver, table)
  if (operator === '=') return equalities(value)
  const limit = { value, inclusive: operator.endsWith('='), span }
  return [
    {
      column,
      span,
      restriction: operator.startsWith('>') ? { kind: 'slice', lower: limit } : { kind: 'slice', upper: limit },
    },
  ]
}

function clusteringRun(relation: TupleRelation, table: TableDefinition): ColumnDefinition[] {
  const columns: ColumnDefinition[] = []
  for (const name of relation.columns) {
    const column = requireColumn(table, name)
    if (column.kind !== 'clustering') {
      throw invalid(`Multi-column relations can only be applied to clustering columns but was applied to: ${name}`)
    }
    if (columns.includes(column))
      throw invalid(`Column "${name}" appeared twice in a relation: ${printRelation(relation)}`)
    if (columns.length > 0 && column.id !== columns[0].id + columns.length) {
      throw invalid(
        `Clustering columns must appear in the PRIMARY KEY order in multi-column relations: ${printRelation(relation)}`,
      )
    }
    columns.push(column)
  }
  return columns
}
