import { shallowReactive } from 'vue'
import { cancelled } from '../../src-engine/errors'
import type { Progress, TimedStep } from '../../src-main/workbench/api'
import { api, onHostEvent } from '../host'

/** Calls to the host, one after another, that the user watches and cancels as one. Its fields are reactive. */
export class PlanTask {
  readonly startedAt: number = performance.now()
  /** The statements of its scripts that have succeeded. */
  readonly steps: TimedStep[] = []
  progress: Progress | undefined = undefined
  cancelling: boolean = false
  private readonly id: string = crypto.randomUUID()

  static start(): PlanTask {
    return shallowReactive(new PlanTask()) as PlanTask
  }

  /** `activity` is shown until the engine has something to say. */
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

  cancel(): void {
    this.cancelling = true
    void api.cancel(this.id)
  }
}
