import type { TypeSpec } from '../types'
import type { ColumnDefinition, IndexDefinition } from './definitions'
import { sasiSettings, sasiSupport, type SasiOperator, type SasiSupport } from './sasi-options'

/** `entry` is `m[k] = v`, and `ann` is ORDER BY .. ANN OF. */
export type IndexOperator = SasiOperator | 'contains' | 'contains-key' | 'entry' | 'ann'

const TARGET_OPERATORS: Readonly<Record<IndexDefinition['target'], IndexOperator>> = {
  simple: 'eq',
  full: 'eq',
  values: 'contains',
  keys: 'contains-key',
  entries: 'entry',
}

const SAI_RANGE_TYPES: readonly TypeSpec['kind'][] = [
  ...(['tinyint', 'smallint', 'int', 'bigint', 'varint', 'float', 'double', 'decimal'] as const),
  ...(['date', 'time', 'timestamp', 'timeuuid', 'inet'] as const),
]

/** Whether an index serves an operator on a column of its table. `in` is IN with several values. */
export function indexSupport(index: IndexDefinition, column: ColumnDefinition, operator: IndexOperator): SasiSupport {
  if (index.columnId !== column.id) return 'no'
  if (index.kind !== 'sasi') return serves(index, column.type, operator) ? 'served' : 'no'
  if (operator === 'contains' || operator === 'contains-key' || operator === 'entry' || operator === 'ann') return 'no'
  return sasiSupport(sasiSettings(column.type, index.options, column.descending), operator)
}

function serves({ kind, target }: IndexDefinition, type: TypeSpec, operator: IndexOperator): boolean {
  if (kind === 'sai' && type.kind === 'vector') return operator === 'ann'
  if (kind === 'sai' && operator === 'range') return SAI_RANGE_TYPES.includes(type.kind)
  return operator === TARGET_OPERATORS[target]
}
