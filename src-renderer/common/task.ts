import { shallowReactive } from 'vue'
import { cancelled, fromErrorData } from '../../src-engine/errors'
import type { EngineAnswer, EngineCall, EngineRequest } from '../../src-engine/query/calls/api'
import type { Progress, TimedStep } from '../../src-main/workbench/api'
import { api, onHostEvent } from '../host'
import { plain } from './plain'

/** Work that the user can watch and stop. */
export interface Running {
  /** By `performance.now()`. */
  readonly startedAt: number
  readonly progress: Progress | undefined
  readonly cancelling: boolean
  cancel(): void
}

/**
 * Calls to the host, one after another, that the user watches and cancels as one. Its fields are reactive.
 * Each `activity` is shown until the engine has something to say.
 */
export class Task implements Running {
  readonly startedAt: number = performance.now()
  /** The statements of its scripts that have succeeded. */
  readonly steps: TimedStep[] = []
  progress: Progress | undefined = undefined
  cancelling: boolean = false
  readonly id: string = crypto.randomUUID()

  static start(): Task {
    return shallowReactive(new Task())
  }

  ask<Call extends EngineCall>(
    call: Call,
    request: EngineRequest<Call>,
    activity: string = 'Working…',
  ): Promise<EngineAnswer<Call>> {
    return this.call(activity, (id) => api.ask(id, call, plain(request)))
  }

  /** Gives each statement's first page. Rejects at the first that fails; those before it stand, and are in `steps`. */
  async runScript(
    text: string,
    activity: string = 'Running…',
    { keyspace, pageSize = 1 }: { readonly keyspace?: string; readonly pageSize?: number } = {},
  ): Promise<TimedStep[]> {
    const first = this.steps.length
    const { error } = await this.call(activity, (task) => api.runScript({ task, text, keyspace, pageSize }))
    if (error) throw fromErrorData(error)
    return this.steps.slice(first)
  }

  async call<T>(activity: string, send: (task: string) => Promise<T>): Promise<T> {
    if (this.cancelling) throw cancelled()
    this.progress = { activity }
    const unsubscribe = onHostEvent((event) => {
      if (event.kind === 'progressed' && event.task === this.id) this.progress = event.progress
      if (event.kind !== 'script-updated' || event.task !== this.id) return
      this.steps.push(...event.update.steps)
      this.progress = event.update.progress ?? { activity }
    })
    return send(this.id).finally(unsubscribe)
  }

  /** The call that is running, and every later one, fails with the code `cancelled`. */
  cancel(): void {
    this.cancelling = true
    void api.cancel(this.id)
  }
}

/** A quick call, which nobody watches. */
export function ask<Call extends EngineCall>(call: Call, request: EngineRequest<Call>): Promise<EngineAnswer<Call>> {
  return Task.start().ask(call, request)
}
