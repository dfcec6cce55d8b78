import { invalid } from '../../src-engine/errors'
import type { Progress } from './api'

export interface TaskControl {
  readonly signal: AbortSignal
  readonly onProgress: (progress: Progress) => void
}

/** The work that the screens have started, under the names that they gave it. */
export class RunningTasks {
  /** Of the tabs that are running something. */
  titles: readonly string[] = []
  private readonly tasks: Map<string, { controller: AbortController; call: Promise<unknown> }> = new Map()

  constructor(private readonly onProgress: (name: string, progress: Progress) => void) {}

  async run<T>(name: string, work: (control: TaskControl) => Promise<T>): Promise<T> {
    if (this.tasks.has(name)) throw invalid(`A task named ${name} is already running`)
    const controller = new AbortController()
    const call = work({ signal: controller.signal, onProgress: (progress) => this.onProgress(name, progress) })
    this.tasks.set(name, { controller, call })
    try {
      return await call
    } finally {
      this.tasks.delete(name)
    }
  }

  /** Does nothing if the task has ended. */
  cancel(name: string): void {
    this.tasks.get(name)?.controller.abort()
  }

  /** Resolves once they have all ended, and never rejects. */
  async cancelAll(): Promise<void> {
    this.titles = []
    const tasks = [...this.tasks.values()]
    for (const { controller } of tasks) controller.abort()
    await Promise.allSettled(tasks.map(({ call }) => call))
  }
}
