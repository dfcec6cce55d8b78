import { printQualifiedName } from '../../cql'
import { invalid, SibylError } from '../../errors'
import { requireTable } from '../../schema'
import type { Store, TableStore } from '../../store'
import { prepare } from '../prepare'
import { newScope } from '../terms/scope'
import type { WritePlan } from '../write/write-plan'
import { ChangePlanner } from './change-planner'
import type { ChangePlan, ChangeRequest, ChangeVerdict } from './model'

function tableOf(store: Store, { keyspace, table: name, tableId }: ChangeRequest): TableStore {
  const table = requireTable(store.schema, { keyspace, name }, undefined)
  if (table.view) throw invalid('Cannot directly modify a materialized view')
  if (table.id === tableId) return store.table(table)
  throw invalid(`${printQualifiedName(table)} was dropped and made anew after these changes were entered.`)
}

/** The CQL that `applyChanges` would run now, and what stands in its way. It changes nothing. */
export function planChanges(
  store: Store,
  request: ChangeRequest,
  now: number = store.writeClock.seconds(),
): ChangePlan {
  const planner = new ChangePlanner(tableOf(store, request), now, store.writeClock.next())
  const statements: string[] = []
  const verdicts = request.changes.map((change): ChangeVerdict => {
    try {
      const planned = planner.plan(change)
      statements.push(...planned.statements)
      return planned.note === undefined ? {} : { note: planned.note }
    } catch (error) {
      if (error instanceof SibylError && error.code === 'invalid') return { problem: error.message }
      throw error
    }
  })
  return { cql: planner.spell.script(statements), verdicts }
}

/** Applies all the changes or none. No other write comes between the checks and the batch. Gives the warnings. */
export function applyChanges(store: Store, request: ChangeRequest, signal: AbortSignal): Promise<string[]> {
  const task = async (): Promise<string[]> => {
    const scope = newScope(store.writeClock, [])
    const { cql, verdicts } = planChanges(store, request, scope.now)
    const problem = verdicts.find((verdict) => verdict.problem)?.problem
    if (problem !== undefined) throw invalid(problem)
    if (cql !== '') await store.write((prepare(store, cql, undefined).plan as WritePlan).encode(store, scope))
    return [...scope.warnings]
  }
  return store.readThenWrite([request.tableId], task, signal)
}
