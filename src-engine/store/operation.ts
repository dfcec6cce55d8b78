import type { IndexDefinition, TableDefinition } from '../schema'
import type { CommitLog, SSTableEntry, TableEntry, WriteClock } from '../storage'
import type { Catalog, Change } from './catalog'
import { throwIfCancelled } from './control'
import type { Control } from './control'
import type { Derived } from './derived/derivation'
import { attachedIndexes } from './derived/derived-tables'
import { MOST_CHUNKS } from './jobs/job'
import type { JobResult, JobRunner, JobSpec } from './jobs/job'
import { Semaphore } from './semaphore'
import type { Settings } from './settings'
import type { TableStore } from './table-store'
import type { WriteGate } from './write-gate'

/** An import of Cassandra's files stays under 1 GB. So it runs only so many jobs at once, and derives in half chunks. */
const JOBS_OF_IMPORT = 2

export interface Workplace {
  readonly directory: string
  readonly settings: Settings
  readonly catalog: Catalog
  readonly log: CommitLog
  readonly gate: WriteGate
  readonly clock: WriteClock
  readonly runner: JobRunner
}

export interface Installation {
  readonly added: readonly number[]
  readonly removed?: readonly number[]
  readonly flushedThrough?: number
  /** Whether the tombstones that an import holds may go from now on. */
  readonly endsImport?: boolean
}

/** A flush, compaction, load or build for one table: jobs that write files, and one commit that adopts them. */
export class Operation {
  /** The file numbers that its jobs were given. */
  private readonly taken: { from: number; to: number }[] = []
  /** The index files that it has built: by SSTable number, then by index id. */
  private readonly built: Map<number, Record<number, number>> = new Map()

  private flushes: boolean = false
  /** Set from the first job of an import of Cassandra's files. */
  private importSlots: Semaphore | undefined = undefined

  private constructor(
    private readonly place: Workplace,
    private readonly table: TableStore,
    private readonly control: Control,
  ) {}

  /** Whatever `steps` wrote and did not commit is deleted afterwards. */
  static async perform<T>(
    place: Workplace,
    table: TableStore,
    control: Control,
    steps: (operation: Operation) => Promise<T>,
  ): Promise<T> {
    const operation = new Operation(place, table, control)
    try {
      return await steps(operation)
    } finally {
      place.catalog.removeUnlisted((number) => operation.taken.some(({ from, to }) => number >= from && number < to))
    }
  }

  async run(activity: string, spec: JobSpec): Promise<JobResult> {
    this.flushes = spec.kind === 'flush'
    if (spec.kind === 'sstables') this.importSlots = new Semaphore(JOBS_OF_IMPORT)
    const [{ result }] = await this.runAll(activity, [spec])
    return result
  }

  /** Gives the SSTables that `derived` needs when the table, which has `kept`, gains `added`. */
  async derive(derived: Derived, kept: readonly number[], added: readonly number[]): Promise<readonly number[]> {
    if (added.length === 0) return []
    const { clock } = this.place
    const activity = derived.index ? `Building index ${derived.index.name}` : `Building view ${derived.table.name}`
    const job = { kind: 'derive' as const, derived, kept, added, timestamp: clock.next(2) + 1, now: clock.seconds() }
    return (await this.run(activity, job)).sstables
  }

  /** Builds each of the indexes for each of the SSTables, unless this operation has done so. */
  async buildIndexes(sstables: readonly number[], indexes: readonly IndexDefinition[]): Promise<void> {
    const attached = attachedIndexes(indexes)
    const jobs = sstables.flatMap((sstable) =>
      attached
        .filter(({ id }) => this.built.get(sstable)?.[id] === undefined)
        .map((index) => ({ kind: 'index' as const, sstable, index })),
    )
    const activity = attached.length === 1 ? `Building index ${attached[0].name}` : 'Building indexes'
    const outcomes = await this.runAll(activity, jobs)
    jobs.forEach(({ sstable, index }, place) => {
      this.built.set(sstable, { ...this.built.get(sstable), [index.id]: outcomes[place].output })
    })
  }

  /** The entry with a file for each of the indexes: the one built here, or else the one that it had. */
  withIndexes(entry: SSTableEntry, indexes: readonly IndexDefinition[]): SSTableEntry {
    const files = attachedIndexes(indexes).map(({ id }) => [id, this.built.get(entry.data)?.[id] ?? entry.indexes[id]])
    return { ...entry, indexes: Object.fromEntries(files) as SSTableEntry['indexes'] }
  }

  /** Gives new SSTables their index and overlap files, and makes them the table's. */
  async install(installation: Installation): Promise<void> {
    const { table } = this
    await this.buildIndexes(installation.added, table.definition.indexes)
    await this.commit(async () => ({
      tables: { [table.definition.id]: await this.entryAfter(table.definition, table.entry, installation) },
    }))
  }

  /** What the entry of this table, or of one derived from it, becomes. Only for `commit`'s `prepare`. */
  async entryAfter(definition: TableDefinition, entry: TableEntry, installation: Installation): Promise<TableEntry> {
    const { added, removed = [], flushedThrough = entry.flushedThrough } = installation
    await this.buildIndexes(added, definition.indexes)
    const kept = entry.sstables.filter(({ data }) => !removed.includes(data))
    const jobs = added
      .map((sstable, place) => ({
        kind: 'overlap' as const,
        sstable,
        partners: [...kept.map(({ data }) => data), ...added.slice(0, place)],
      }))
      .filter(({ partners }) => partners.length > 0)
    const outcomes = await this.runAll('Comparing SSTables', jobs, definition)
    const entries = added.map((data) => {
      const overlap = outcomes[jobs.findIndex(({ sstable }) => sstable === data)]?.output
      return this.withIndexes({ data, overlap, indexes: {} }, definition.indexes)
    })
    const importedAt = installation.endsImport ? undefined : entry.importedAt
    return { sstables: [...kept, ...entries], flushedThrough, importedAt }
  }

  /** Writes an SSTable's overlap file anew, unless the SSTable has gone meanwhile. */
  renewOverlap(sstable: number): Promise<void> {
    const { table } = this
    return this.commit(async () => {
      const place = table.sstableNumbers.indexOf(sstable)
      if (place < 0) return {}
      const partners = table.sstableNumbers.slice(0, place)
      const [{ output }] = await this.runAll('Comparing SSTables', [{ kind: 'overlap', sstable, partners }])
      const sstables = table.entry.sstables.map((one) => (one.data === sstable ? { ...one, overlap: output } : one))
      return { tables: { [table.definition.id]: { ...table.entry, sstables } } }
    })
  }

  /** While `prepare` runs, no other change of schema or files is made. */
  commit(prepare: () => Promise<Change>): Promise<void> {
    const { catalog, log } = this.place
    const { signal } = this.control
    return catalog.committing.run(async () => {
      // Fails if the table has been dropped meanwhile.
      catalog.table(this.table.definition)
      const change = await prepare()
      throwIfCancelled(signal)
      await catalog.commit(change, log)
    }, signal)
  }

  /** Runs jobs side by side. It fails only once all have stopped, so that none writes a file after the clean-up. */
  private async runAll(
    activity: string,
    specs: readonly JobSpec[],
    table: TableDefinition = this.table.definition,
  ): Promise<{ output: number; result: JobResult }[]> {
    const { catalog, directory, settings: usual, runner } = this.place
    const { importSlots } = this
    const { signal, onProgress } = this.control
    const fractions = specs.map(() => 0)
    const runs = specs.map(async (spec, place) => {
      const count = ['load', 'sstables', 'derive'].includes(spec.kind) ? MOST_CHUNKS : 1
      const output = catalog.takeFileNumbers(count)
      this.taken.push({ from: output, to: output + count })
      const report = (fraction: number): void => {
        fractions[place] = fraction
        onProgress?.({ activity, fraction: fractions.reduce((sum, share) => sum + share) / specs.length })
      }
      const settings =
        importSlots && spec.kind === 'derive' ? { ...usual, loadChunkBytes: usual.loadChunkBytes / 2 } : usual
      const start = (): Promise<JobResult> =>
        runner.run(
          { ...spec, directory, settings, seals: catalog.manifest.seals, table, output, urgent: this.flushes },
          signal,
          report,
        )
      const result = await (importSlots?.run(start, signal) ?? start())
      report(1)
      return { output, result }
    })
    await Promise.allSettled(runs)
    return Promise.all(runs)
  }
}
