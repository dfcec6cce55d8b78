import type { ColumnDefinition, IndexDefinition } from '../../src-engine/schema'
import { OPERATOR_SPELLINGS, operatorsServedBy } from '../../src-engine/schema/index-design'

/** Those that a cluster serves too. */
export function servedOperators(index: IndexDefinition, column: ColumnDefinition): string {
  return operatorsServedBy(index, column)
    .flatMap(({ operator, support }) => (support === 'served' ? OPERATOR_SPELLINGS[operator] : []))
    .join(', ')
}
