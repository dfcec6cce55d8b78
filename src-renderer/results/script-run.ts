import { shallowReactive } from 'vue'
import { splitScript, type ScriptStatement } from '../../src-engine/cql'
import { toErrorData, type ErrorData } from '../../src-engine/errors'
import type { ClusterSize } from '../../src-engine/plan'
import type { Progress, ScriptEnd, ScriptUpdate, TimedStep } from '../../src-main/workbench/api'
import { api, onHostEvent } from '../host'
import { PAGE_SIZE } from './paged-rows'
import { StatementResult } from './statement-result'

/** A script of very many queries gets shorter first pages, so that together they hold about this many rows. */
const FIRST_PAGES_ROWS = 100_000
/** Updates are gathered for this long. A slow window that drew each one would fall ever further behind the engine. */
const DRAW_MILLISECONDS = 100

function firstPageSize(statements: readonly ScriptStatement[]): number {
  const queries = statements.filter(({ text }: ScriptStatement) => /^select/i.test(text)).length
  return Math.min(PAGE_SIZE, Math.ceil(FIRST_PAGES_ROWS / queries))
}

/** One press of Run, and its results. Its fields are reactive, one level deep. */
export class ScriptRun {
  readonly task: string = crypto.randomUUID()
  readonly startedAt: number = performance.now()
  readonly statements: readonly ScriptStatement[]
  /** One for each statement that has succeeded, in order. */
  results: readonly StatementResult[] = []
  /** Why the statement after the last result failed. */
  error: ErrorData | undefined = undefined
  /** Of the whole script. */
  progress: Progress | undefined = undefined
  running: boolean = true
  cancelling: boolean = false
  milliseconds: number = 0
  /** The index of the statement that the user has chosen to see. */
  chosen: number | undefined = undefined
  private readonly unshown: ScriptUpdate[] = []

  private constructor(private readonly text: string) {
    this.statements = splitScript(text)
  }

  static of(text: string): ScriptRun {
    return shallowReactive(new ScriptRun(text))
  }

  /** Resolves to the keyspace that the script leaves, and never rejects. */
  async execute(keyspace: string | undefined, cluster: ClusterSize): Promise<string | undefined> {
    const { task, text } = this
    const unsubscribe = onHostEvent((event) => {
      if (event.kind === 'script-updated' && event.task === task) this.receive(event.update)
    })
    const end = await api
      .runScript({ task, text, keyspace, cluster, spelling: 'hex', pageSize: firstPageSize(this.statements) })
      .catch((error: unknown): ScriptEnd => ({ keyspace, error: toErrorData(error) }))
    unsubscribe()
    this.showUpdates()
    this.error = end.error
    this.milliseconds = performance.now() - this.startedAt
    this.running = false
    return end.keyspace
  }

  /** Stops the script, and any fetching of further pages. */
  cancel(): void {
    if (this.running) {
      this.cancelling = true
      void api.cancel(this.task)
    }
    for (const result of this.results) result.stop()
  }

  private receive(update: ScriptUpdate): void {
    if (this.unshown.push(update) === 1) setTimeout(() => this.showUpdates(), DRAW_MILLISECONDS)
  }

  private showUpdates(): void {
    const updates = this.unshown.splice(0)
    if (updates.length === 0) return
    const steps = updates.flatMap((update: ScriptUpdate) => update.steps)
    const { progress } = updates[updates.length - 1]
    if (steps.length > 0) this.results = this.results.concat(steps.map((step: TimedStep) => new StatementResult(step)))
    const done = this.results.length
    const total = this.statements.length
    const place = `Statement ${Math.min(done + 1, total).toLocaleString('en-US')} of ${total.toLocaleString('en-US')}`
    this.progress = progress ?? (total > 1 ? { activity: place, fraction: done / total } : undefined)
  }
}
