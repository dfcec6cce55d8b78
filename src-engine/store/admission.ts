import type { Workplace } from './operation'
import { Semaphore } from './semaphore'
import type { Upkeep } from './upkeep'
import { postponed, tablesWritten } from './write-record'

/** Decides when a write may join the commit log's queue. */
export class Admission {
  /** Held by a write that reads first, until it is applied. */
  private readonly readingToWrite: Semaphore = new Semaphore()

  constructor(
    private readonly place: Workplace,
    private readonly upkeep: Upkeep,
  ) {}

  /** Unless it has to wait, the record is in the queue on return. Its TTLs do not run while it waits. */
  async write(record: Buffer): Promise<void> {
    const { clock, gate, log } = this.place
    const obstacle = (): Promise<void> | undefined =>
      this.obstacleToAll() ?? gate.openingFor(() => tablesWritten(record))
    const arrival = clock.seconds()
    let waited = 0
    for (let wait = obstacle(); wait; wait = obstacle()) {
      await wait
      waited = clock.seconds() - arrival
    }
    await log.append(waited > 0 ? postponed(record, waited) : record)
    this.upkeep.flushIfDue()
  }

  /**
   * Runs one task at a time, when all waiting is over: a `write` to the tables that the task makes in its first turn
   * joins the queue at once. So no TRUNCATE or COPY that shuts the gate comes between what it reads and what it writes.
   */
  async readThenWrite<T>(
    tableIds: readonly number[],
    task: () => Promise<T>,
    signal: AbortSignal | undefined,
  ): Promise<T> {
    const { gate, log } = this.place
    const attempt = async (): Promise<{ result: T } | { opening: Promise<void> }> => {
      await log.settled()
      for (let wait = this.obstacleToAll(); wait; wait = this.obstacleToAll()) await wait
      const opening = gate.openingFor(() => tableIds)
      return opening ? { opening } : { result: await task() }
    }
    for (;;) {
      const outcome = await this.readingToWrite.run(attempt, signal)
      if ('result' in outcome) return outcome.result
      // Without the lock, so that other tables' writes go on.
      await outcome.opening
    }
  }

  private obstacleToAll(): Promise<void> | undefined {
    const { catalog } = this.place
    return this.upkeep.makingRoom() ?? (catalog.inDoubt ? catalog.settleDoubt() : undefined)
  }
}
