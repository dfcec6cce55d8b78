import type { Relation, SelectStatement, Term } from '../../cql'
import type { ClusterSize } from '../../plan'
import { requireTable } from '../../schema'
import { throwIfCancelled } from '../../store'
import type { Control, Store } from '../../store'
import { explainQuery } from '../explain/explain-query'
import type { Explanation } from '../explain/explain-query'
import type { ExplainRequest } from '../explain/explain-request'
import { parseSelect } from '../explain/query-edits'
import { prepareExplain } from '../prepare'
import type { RowView } from '../scan/row-view'
import { SelectPlan } from '../select/select-plan'
import { noWork } from '../select/select-run'
import type { SelectRun } from '../select/select-run'
import { visitRows } from '../select/visit-rows'
import { newScope } from '../terms/scope'
import type { Scope } from '../terms/scope'

// Queries that alternatives run for themselves. Each names its table with the keyspace.

export interface Place extends Control {
  readonly store: Store
  readonly cluster?: Partial<ClusterSize>
}

export function scopeOf({ writeClock }: Store, values: readonly unknown[] = []): Scope {
  return { ...newScope(writeClock, values), literals: new Map() }
}

export function runOf({ store, signal, cluster }: Place, plan: SelectPlan, scope: Scope = scopeOf(store)): SelectRun {
  return { plan, store, scope, work: noWork(), options: { signal, cluster }, check: () => throwIfCancelled(signal) }
}

export function parseTerm(literal: string): Term {
  const [relation] = parseSelect(`SELECT * FROM t WHERE c = ${literal}`).where
  return (relation as Extract<Relation, { kind: 'column' }>).value
}

/** It may filter, whether or not it says so. */
export function startRun(place: Place, query: SelectStatement): SelectRun {
  const { store } = place
  const table = store.table(requireTable(store.schema, query.table, undefined))
  return runOf(place, new SelectPlan({ ...query, allowFiltering: true }, table, store.schema))
}

/** Visits the rows that pass the WHERE clause, one for each partition under DISTINCT, until `visit` gives false. */
export function eachMatch(run: SelectRun, visit: (row: RowView) => boolean): Promise<void> {
  return visitRows(run, undefined, run.plan.distinct ? 1 : Infinity, visit)
}

export function explainSelect(place: Place, cql: string): Promise<Explanation> {
  const request = prepareExplain(place.store, cql, undefined, false).plan as ExplainRequest
  return explainQuery(request, runOf(place, request.plan as SelectPlan))
}

/** The query with only these columns and its WHERE clause. */
export function selecting(query: SelectStatement, columns: readonly { readonly name: string }[]): SelectStatement {
  return {
    ...query,
    json: false,
    items: columns.map(({ name }) => ({ selector: { kind: 'column', name }, alias: undefined })),
    groupBy: [],
    orderBy: [],
    perPartitionLimit: undefined,
    limit: undefined,
  }
}
