import { printSelector, tokenize } from '../../cql'
import type { SelectItem, SelectStatement } from '../../cql'
import type { Schema } from '../../schema'
import type { Store } from '../../store'
import { isComposite, isMultiCell, partSpecs } from '../../types'
import type { TypeSpec } from '../../types'
import { SelectPlan } from '../select/select-plan'
import { freeze } from '../terms/assignment'
import { newScope } from '../terms/scope'
import { indexPredicate, NO_TERMS } from '../where/index-predicate'
import { keyCombinations, keyRanges, tokenRange } from '../where/key-ranges'
import { emptyTable } from './query-edits'

// What decides whether a query keeps its rows under other indexes or another key. Fixes and alternatives share it.

/** Which analyzers a query's values go through, and whether Cassandra runs it as Sibyl does. Throws if they are refused. */
export function meaningOf(
  store: Store,
  schema: Schema,
  query: SelectStatement,
): { analyses: string; isPortable: boolean } {
  const table = emptyTable(store, schema, query)
  const { where, keyed, filters, notes, order } = new SelectPlan({ ...query, allowFiltering: true }, table, schema)
  const scope = newScope(store.writeClock)
  tokenRange(where.token, scope)
  if (keyed.length > 0)
    for (const values of keyCombinations(keyed, scope)) keyRanges(where.layout, values, keyed.at(-1), scope)

  const analyzed = filters.flatMap((filter) => {
    const predicate = indexPredicate(filter, filter.indexes, where.layout.clusteringColumns.length > 0, scope)
    if (predicate === NO_TERMS) return [{ column: filter.column, by: 'no terms' }]
    const rule = predicate?.search?.index.rule
    return rule?.analyzes ? [{ column: filter.column, by: rule.version }] : []
  })
  // Cassandra compares a prefix of the clustering key without its analyzer.
  const analyzesKey = analyzed.some(({ column }) => where.clusteringPrefix.some((entry) => entry.column === column))
  return {
    analyses: JSON.stringify(analyzed.map(({ column, by }) => [column.name, by])),
    isPortable: notes.length + scope.warnings.size === 0 && !analyzesKey && !order.acrossPartitions,
  }
}

/** A partition is found by its bytes, and equal decimals can differ in theirs. A key cannot hold a duration. */
export function partitionsByValue(type: TypeSpec): boolean {
  if (type.kind === 'decimal' || type.kind === 'duration' || isMultiCell(type)) return false
  return !isComposite(type) || partSpecs(type).map(freeze).every(partitionsByValue)
}

export function functionsCalled(cql: string): Set<string> {
  return new Set(
    tokenize(cql).flatMap(({ start, end }) => (cql[end] === '(' ? cql.slice(start, end).toLowerCase() : [])),
  )
}

export function functionsSelected({ items }: SelectStatement): Set<string> {
  return functionsCalled(items.map(({ selector }) => printSelector(selector)).join(', '))
}

/** Whether a copy under another key can answer the query at all, since it does not speak of the base's partitions. */
export function canBeCopied({ where, nearest }: SelectPlan, query: SelectStatement): boolean {
  const fixesPartition = where.layout.partitionColumns.every((column) => where.fixes(column))
  return (
    !nearest && !where.token && !functionsSelected(query).has('token') && (!query.perPartitionLimit || fixesPartition)
  )
}

/** Whether the order of the rows decides the result, whatever LIMIT cuts: it picks the row that stands for a group. */
export function dependsOnOrder({ grouping, selection }: SelectPlan, query: SelectStatement): boolean {
  if (query.perPartitionLimit || query.orderBy.length > 0 || grouping) return true
  return selection.aggregates && !query.items.every(({ selector }) => isFolded(selector))
}

function isFolded(selector: SelectItem['selector']): boolean {
  return (
    selector.kind === 'count-rows' ||
    (selector.kind === 'call' && ['count', 'min', 'max', 'sum', 'avg'].includes(selector.name))
  )
}
