import { invalid } from '../../src-engine/errors'

/** The work that the screens have started, under the names that they gave it. */
export class RunningTasks {
  private readonly tasks: Map<string, { controller: AbortController; call: Promise<unknown> }> = new Map()

  async run<T>(name: string, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    if (this.tasks.has(name)) throw invalid(`A task named ${name} is already running`)
    const controller = new AbortController()
    const call = work(controller.signal)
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
    const tasks = [...this.tasks.values()]
    for (const { controller } of tasks) controller.abort()
    await Promise.allSettled(tasks.map(({ call }) => call))
  }
}
