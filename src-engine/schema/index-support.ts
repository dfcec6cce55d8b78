import type { TypeSpec } from '../types'
import { isKeyColumn } from './column-rules'
import type { ColumnDefinition, IndexDefinition } from './definitions'
import { termTypes } from './sai-options'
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
  const { type, descending } = column
  if (type.kind === 'vector' && !descending && !(index.kind === 'legacy' && isKeyColumn(column))) {
    return index.kind === 'sai' && operator === 'ann' ? 'served' : 'no'
  }
  if (index.kind === 'sasi') {
    return isSasiOperator(operator) ? sasiSupport(sasiSettings(type, index.options, descending), operator) : 'no'
  }
  if (index.kind === 'sai' && operator === 'range') {
    // Cassandra's list of types that SAI serves by equality alone misses a uuid in DESC order.
    return SAI_RANGE_TYPES.includes(type.kind) || (type.kind === 'uuid' && descending) ? 'served' : 'no'
  }
  if (operator !== TARGET_OPERATORS[index.target]) return 'no'
  // Cassandra takes a collection's vectors for an ANN index, which cannot find one by its value.
  const vectors = index.kind === 'sai' && termTypes(type, index.target).every(({ kind }) => kind === 'vector')
  return vectors ? 'sibyl-only' : 'served'
}

function isSasiOperator(operator: IndexOperator): operator is SasiOperator {
  return operator !== 'contains' && operator !== 'contains-key' && operator !== 'entry' && operator !== 'ann'
}

export const INDEX_KIND_NAMES: Readonly<Record<IndexDefinition['kind'], string>> = {
  sai: 'SAI',
  sasi: 'SASI',
  legacy: 'legacy',
}
