import { isCollection, isText, typeName } from '../../types'
import type { ColumnDefinition } from '../definitions'
import type { IndexOperator } from '../index-support'
import type { Goal, IndexDesign } from './design'

/** The operators that can be tried: all but IN, which is `eq` several times. */
export type SearchOperator = Exclude<IndexOperator, 'in'>

export const OPERATOR_SPELLINGS: Readonly<Record<IndexOperator, string>> = {
  eq: '=',
  in: 'IN',
  range: '<, <=, >, >=',
  'like-whole': "LIKE 'x'",
  'like-prefix': "LIKE 'x%'",
  'like-suffix': "LIKE '%x'",
  'like-contains': "LIKE '%x%'",
  contains: 'CONTAINS',
  'contains-key': 'CONTAINS KEY',
  entry: '[key] = value',
  ann: 'ANN OF',
}

export const SEARCH_OPERATORS = Object.keys(OPERATOR_SPELLINGS).filter((name) => name !== 'in') as SearchOperator[]

const GOAL_OPERATORS: Readonly<Record<Goal, SearchOperator>> = {
  exact: 'eq',
  prefix: 'like-prefix',
  contains: 'like-contains',
  words: 'like-whole',
  item: 'like-whole',
  range: 'range',
  element: 'contains',
  similar: 'ann',
}

/** The operator that the index must serve, on a cluster too. */
export function goalOperator({ goal, target }: Pick<IndexDesign, 'goal' | 'target'>): SearchOperator {
  if (goal === 'element' && target === 'keys') return 'contains-key'
  return goal === 'element' && target === 'entries' ? 'entry' : GOAL_OPERATORS[goal]
}

/** Why the goal makes no sense for a column of this type. */
export function goalMisfit(goal: Goal, { type }: ColumnDefinition): string | undefined {
  const needs = (what: string): string => `Needs ${what}, not ${typeName(type)}.`
  switch (goal) {
    case 'exact':
    case 'range':
      return isCollection(type) && !type.frozen ? 'A collection is searched by its elements.' : undefined
    case 'element':
      if (!isCollection(type)) return needs('a list, set or map')
      return type.frozen ? 'A frozen collection is indexed only as a whole.' : undefined
    case 'similar':
      return type.kind === 'vector' && type.element.kind === 'float' ? undefined : needs('a vector of floats')
    default:
      return isText(type) ? undefined : needs('text')
  }
}
