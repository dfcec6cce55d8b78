import { printRelation, quoteName } from '../../cql'
import type { Comparison, Relation } from '../../cql'
import { invalid } from '../../errors'
import { columnsOf, requireColumn } from '../../schema'
import type { ColumnDefinition, TableDefinition } from '../../schema'
import { isCollection, isComposite, isMultiCell, partSpecs, typeName } from '../../types'
import type { TypeSpec } from '../../types'
import { compileInValues, compileTerm } from '../terms/compile-term'
import type { Receiver } from '../terms/compile-term'
import type { Bound, Expression } from '../terms/scope'

export interface Limit {
  readonly value: Expression
  readonly inclusive: boolean
  /** Set where the value is a tuple, for these columns. */
  readonly span?: readonly ColumnDefinition[]
}

export interface Slice {
  readonly kind: 'slice'
  readonly lower?: Limit
  readonly upper?: Limit
}

/** CONTAINS has only a value, CONTAINS KEY only a key, and `m[k] = v` both. */
export interface ElementTest {
  readonly key?: Expression
  readonly value?: Expression
}

/** All that a WHERE clause says of one column. */
export type Restriction =
  | { readonly kind: 'eq'; readonly value: Expression }
  | { readonly kind: 'in'; readonly values: Expression<Bound[]> }
  | Slice
  | { readonly kind: 'contains'; readonly tests: readonly ElementTest[] }
  | { readonly kind: 'like'; readonly value: Expression }

export interface ColumnRestriction {
  readonly column: ColumnDefinition
  /** Set for a multi-column IN or slice: all its columns, from `column` on. The values of such an IN are tuples. */
  readonly span?: readonly ColumnDefinition[]
  readonly restriction: Restriction
}

export function compileColumnRelation(
  relation: Extract<Relation, { kind: 'column' | 'in' | 'entry' }>,
  table: TableDefinition,
): ColumnRestriction {
  const column = requireColumn(table, relation.column)
  return { column, restriction: restrictionOf(relation, column, table) }
}

function restrictionOf(
  relation: Extract<Relation, { kind: 'column' | 'in' | 'entry' }>,
  column: ColumnDefinition,
  table: TableDefinition,
): Restriction {
  const { name, type } = column
  const operator = relation.kind === 'in' ? 'IN' : relation.operator
  if (operator === '!=') throw invalid(`Unsupported "!=" relation: ${printRelation(relation)}`)

  if (relation.kind === 'entry') {
    if (type.kind === 'list') {
      throw invalid(`Indexes on list entries (${quoteName(name)}[index] = value) are not currently supported.`)
    }
    if (type.kind !== 'map') throw invalid(`Column ${quoteName(name)} cannot be used as a map`)
    if (type.frozen)
      throw invalid(`Map-entry equality predicates on frozen map column ${quoteName(name)} are not supported`)
    if (operator !== '=') throw invalid('Only EQ relations are supported on map entries')
    const key = compileTerm(relation.key, { name: `key(${name})`, type: type.key }, table)
    return {
      kind: 'contains',
      tests: [{ key, value: compileTerm(relation.value, { name: `value(${name})`, type: type.value }, table) }],
    }
  }

  if (relation.kind === 'column' && operator === 'CONTAINS') {
    if (!isCollection(type)) throw invalid(`Cannot use CONTAINS on non-collection column ${quoteName(name)}`)
    const receiver = { name: `value(${name})`, type: type.kind === 'map' ? type.value : type.element }
    return { kind: 'contains', tests: [{ value: compileTerm(relation.value, receiver, table) }] }
  }
  if (relation.kind === 'column' && operator === 'CONTAINS KEY') {
    if (type.kind !== 'map') throw invalid(`Cannot use CONTAINS KEY on non-map column ${quoteName(name)}`)
    return {
      kind: 'contains',
      tests: [{ key: compileTerm(relation.value, { name: `key(${name})`, type: type.key }, table) }],
    }
  }

  if (isMultiCell(type)) {
    const [what, by] = isCollection(type) ? ['Collection', `a '${operator}'`] : ['Non-frozen UDT', 'any']
    throw invalid(`${what} column '${name}' (${typeName(type)}) cannot be restricted by ${by} relation`)
  }
  if (relation.kind === 'in') {
    const { values } = relation
    const single = values.kind === 'values' && values.terms.length === 1
    if (single) return { kind: 'eq', value: compileTerm(values.terms[0], column, table) }
    return { kind: 'in', values: compileInValues(values, column, table) }
  }
  if (operator !== '=' && operator !== 'LIKE' && holdsDuration(type)) {
    const what =
      type.kind === 'duration'
        ? 'duration columns'
        : `${isCollection(type) ? 'collections' : type.kind === 'udt' ? 'UDTs' : `${type.kind}s`} containing durations`
    throw invalid(`Slice restrictions are not supported on ${what}`)
  }
  const value = compileTerm(relation.value, column, table)
  if (operator === 'LIKE') return { kind: 'like', value }
  return comparison(operator as Comparison, value)
}

function holdsDuration(type: TypeSpec): boolean {
  return type.kind === 'duration' || (isComposite(type) && partSpecs(type).some(holdsDuration))
}

function comparison(operator: Comparison, value: Expression): Restriction {
  if (operator === '=') return { kind: 'eq', value }
  const limit = { value, inclusive: operator.endsWith('=') }
  return operator.startsWith('>') ? { kind: 'slice', lower: limit } : { kind: 'slice', upper: limit }
}

const TOKEN: Receiver = { name: 'partition key token', type: { kind: 'bigint' } }

export function compileTokenRelation(
  relation: Extract<Relation, { kind: 'token' }>,
  table: TableDefinition,
): Restriction {
  if (relation.operator === '!=') throw invalid(`Unsupported "!=" relation: ${printRelation(relation)}`)
  const given = relation.columns.map((name) => requireColumn(table, name))
  const partition = columnsOf(table, 'partition')
  if (given.length !== partition.length || given.some((column, place) => column.id !== place)) {
    if (!partition.every((column) => given.includes(column))) {
      throw invalid('The token() function must be applied to all partition key components or none of them')
    }
    if (new Set(given).size < given.length)
      throw invalid('The token() function contains duplicate partition key components')
    if (given.length > partition.length)
      throw invalid('The token() function must contains only partition key components')
    throw invalid(`The token function arguments must be in the partition key order: ${namesOf(partition)}`)
  }
  return comparison(relation.operator, compileTerm(relation.value, TOKEN, table))
}

/** One restriction for each test of a collection, since the elements that pass them may lie in different SSTables. */
export function splitElementTests(entry: ColumnRestriction): ColumnRestriction[] {
  const { column, restriction } = entry
  if (restriction.kind !== 'contains') return [entry]
  return restriction.tests.map((test) => ({ column, restriction: { kind: 'contains', tests: [test] } }))
}

export function refuseTupleFilters(filters: readonly ColumnRestriction[]): void {
  const kind = filters.find(({ span }) => span)?.restriction.kind
  if (kind === 'in') throw invalid('Multicolumn IN filters are not supported')
  if (kind) throw invalid('Multi-column slice restrictions cannot be used for filtering.')
}

export function namesOf(columns: readonly ColumnDefinition[]): string {
  return columns.map(({ name }) => name).join(', ')
}

/** Two restrictions on one column as one. Only bounds, and tests of elements, can be combined. */
export function combine(name: string, earlier: Restriction | undefined, later: Restriction): Restriction {
  switch (earlier?.kind) {
    case undefined:
      return later
    case 'eq':
      throw invalid(`${name} cannot be restricted by more than one relation if it includes an Equal`)
    case 'in':
      throw invalid(`${name} cannot be restricted by more than one relation if it includes a IN`)
    case 'like':
      throw invalid(`${name} cannot be restricted by more than one relation if it includes a LIKE`)
    case 'contains':
      if (later.kind === 'contains') return { kind: 'contains', tests: [...earlier.tests, ...later.tests] }
      throw invalid(`Collection column ${name} can only be restricted by CONTAINS, CONTAINS KEY, or map-entry equality`)
    case 'slice':
      if (later.kind !== 'slice')
        throw invalid(`Column "${name}" cannot be restricted by both an equality and an inequality relation`)
      if (earlier.lower && later.lower)
        throw invalid(`More than one restriction was found for the start bound on ${name}`)
      if (earlier.upper && later.upper)
        throw invalid(`More than one restriction was found for the end bound on ${name}`)
      return { ...earlier, ...later }
  }
}
