import type { CommitLog } from '../storage'
import { Semaphore } from './semaphore'
import type { TableStore } from './table-store'

/** Holds back the writes to one table, while it is emptied, or it and its derived tables are brought level. */
export class WriteGate {
  private shutFor: { readonly tableId: number; readonly opening: Promise<void> } | undefined = undefined
  private readonly keepers: Semaphore = new Semaphore()

  constructor(private readonly log: CommitLog) {}

  /** What a write must wait for, if anything. `tableIds` is only called while the gate is shut. */
  openingFor(tableIds: () => readonly number[]): Promise<void> | undefined {
    const { shutFor } = this
    return shutFor && tableIds().includes(shutFor.tableId) ? shutFor.opening : undefined
  }

  /** Runs one task at a time. From when its `shut` resolves until it ends, no write is applied to the table. */
  keep<T>(
    table: TableStore,
    task: (shut: () => Promise<void>) => Promise<T>,
    signal: AbortSignal | undefined,
  ): Promise<T> {
    return this.keepers.run(async () => {
      let open: (() => void) | undefined
      const shut = (): Promise<void> => {
        this.shutFor ??= { tableId: table.definition.id, opening: new Promise((resolve) => (open = resolve)) }
        return this.log.settled()
      }
      try {
        return await task(shut)
      } finally {
        this.shutFor = undefined
        open?.()
      }
    }, signal)
  }
}
