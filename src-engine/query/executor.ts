import { damageOf, fromErrorData, SibylError, toErrorData } from '../errors'
import { PLAN_VERSION, planLines } from '../plan'
import type { Plan } from '../plan'
import { requireKeyspace } from '../schema'
import type { Control, Store } from '../store'
import { typeOf } from '../types'
import type { BindValues, ExecuteOptions, Result } from './api'
import { runCommand } from './commands'
import { explainQuery } from './explain/explain-query'
import { ExplainRequest } from './explain/explain-request'
import { explainWrite } from './explain/explain-write'
import { copyOut } from './export'
import { Lifetime } from './lifetime'
import { StatementCache, valuesByMarker } from './prepare'
import type { Prepared } from './prepare'
import { ResultLayout } from './select/row-shape'
import type { RowShape } from './select/row-shape'
import { runSelect } from './select/run-select'
import { SelectPlan } from './select/select-plan'
import { noWork } from './select/select-run'
import type { SelectRun } from './select/select-run'
import { newScope } from './terms/scope'
import type { Scope } from './terms/scope'
import { describe } from './system'
import type { Tabular } from './tabular'
import { WritePlan } from './write/write-plan'

/** The state of a session that statements change. */
export interface SessionState {
  keyspace: string | undefined
}

/** What the protocol's server may ask beyond the library's users. */
export type RunOptions = ExecuteOptions & Pick<SelectRun, 'endsPage'> & Pick<Scope, 'timestamp' | 'hold'>

/** A write that has been checked and encoded, and has changed nothing yet. */
export interface PendingWrite {
  readonly record: Buffer
  readonly scope: Scope
}

const PLAN_COLUMNS: Tabular['columns'] = [{ name: 'plan', type: typeOf({ kind: 'text' }) }]

export function asSibylError(error: unknown): SibylError {
  if (error instanceof SibylError) return error
  return Object.assign(fromErrorData(toErrorData(error)), { cause: error })
}

/** Runs prepared statements on one directory, for all its sessions. */
export class Executor {
  readonly statements: StatementCache
  readonly lifetime: Lifetime = new Lifetime()

  constructor(readonly store: Store) {
    this.statements = new StatementCache(store)
  }

  /** `prepared` is called once the statement may begin. One that meets damage has changed nothing, and runs again if that is mended. */
  async run<Row>(
    prepared: () => Prepared,
    values: BindValues,
    shape: RowShape<Row>,
    session: SessionState,
    options: RunOptions,
    repairs?: Set<string>,
  ): Promise<Result<Row>> {
    const { store, lifetime } = this
    const { signal, onProgress, endsPage, timestamp, hold } = options
    lifetime.enter(signal)
    try {
      const statement = prepared()
      const { plan } = statement
      const plain = this.scopeOf(statement, values)
      const scope = timestamp === undefined && !hold ? plain : { ...plain, timestamp, hold }
      if (plan instanceof SelectPlan) {
        const work = noWork()
        const check = (): void => lifetime.check(signal)
        const { rows, pagingState } = await runSelect({ plan, store, scope, work, options, check, endsPage }, shape)
        const { columns, types } = plan.layout
        const result = { columns, types, rows, warnings: this.warningsOf(scope), work }
        return pagingState === undefined ? result : { ...result, pagingState }
      }
      if (plan instanceof ExplainRequest) {
        const check = (): void => lifetime.check(signal)
        return await this.explain(plan, statement.keyspace, { store, scope, work: noWork(), options, check }, shape)
      }
      if (plan instanceof WritePlan) {
        const answer = await plan.run(store, scope, signal)
        if (answer) return this.withRows(answer, shape, scope)
      } else if (plan.kind === 'describe') {
        return this.withRows(describe(store.schema, plan, statement.keyspace), shape, scope)
      } else if (plan.kind === 'copy-out') {
        const check = (): void => lifetime.check(signal)
        const page = await copyOut(plan, statement.keyspace, { store, scope, work: noWork(), options, check })
        return { ...this.withRows(page, shape, scope), ...(page.pagingState && { pagingState: page.pagingState }) }
      } else if (plan.kind === 'use') {
        session.keyspace = requireKeyspace(store.schema, plan.keyspace).name
      } else {
        const summary = await lifetime.withSignal(signal, (either) =>
          runCommand(plan, store, statement.keyspace, scope, { signal: either, onProgress }),
        )
        if (summary !== undefined) return { ...this.withoutRows(scope), summary }
      }
      return this.withoutRows(scope)
    } catch (error) {
      await this.mendOrThrow(error, (repairs ??= new Set()), options)
    } finally {
      lifetime.leave()
    }
    return this.run(prepared, values, shape, session, options, repairs)
  }

  /**
   * Runs work of several statements. Closing sets off the task's signal, and waits for it. Damage is mended as for a
   * statement, and the task runs again: like one, it must have changed nothing when it fails.
   */
  async perform<T>(signal: AbortSignal | undefined, task: (signal: AbortSignal) => Promise<T>): Promise<T> {
    for (const repairs = new Set<string>(); ;) {
      this.lifetime.enter(signal)
      try {
        return await this.lifetime.withSignal(signal, task)
      } catch (error) {
        await this.mendOrThrow(error, repairs, { signal })
      } finally {
        this.lifetime.leave()
      }
    }
  }

  /** Undefined unless the statement is a write that can wait for others, to share their sync. */
  defer(statement: Prepared): PendingWrite | undefined {
    const { plan } = statement
    if (!(plan instanceof WritePlan) || plan.reads) return undefined
    const scope = this.scopeOf(statement, [])
    return { record: plan.encode(this.store, scope), scope }
  }

  /** Makes all of the writes durable, or none. */
  async commit(writes: readonly PendingWrite[], signal: AbortSignal | undefined): Promise<Result<never>[]> {
    this.lifetime.enter(signal)
    try {
      await this.store.write(Buffer.concat(writes.map(({ record }) => record)))
      return writes.map(({ scope }) => this.withoutRows(scope))
    } finally {
      this.lifetime.leave()
    }
  }

  private async mendOrThrow(error: unknown, repairs: Set<string>, { signal, onProgress }: Control): Promise<void> {
    if (!damageOf(error)) throw asSibylError(error)
    this.lifetime.check(signal)
    const mend = (either: AbortSignal): Promise<boolean> =>
      this.store.repairs.mend(error, repairs, { signal: either, onProgress })
    if (!(await this.lifetime.withSignal(signal, mend))) throw error
  }

  private async explain<Row>(
    request: ExplainRequest,
    keyspace: string | undefined,
    given: Omit<SelectRun, 'plan'>,
    shape: RowShape<Row>,
  ): Promise<Result<Row>> {
    const { store, work, options } = given
    const scope = { ...given.scope, literals: new Map<number, string>() }
    const explanation =
      request.plan instanceof SelectPlan
        ? await explainQuery(request, { ...given, scope, plan: request.plan })
        : explainWrite(request, request.plan, store, scope, options.cluster)
    const plan: Plan = {
      version: PLAN_VERSION,
      ...(keyspace !== undefined && { keyspace }),
      ...explanation,
      warnings: [...scope.warnings],
    }
    const rows = planLines({ ...plan, warnings: [] }).map((line) => [Buffer.from(line)])
    return { ...this.withRows({ columns: PLAN_COLUMNS, rows }, shape, scope), work, plan }
  }

  private withRows<Row>({ columns, rows }: Tabular, shape: RowShape<Row>, scope: Scope): Result<Row> {
    const layout = new ResultLayout(
      columns.map((column) => ({ ...column, value: (): null => null })),
      false,
    )
    return {
      ...this.withoutRows(scope),
      columns: layout.columns,
      types: layout.types,
      rows: rows.map(layout.maker(shape).fromValues),
    }
  }

  private scopeOf(statement: Prepared, values: BindValues): Scope {
    return newScope(this.store.writeClock, valuesByMarker(statement, values))
  }

  private withoutRows(scope: Scope): Result<never> {
    return { columns: [], types: [], rows: [], warnings: this.warningsOf(scope), work: noWork() }
  }

  private warningsOf(scope: Scope): string[] {
    const { warnings } = this.store
    if (scope.warnings.size + warnings.size === 0) return []
    const all = [...scope.warnings, ...warnings]
    warnings.clear()
    return all
  }
}
