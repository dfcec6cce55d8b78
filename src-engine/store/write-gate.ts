import type { CommitLog } from '../storage'
import { Semaphore } from './semaphore'

/** Holds writes back for a moment, while a derived table and its base table are brought level. */
export class WriteGate {
  /** Set while writes must wait. */
  opening: Promise<void> | undefined = undefined
  private readonly keepers: Semaphore = new Semaphore()

  constructor(private readonly log: CommitLog) {}

  /** Runs one task at a time. From when it calls `shut` until it ends, no write is applied. */
  keep<T>(task: (shut: () => Promise<void>) => Promise<T>, signal: AbortSignal | undefined): Promise<T> {
    return this.keepers.run(async () => {
      let open: (() => void) | undefined
      const shut = (): Promise<void> => {
        this.opening ??= new Promise((resolve) => (open = resolve))
        return this.log.settled()
      }
      try {
        return await task(shut)
      } finally {
        this.opening = undefined
        open?.()
      }
    }, signal)
  }
}
