import { markRaw, shallowRef, type ShallowRef } from 'vue'
import { toErrorData } from '../../src-engine/errors'
import type { ResultColumn, SpelledRow, TimedPage, TimedStep, WorkCounters } from '../../src-main/workbench/api'
import { api } from '../host'

export const PAGE_SIZE = 500

/** What has been fetched of a statement's result, with time and work summed over its pages. */
export interface Fetched {
  readonly rowCount: number
  readonly pagingState?: string
  readonly warnings: readonly string[]
  readonly milliseconds: number
  readonly work: WorkCounters
}

/** One statement's result, which grows a page at a time. */
export class StatementResult {
  readonly columns: readonly ResultColumn[]
  /** Not reactive. `fetched` changes whenever it grows. */
  readonly rows: SpelledRow[]
  readonly fetched: ShallowRef<Fetched>
  readonly loading: ShallowRef<'page' | 'all' | undefined> = shallowRef()
  readonly loadError: ShallowRef<string | undefined> = shallowRef()
  private task: string | undefined

  constructor(readonly step: TimedStep) {
    const { columns, rows, pagingState, warnings, work } = step.result
    this.columns = columns
    this.rows = rows
    this.fetched = shallowRef({ rowCount: rows.length, pagingState, warnings, work, milliseconds: step.milliseconds })
    markRaw(this)
  }

  get hasMore(): boolean {
    return this.fetched.value.pagingState !== undefined
  }

  /** Never rejects: a failure is kept in `loadError`, and the rows so far stay. */
  async load(amount: 'page' | 'all'): Promise<void> {
    if (this.loading.value) return void (amount === 'all' && (this.loading.value = 'all'))
    const task = (this.task = crypto.randomUUID())
    const { cql, keyspace } = this.step
    this.loading.value = amount
    this.loadError.value = undefined
    try {
      for (let { pagingState } = this.fetched.value; pagingState !== undefined; { pagingState } = this.fetched.value) {
        const pageSize = this.loading.value === 'all' ? 10 * PAGE_SIZE : PAGE_SIZE
        this.append(await api.fetchPage({ task, cql, keyspace, pagingState, pageSize }))
        if (this.loading.value !== 'all' || this.task !== task) break
      }
    } catch (error) {
      const { code, message } = toErrorData(error)
      if (code !== 'cancelled') this.loadError.value = message
    }
    this.loading.value = this.task = undefined
  }

  stopLoading(): void {
    if (this.task !== undefined) void api.cancel(this.task)
    this.task = undefined
  }

  private append({ result, milliseconds }: TimedPage): void {
    if (JSON.stringify(result.columns) !== JSON.stringify(this.columns)) {
      throw new Error("The table's columns have changed. Run the statement again.")
    }
    const before = this.fetched.value
    this.rows.push(...result.rows)
    this.fetched.value = {
      rowCount: this.rows.length,
      pagingState: result.pagingState,
      warnings: [...new Set([...before.warnings, ...result.warnings])],
      milliseconds: before.milliseconds + milliseconds,
      work: {
        rowsRead: before.work.rowsRead + result.work.rowsRead,
        rowsMerged: before.work.rowsMerged + result.work.rowsMerged,
        postingsRead: before.work.postingsRead + result.work.postingsRead,
        // Each page searches the same files again.
        sstablesRead: Math.max(before.work.sstablesRead, result.work.sstablesRead),
      },
    }
  }
}
