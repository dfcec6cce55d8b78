import { cancelled } from '../errors'
import { throwIfCancelled } from './control'

/** Runs tasks in the order asked, at most so many at a time: one, by default. */
export class Semaphore {
  private readonly waiting: Set<() => void> = new Set()

  constructor(private free: number = 1) {}

  /** Takes the semaphores in the order given. */
  static runInAll<T>(semaphores: readonly Semaphore[], task: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    return semaphores.reduceRight((inner, semaphore) => () => semaphore.run(inner, signal), task)()
  }

  /** `signal` only ends the wait. A task that has begun must watch it itself. */
  async run<T>(task: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    throwIfCancelled(signal)
    if (this.free > 0) this.free--
    else await this.turn(signal)
    try {
      return await task()
    } finally {
      const [next] = this.waiting
      if (next) next()
      else this.free++
    }
  }

  private turn(signal: AbortSignal | undefined): Promise<void> {
    return new Promise((resolve, reject) => {
      const begin = (): void => {
        this.waiting.delete(begin)
        signal?.removeEventListener('abort', giveUp)
        resolve()
      }
      const giveUp = (): void => {
        this.waiting.delete(begin)
        reject(cancelled())
      }
      this.waiting.add(begin)
      signal?.addEventListener('abort', giveUp, { once: true })
    })
  }
}
