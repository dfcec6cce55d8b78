import { setImmediate } from 'node:timers/promises'
import { cancelled } from '../errors'
import type { Progress } from './progress'

/** How long work is stopped and watched. */
export interface Control {
  readonly signal?: AbortSignal
  readonly onProgress?: (progress: Progress) => void
}

/** How long work may hold the thread, in milliseconds. */
const SLICE = 20

/** Lets long work on this thread give way to others now and then. */
export class Pacer {
  private sliceStart: number = performance.now()

  /** `check` throws if the work must stop. */
  constructor(readonly check: () => void) {}

  get due(): boolean {
    return performance.now() - this.sliceStart > SLICE
  }

  /** Anything may have changed on return. */
  async pause(): Promise<void> {
    await setImmediate()
    this.check()
    this.sliceStart = performance.now()
  }
}

export function throwIfCancelled(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw cancelled()
}
