import { isSchemaStatement } from '../../cql'
import type { ParsedStatement, SelectStatement, Statement } from '../../cql'
import { SibylError } from '../../errors'
import { changeSchema, requireIndex, requireKeyspace, requireTable } from '../../schema'
import type { Schema, TableDefinition } from '../../schema'
import { WriteClock } from '../../storage'
import type { Store, TableStore } from '../../store'
import { baseTable, checkViews } from '../commands'
import { ExplainRequest } from '../explain/explain-request'
import type { Explainable } from '../explain/explain-request'
import { tableWithoutRows } from '../explain/query-edits'
import { bindSelect } from '../select/bind-select'
import { SelectPlan } from '../select/select-plan'
import { describe, findSystemTable } from '../system'
import { newScope } from '../terms/scope'
import { WritePlan } from '../write/write-plan'

/** What a statement finds: the directory's schema and the keyspace in use, as the statements before it leave them. */
export interface Setting {
  readonly schema: Schema
  readonly keyspace: string | undefined
}

export interface Outcome {
  readonly after: Setting
  readonly warnings: readonly string[]
  readonly plan?: SelectPlan | WritePlan
}

/** Gives a refusal in place of throwing it. */
export function attempt<T>(task: () => T): T | SibylError {
  try {
    return task()
  } catch (error) {
    if (error instanceof SibylError) return error
    throw error
  }
}

/** Takes statements through the engine's own rules, on tables without rows. It reads no data and changes nothing. */
export class Rehearsal {
  private readonly tables: WeakMap<TableDefinition, TableStore> = new WeakMap()
  /** Its own, since the directory's records each write time that it hands out. */
  private readonly clock: WriteClock

  constructor(readonly store: Store) {
    this.clock = new WriteClock({ now: (): number => store.writeClock.milliseconds() }, 0)
  }

  table(definition: TableDefinition): TableStore {
    const table = this.tables.get(definition) ?? tableWithoutRows(this.store, definition)
    this.tables.set(definition, table)
    return table
  }

  /** Throws what running would, unless that depends on rows, files or bound values. */
  run({ statement, markers }: ParsedStatement, setting: Setting): Outcome {
    const outcome = this.compile(statement, setting)
    const { plan } = outcome
    if (!plan || markers.length > 0) return outcome
    const scope = newScope(this.clock)
    if (plan instanceof WritePlan) plan.rehearse(this, scope)
    else {
      plan.limit(scope)
      bindSelect(plan, this, scope)
      plan.perPartitionLimit(scope)
    }
    return { ...outcome, warnings: [...outcome.warnings, ...scope.warnings] }
  }

  /** The part of `run` that works out no value. */
  compile(statement: Statement, setting: Setting): Outcome {
    const { schema, keyspace } = setting
    this.clock.last = Math.max(this.clock.last, this.store.writeClock.last)
    if (isSchemaStatement(statement)) {
      const change = changeSchema(schema, statement, {
        ...this.store.settings,
        keyspace,
        dropTime: () => this.clock.present(),
      })
      return { after: { keyspace, schema: checkViews(change).schema }, warnings: change.warnings }
    }
    const planned = (plan: SelectPlan | WritePlan): Outcome => ({
      after: setting,
      warnings: plan instanceof SelectPlan ? plan.notes : [],
      plan,
    })
    const planOf = (inner: Explainable): SelectPlan | WritePlan =>
      inner.kind === 'select' ? this.planQuery(inner, setting) : new WritePlan(inner, schema, keyspace)
    switch (statement.kind) {
      case 'select':
      case 'insert':
      case 'update':
      case 'delete':
      case 'batch':
        return planned(planOf(statement))
      case 'explain':
        return planned(new ExplainRequest(statement.statement, statement.text, 0, false, planOf).plan)
      case 'use':
        return { after: { schema, keyspace: requireKeyspace(schema, statement.keyspace).name }, warnings: [] }
      case 'describe':
        describe(schema, statement, keyspace)
        break
      case 'truncate':
        baseTable(schema, statement.table, keyspace)
        break
      case 'rebuild-index':
        requireIndex(schema, statement.index, keyspace)
        break
      default:
        if (statement.table && !findSystemTable(statement.table, keyspace))
          requireTable(schema, statement.table, keyspace)
    }
    return { after: setting, warnings: [] }
  }

  planQuery(query: SelectStatement, { schema, keyspace }: Setting): SelectPlan {
    const definition = findSystemTable(query.table, keyspace) ?? requireTable(schema, query.table, keyspace)
    return new SelectPlan(query, this.table(definition), schema)
  }
}
