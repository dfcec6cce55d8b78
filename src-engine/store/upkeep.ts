import { setImmediate } from 'node:timers/promises'
import { damageOf, SibylError, toErrorData } from '../errors'
import { pickSizeTiered, WHOLE_RANGE, writeRowRecord } from '../storage'
import type { Memtable, SSTable, WriteTime } from '../storage'
import { ByteWriter } from '../types'
import type { Control } from './control'
import type { FlushJob } from './jobs/job'
import { Operation } from './operation'
import type { Workplace } from './operation'
import { Semaphore } from './semaphore'
import type { TableStore } from './table-store'

const FLUSH_CHUNK_BYTES = 2 ** 19
/** A compaction of less than this is let finish when the directory closes, so that short-lived programs compact too. */
const QUICK_COMPACTION_BYTES = 16 * 2 ** 20
/** A compaction that finds no room first takes all there is from the writes, so it is not tried at each flush. */
const FAILED_COMPACTION_PAUSE = 600_000

interface BackgroundCompaction {
  readonly controller: AbortController
  bytes: number
}

function nameOf({ definition }: TableStore): string {
  return `${definition.keyspace}.${definition.name}`
}

/** Flushes and compacts, on request and by itself. */
export class Upkeep {
  /** What runs by itself, each with its activity. */
  private readonly tasks: Map<Promise<unknown>, string> = new Map()
  private readonly compactions: Map<TableStore, BackgroundCompaction> = new Map()
  /** The files in which a background compaction has met damage. No other takes them on. */
  private readonly damaged: Set<string> = new Set()
  /** The inputs of background compactions that the disk has failed, each with the time until which it is left alone. */
  private readonly resting: WeakMap<SSTable, number> = new WeakMap()
  private flushingByItself: Promise<void> | undefined = undefined
  /** The `backlog` when a flush last failed by itself, unless one has succeeded since. */
  private failedBacklog: number = -Infinity
  private stopped: boolean = false

  constructor(
    private readonly place: Workplace,
    /** Told of background work that failed. */
    private readonly warn: (warning: string) => void,
  ) {}

  get activities(): string[] {
    return [...this.tasks.values()]
  }

  /** Every write that was applied before the call is in an SSTable on return. */
  async flush(table: TableStore, control: Control): Promise<void> {
    table.freeze()
    await table.flushing.run(async () => {
      for (const memtable of table.memtables.slice(0, -1)) {
        await Operation.perform(this.place, table, control, async (operation) => {
          const { sstables } = await operation.run(`Flushing ${nameOf(table)}`, await flushJob(memtable))
          await operation.install({ added: sstables, flushedThrough: memtable.lastSequence })
        })
      }
    }, control.signal)
    this.failedBacklog = -Infinity
    this.compactIfDue(table)
  }

  /** Merges all of the table's SSTables into one. Only this purges an imported table, from `gc_grace_seconds` later. */
  compactAll(table: TableStore, control: Control): Promise<void> {
    return this.maintain([table], control.signal, async () => {
      const { entry, definition } = table
      const endsImport =
        (entry.importedAt ?? Infinity) + definition.options.gcGraceSeconds <= this.place.clock.seconds()
      if (table.sstables.length > 0) await this.compact(table, table.sstables, control, endsImport)
    })
  }

  /** Runs a task while the tables' SSTables cannot go away. Background compactions make way for it. */
  async maintain<T>(
    tables: readonly TableStore[],
    signal: AbortSignal | undefined,
    task: () => Promise<T>,
  ): Promise<T> {
    for (const table of tables) this.compactions.get(table)?.controller.abort()
    try {
      return await Semaphore.runInAll(
        tables.map(({ maintenance }) => maintenance),
        task,
        signal,
      )
    } finally {
      for (const table of tables) this.compactIfDue(table)
    }
  }

  /** Undefined unless writes have outrun flushing. Then it is the flush that they must wait for, and fail with. */
  makingRoom(): Promise<void> | undefined {
    return this.memory() > this.place.settings.memtableBytes * 2 ? this.flushOneByItself() : undefined
  }

  /** Starts a flush if the memtables or the commit log have grown too large. After a failure they must grow further. */
  flushIfDue(): void {
    if (this.flushingByItself || this.stopped || !this.tableToFlush()) return
    if (Math.abs(this.backlog() - this.failedBacklog) < this.place.settings.memtableBytes / 4) return
    void this.flushOneByItself().catch(() => (this.failedBacklog = this.backlog()))
  }

  compactIfDue(table: TableStore): void {
    const pick = (): SSTable[] => {
      const sound = table.isReadable ? table.sstables.filter(({ file }) => !this.damaged.has(file.path)) : []
      const now = this.place.clock.milliseconds()
      const rested = sound.filter((sstable) => (this.resting.get(sstable) ?? now) <= now)
      return pickSizeTiered(rested, table.definition.options.compaction)
    }
    if (this.stopped || this.compactions.has(table) || pick().length === 0) return
    const compaction: BackgroundCompaction = { controller: new AbortController(), bytes: 0 }
    const { signal } = compaction.controller
    this.compactions.set(table, compaction)
    let inputs: SSTable[] = []
    const run = async (): Promise<void> => {
      inputs = pick()
      compaction.bytes = inputs.reduce((sum, { size }) => sum + size, 0)
      if (inputs.length > 0) await this.compact(table, inputs, { signal })
    }
    const done = table.maintenance.run(run, signal).finally(() => this.compactions.delete(table))
    void this.track(`Compacting ${nameOf(table)}`, table, done).then(
      () => this.compactIfDue(table),
      (error: unknown) => {
        const file = damageOf(error)?.file
        if (file) this.damaged.add(file)
        const until = this.place.clock.milliseconds() + FAILED_COMPACTION_PAUSE
        if (toErrorData(error).code === 'io') for (const input of inputs) this.resting.set(input, until)
        if (signal.aborted) this.compactIfDue(table)
      },
    )
  }

  /** Starts no more background work, cuts long compactions short, and waits for the rest. */
  async stop(): Promise<void> {
    this.stopped = true
    for (const { controller, bytes } of this.compactions.values())
      if (bytes > QUICK_COMPACTION_BYTES) controller.abort()
    await Promise.allSettled(this.tasks.keys())
  }

  private flushOneByItself(): Promise<void> {
    const table = this.tableToFlush()
    if (this.flushingByItself || !table) return this.flushingByItself ?? Promise.resolve()
    const done = this.flush(table, {}).finally(() => (this.flushingByItself = undefined))
    return (this.flushingByItself = this.track(`Flushing ${nameOf(table)}`, table, done).then(() => this.flushIfDue()))
  }

  private tableToFlush(): TableStore | undefined {
    const { catalog, log, settings } = this.place
    const tooMuchMemory = this.memory() > settings.memtableBytes
    if (!tooMuchMemory && log.size < settings.memtableBytes + settings.logSegmentBytes * 2) return undefined
    const tables = [...catalog.tables.values()].filter((table) => memoryOf(table) > 0)
    if (tooMuchMemory) return tables.sort((a, b) => memoryOf(b) - memoryOf(a)).at(0)
    // A table that is seldom written would keep the whole log from being deleted.
    return tables.sort((a, b) => a.memtables[0].firstSequence - b.memtables[0].firstSequence).at(0)
  }

  private backlog(): number {
    return this.memory() + this.place.log.size
  }

  private memory(): number {
    let memory = 0
    for (const table of this.place.catalog.tables.values()) memory += memoryOf(table)
    return memory
  }

  private compact(
    table: TableStore,
    inputs: readonly SSTable[],
    control: Control,
    endsImport: boolean = false,
  ): Promise<void> {
    // Another node's rows may yet be imported, and be older than any tombstone.
    const purges = table.imports === 0 && (endsImport || table.entry.importedAt === undefined)
    const numbers = inputs.map(({ number }) => number)
    const job = {
      kind: 'compact' as const,
      inputs: numbers,
      others: table.sstables.filter((sstable) => !inputs.includes(sstable)).map(({ number }) => number),
      oldestInMemory: table.memtables.reduce<WriteTime>(
        (oldest, { oldestWrite }) => (oldestWrite < oldest ? oldestWrite : oldest),
        purges ? Infinity : -Infinity,
      ),
      now: this.place.clock.seconds(),
    }
    return Operation.perform(this.place, table, control, async (operation) => {
      const { sstables } = await operation.run(`Compacting ${nameOf(table)}`, job)
      await operation.install({ added: sstables, removed: numbers, endsImport })
    })
  }

  /** Work on a table that has been dropped meanwhile has not failed. */
  private async track(activity: string, table: TableStore, task: Promise<void>): Promise<void> {
    this.tasks.set(task, activity)
    try {
      await task
    } catch (error) {
      if (!this.place.catalog.tables.has(table.definition.id)) return
      const wasCancelled = error instanceof SibylError && error.code === 'cancelled'
      const outcome = damageOf(error) ? 'met damage, and changed nothing' : 'failed; no data is lost'
      if (!wasCancelled) this.warn(`${activity} in the background ${outcome}. ${toErrorData(error).message}`)
      throw error
    } finally {
      this.tasks.delete(task)
    }
  }
}

function memoryOf(table: TableStore): number {
  let memory = 0
  for (const memtable of table.memtables) memory += memtable.memory
  return memory
}

/** The memtable must be frozen, since other work runs between the chunks. */
export async function flushJob(memtable: Memtable): Promise<FlushJob> {
  const chunks: Uint8Array<ArrayBuffer>[] = []
  const out = new ByteWriter()
  for (const row of memtable.range(WHOLE_RANGE)) {
    writeRowRecord(row, out)
    if (out.length < FLUSH_CHUNK_BYTES) continue
    chunks.push(out.take())
    await setImmediate()
  }
  return { kind: 'flush', chunks: [...chunks, out.take()], rowCount: memtable.rowCount }
}
