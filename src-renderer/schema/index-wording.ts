import { quoteName } from '../../src-engine/cql'
import { indexSupport, type ColumnDefinition, type IndexDefinition, type IndexOperator } from '../../src-engine/schema'

const OPERATOR_NAMES: readonly (readonly [IndexOperator, string])[] = [
  ['eq', '='],
  ['range', '<, <=, >, >='],
  ['like-prefix', "LIKE 'abc%'"],
  ['like-contains', "LIKE '%abc%'"],
  ['contains', 'CONTAINS'],
  ['contains-key', 'CONTAINS KEY'],
  ['entry', '[key] = value'],
  ['ann', 'ORDER BY .. ANN OF'],
]

/** As CREATE INDEX spells it: `name`, `KEYS(tags)`. */
export function printTarget({ name }: ColumnDefinition, target: IndexDefinition['target']): string {
  return target === 'simple' ? quoteName(name) : `${target.toUpperCase()}(${quoteName(name)})`
}

/** Those that a cluster serves too. */
export function servedOperators(index: IndexDefinition, column: ColumnDefinition): string {
  return OPERATOR_NAMES.filter(([operator]) => indexSupport(index, column, operator) === 'served')
    .map(([, name]) => name)
    .join(', ')
}
