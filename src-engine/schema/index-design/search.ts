import { printQualifiedName, quoteName, quoteString } from '../../cql'
import { invalid } from '../../errors'
import { ByteWriter, typeOf } from '../../types'
import type { TypeSpec } from '../../types'
import type { IndexDefinition } from '../definitions'
import { termTypes } from '../sai-options'
import type { IndexPlace } from './design'
import type { SearchOperator } from './goals'

/** How many neighbours a search for similar vectors asks for. */
export const NEIGHBOURS = 10

/** A search of one column, with its values as they would stand in a CSV field. */
export interface IndexSearch {
  readonly operator: SearchOperator
  /** The value, the pattern without its `%` signs, the least value of a range, or the key of an entry. */
  readonly text: string
  /** The greatest value of a range, or the value of an entry. A range may leave one end empty. */
  readonly second?: string
}

export function isBlankSearch({ operator, text, second }: IndexSearch): boolean {
  return text === '' && (!second || (operator !== 'range' && operator !== 'entry'))
}

/** The SELECT, with no semicolon. Throws where a value is not of its type. */
export function searchCql(
  { table, column }: Pick<IndexPlace, 'table' | 'column'>,
  target: IndexDefinition['target'],
  search: IndexSearch,
): string {
  if (isBlankSearch(search)) throw invalid('There is nothing to search for')
  return `SELECT * FROM ${printQualifiedName(table)}\n${clause(quoteName(column.name), termTypes(column.type, target), search)}`
}

function clause(name: string, types: readonly TypeSpec[], { operator, text, second = '' }: IndexSearch): string {
  const [type, secondType = type] = types
  switch (operator) {
    case 'eq':
      return `WHERE ${name} = ${literal(type, text)}`
    case 'range': {
      const bounds = [text && `${name} >= ${literal(type, text)}`, second && `${name} <= ${literal(type, second)}`]
      return `WHERE ${bounds.filter(Boolean).join(' AND ')}`
    }
    case 'like-whole':
      return `WHERE ${name} LIKE ${quoteString(text)}`
    case 'like-prefix':
      return `WHERE ${name} LIKE ${quoteString(`${text}%`)}`
    case 'like-suffix':
      return `WHERE ${name} LIKE ${quoteString(`%${text}`)}`
    case 'like-contains':
      return `WHERE ${name} LIKE ${quoteString(`%${text}%`)}`
    case 'contains':
      return `WHERE ${name} CONTAINS ${literal(type, text)}`
    case 'contains-key':
      return `WHERE ${name} CONTAINS KEY ${literal(type, text)}`
    case 'entry':
      return `WHERE ${name}[${literal(type, text)}] = ${literal(secondType, second)}`
    case 'ann':
      return `ORDER BY ${name} ANN OF ${literal(type, text)}\nLIMIT ${NEIGHBOURS}`
  }
}

function literal(spec: TypeSpec, text: string): string {
  const [type, out] = [typeOf(spec), new ByteWriter()]
  type.parse(text, out)
  return type.literal(out.take())
}
