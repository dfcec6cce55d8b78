import { parseStatement, printSelect } from '../../cql'
import type { Relation, SelectItem, SelectStatement } from '../../cql'
import { SibylError } from '../../errors'
import { requireTable } from '../../schema'
import type { Schema, TableDefinition } from '../../schema'
import type { Store, TableStore } from '../../store'
import { SelectPlan } from '../select/select-plan'

export function parseSelect(cql: string): SelectStatement {
  return parseStatement(cql).statement as SelectStatement
}

/** A table with its indexes and no rows, to plan on. */
export function tableWithoutRows(store: Store, definition: TableDefinition): TableStore {
  const table = store.transientTable(definition, [])
  table.adopt(definition, { sstables: [], flushedThrough: 0 })
  return table
}

/** The query's table as `schema` defines it. */
export function emptyTable(store: Store, schema: Schema, query: SelectStatement): TableStore {
  return tableWithoutRows(store, requireTable(schema, query.table, undefined))
}

/**
 * The query as text, with ALLOW FILTERING just where Cassandra requires it under `schema`. Undefined if it is refused
 * either way. Its table must be named with its keyspace.
 */
export function runnable(store: Store, schema: Schema, query: SelectStatement): string | undefined {
  const table = emptyTable(store, schema, query)
  for (const allowFiltering of [false, true]) {
    try {
      const attempt = { ...query, allowFiltering }
      new SelectPlan(attempt, table, schema)
      return printSelect(attempt)
    } catch (error) {
      if (!(error instanceof SibylError)) throw error
    }
  }
  return undefined
}

/**
 * The query without some relations, and with their columns selected, so that an application can test them. Undefined
 * where the server must apply them first, as for an aggregate.
 */
export function leavingToApplication(
  plan: SelectPlan,
  query: SelectStatement,
  relations: readonly Relation[],
): SelectStatement | undefined {
  if (plan.selection.aggregates || plan.grouping || plan.nearest) return undefined
  const isSelected = (name: string): boolean =>
    query.items.length === 0 || query.items.some(({ selector }) => selector.kind === 'column' && selector.name === name)
  const columns = relations.flatMap((relation) => ('columns' in relation ? relation.columns : [relation.column]))
  const added = [...new Set(columns)]
    .filter((name) => !isSelected(name))
    .map((name): SelectItem => ({ selector: { kind: 'column', name }, alias: undefined }))
  return {
    ...query,
    items: [...query.items, ...added],
    where: query.where.filter((relation) => !relations.includes(relation)),
    // The application stops when it has enough.
    limit: undefined,
    perPartitionLimit: undefined,
  }
}
