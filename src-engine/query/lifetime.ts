import { SibylError } from '../errors'
import { throwIfCancelled } from '../store'

/** Knows which statements are running, so that closing can stop them and wait for them. */
export class Lifetime {
  private ended: boolean = false
  private running: number = 0
  private whenIdle: (() => void) | undefined = undefined
  private readonly controllers: Set<AbortController> = new Set()

  /** Throws if a statement must not begin, or go on. */
  check(signal: AbortSignal | undefined): void {
    if (this.ended) throw new SibylError('closed', 'The database has been closed')
    throwIfCancelled(signal)
  }

  /** Each call that returns must be followed by `leave`. */
  enter(signal: AbortSignal | undefined): void {
    this.check(signal)
    this.running++
  }

  leave(): void {
    if (--this.running === 0) this.whenIdle?.()
  }

  /** Runs a task with a signal that follows `signal`, and that closing sets off too. */
  async withSignal<T>(signal: AbortSignal | undefined, task: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const controller = new AbortController()
    const abort = (): void => controller.abort()
    signal?.addEventListener('abort', abort)
    this.controllers.add(controller)
    try {
      return await task(controller.signal)
    } finally {
      signal?.removeEventListener('abort', abort)
      this.controllers.delete(controller)
    }
  }

  async end(): Promise<void> {
    this.ended = true
    for (const controller of this.controllers) controller.abort()
    if (this.running > 0) await new Promise<void>((resolve) => (this.whenIdle = resolve))
  }
}
