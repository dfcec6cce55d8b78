import { viewsOf } from '../schema'
import type { Schema, TableDefinition } from '../schema'
import { claimDirectory, CommitLog, describeMend, finishRestore, newManifest, readManifest } from '../storage'
import { recoverLog, WriteClock } from '../storage'
import type { Clock, DirectoryLock, FileSystem, Manifest, Row } from '../storage'
import type { FileSurvey, SurveyRequest } from '../transfer/import'
import { Admission } from './admission'
import { Catalog, NO_FILES } from './catalog'
import type { Control } from './control'
import type { ViewFilter } from './derived/derivation'
import { derivedFrom, storedTables } from './derived/derived-tables'
import { DerivedWrites } from './derived/derived-writes'
import { MOST_CHUNKS } from './jobs/job'
import type { JobResult, JobRunner, LoadJob, LoadRequest } from './jobs/job'
import { loadNewTable, loadTable } from './load-table'
import type { Workplace } from './operation'
import { Repairs } from './repairs'
import { SchemaChanges } from './schema-changes'
import { DEFAULT_SETTINGS, readSettings } from './settings'
import type { Settings } from './settings'
import { TemporarySnapshots, writeSnapshot } from './snapshot'
import { TableFiles } from './table-files'
import { TableImports } from './table-imports'
import { TableStore } from './table-store'
import { Upkeep } from './upkeep'
import { Warnings } from './warnings'
import { WriteGate } from './write-gate'
import { decodeWrites } from './write-record'

/** A longer commit log is flushed at closing, so that opening stays quick. A shorter one is not worth an SSTable. */
const LOG_BYTES_KEPT = 2 ** 19
/** Writes to a temporary snapshot need not be durable. */
const SNAPSHOT_SYNC_PERIOD = 3_600_000

export interface StoreOptions {
  readonly create: boolean
  readonly files: FileSystem
  readonly clock: Clock
  readonly runner: JobRunner
  readonly viewFilter: ViewFilter
  /** Over those of the directory. */
  readonly settings?: Partial<Settings>
}

/** An open data directory: its tables, and every way of changing them. */
export class Store {
  readonly writeClock: WriteClock
  readonly schemaChanges: SchemaChanges
  readonly repairs: Repairs
  readonly imports: TableImports
  readonly files: FileSystem
  private readonly place: Workplace
  private readonly upkeep: Upkeep
  private readonly admission: Admission
  private readonly snapshots: TemporarySnapshots
  private readonly viewFilter: ViewFilter

  private constructor(
    readonly directory: string,
    readonly settings: Settings,
    manifest: Manifest,
    /** A temporary snapshot has none, since it lies in a directory that is locked. */
    private readonly lock: DirectoryLock | undefined,
    /** What the next statement's result has to tell. */
    readonly warnings: Warnings,
    { files, clock, runner, viewFilter }: StoreOptions,
  ) {
    this.files = files
    this.viewFilter = viewFilter
    this.snapshots = new TemporarySnapshots(files, directory)
    this.writeClock = new WriteClock(clock, manifest.lastWriteTime)
    const tableFiles = new TableFiles(files, directory, settings.cacheBytes, manifest.seals)
    const catalog = new Catalog(manifest, tableFiles, this.writeClock)
    const derivedWrites = new DerivedWrites(catalog, this.writeClock, viewFilter)
    const complete = (records: Buffer): Buffer => derivedWrites.complete(records)
    const apply = (payload: Buffer, sequence: number): void => applyWrites(catalog, this.writeClock, payload, sequence)
    try {
      catalog.openTables()
      const recovered = recoverLog(files, directory, manifest, (frame) => apply(frame.payload, frame.sequence))
      for (const mend of recovered.mends) warnings.add(`${mend.file}: ${describeMend(mend)} No write is lost.`)
      const logSettings = { segmentBytes: settings.logSegmentBytes, syncPeriod: settings.syncPeriod }
      const log = new CommitLog(files, directory, logSettings, recovered, { complete, apply })
      this.place = { directory, settings, catalog, log, gate: new WriteGate(log), clock: this.writeClock, runner }
    } catch (error) {
      catalog.close()
      lock?.release()
      throw error
    }
    this.upkeep = new Upkeep(this.place, (warning) => warnings.add(warning))
    this.admission = new Admission(this.place, this.upkeep)
    this.schemaChanges = new SchemaChanges(this.place, this.upkeep)
    this.imports = new TableImports(this.place, this.upkeep, this.schemaChanges, tableFiles)
    this.repairs = new Repairs(this.place, this.upkeep, this.schemaChanges, (warning) => warnings.add(warning))
  }

  /** `directory` is absolute. */
  static async open(directory: string, options: StoreOptions): Promise<Store> {
    await finishRestore(options.files, directory)
    const { settings, warnings } = readSettings(options.files, directory)
    const { lock, manifest } = await claimDirectory(options.files, directory, options.create)
    const store = new Store(
      directory,
      { ...settings, ...options.settings },
      manifest,
      lock,
      new Warnings(warnings),
      options,
    )
    try {
      await store.place.catalog.tidy()
      await store.place.log.resume()
      await store.repairs.mendUnusable()
    } catch (error) {
      await store.close()
      throw error
    }
    for (const table of store.tables) store.upkeep.compactIfDue(table)
    return store
  }

  /** A store that has a schema, and no rows but those that `remember` gives it. `options.files` are only listed. */
  static withoutFiles(schema: Schema, options: StoreOptions): Store {
    const tables = Object.fromEntries(storedTables(schema).map(({ id }) => [id, NO_FILES]))
    const settings = { ...DEFAULT_SETTINGS, ...options.settings }
    return new Store('', settings, { ...newManifest(), schema, tables }, undefined, new Warnings(), options)
  }

  /** Makes encoded writes visible, with their derived rows, and logs nothing. */
  remember(record: Buffer): void {
    const { catalog } = this.place
    const completed = new DerivedWrites(catalog, this.writeClock, this.viewFilter).complete(record)
    applyWrites(catalog, this.writeClock, completed, 1)
  }

  /** What is running that nobody asked for: "Compacting shop.items". */
  get backgroundWork(): string[] {
    return this.upkeep.activities
  }

  get schema(): Schema {
    return this.place.catalog.manifest.schema
  }

  get tables(): TableStore[] {
    return [...this.place.catalog.tables.values()]
  }

  /** Fails if it has been dropped. */
  table(definition: TableDefinition): TableStore {
    return this.place.catalog.table(definition)
  }

  /** Makes encoded writes durable, all or none, and then visible. */
  write(record: Buffer): Promise<void> {
    return this.admission.write(record)
  }

  /** For a write that depends on stored values. `task` must read the clock and the tables, and `write`, in one turn. */
  readThenWrite<T>(tableIds: readonly number[], task: () => Promise<T>, signal: AbortSignal | undefined): Promise<T> {
    return this.admission.readThenWrite(tableIds, task, signal)
  }

  /** Resolves once the writes that are in the commit log's queue have been applied or refused. */
  writesSettled(): Promise<void> {
    return this.place.log.settled()
  }

  async flush(table: TableStore, control: Control): Promise<void> {
    await this.writesSettled()
    await this.upkeep.flush(table, control)
  }

  compact(table: TableStore, control: Control): Promise<void> {
    return this.upkeep.compactAll(table, control)
  }

  /** Adds the rows of a file, all or none. */
  async load(table: TableStore, request: LoadRequest, control: Control): Promise<JobResult> {
    const result = await loadTable(this.place, this.upkeep, table, this.loadJob(request), control)
    for (const changed of this.withDerived(table)) this.upkeep.compactIfDue(changed)
    return result
  }

  /** Makes a table with the rows of a file, in one commit. `create` gives the schema that has it. */
  loadNew(
    create: (schema: Schema) => { schema: Schema; table: TableDefinition },
    request: LoadRequest,
    control: Control,
  ): Promise<JobResult> {
    return this.schemaChanges.exclusively(async (before) => {
      const { schema, table } = create(before)
      const result = await loadNewTable(
        this.place,
        schema,
        this.transientTable(table, []),
        this.loadJob(request),
        control,
      )
      if (!result.report?.failed) this.upkeep.compactIfDue(this.table(table))
      return result
    }, control)
  }

  /** Reads a file on a worker, and changes nothing. */
  async survey(request: SurveyRequest, activity: string, { signal, onProgress }: Control): Promise<FileSurvey> {
    onProgress?.({ activity })
    const report = (fraction: number): void => onProgress?.({ activity, fraction })
    const { survey } = await this.place.runner.run({ ...request, kind: 'survey', urgent: false }, signal, report)
    return survey as FileSurvey
  }

  /** The table, its views and its legacy indexes' hidden tables. */
  withDerived(table: TableStore): TableStore[] {
    return [table, ...derivedFrom(this.schema, table.definition).map((derived) => this.table(derived.table))]
  }

  /** A table that exists only in memory, and is not the directory's. */
  transientTable(definition: TableDefinition, rows: readonly Row[]): TableStore {
    const table = new TableStore(definition, new TableFiles(this.files, this.directory, 0))
    for (const row of rows) table.apply(row, 0, 1)
    return table
  }

  /** Makes `target`, which must not exist, a data directory with what this one holds at the moment of the call. */
  snapshot(target: string, control: Control): Promise<void> {
    return writeSnapshot(this.files, this.place, target, control)
  }

  /**
   * Runs a task on an open snapshot, which is deleted afterwards. Its clock stands still, so nothing expires in it. The
   * task must end before this store closes.
   */
  inSnapshot<T>(control: Control, task: (snapshot: Store) => Promise<T>): Promise<T> {
    const { files, viewFilter, place } = this
    return this.snapshots.withPlace(async (target) => {
      const moment = this.writeClock.milliseconds()
      await this.snapshot(target, control)
      const runner: JobRunner = { run: (...job) => place.runner.run(...job), close: () => Promise.resolve() }
      const options = { create: false, files, clock: { now: (): number => moment }, runner, viewFilter }
      const settings = { ...this.settings, syncPeriod: SNAPSHOT_SYNC_PERIOD }
      const snapshot = new Store(target, settings, readManifest(files, target), undefined, new Warnings(), options)
      try {
        return await task(snapshot)
      } finally {
        await snapshot.close()
      }
    })
  }

  /** No statement may be running. */
  async close(): Promise<void> {
    const { catalog, log, runner } = this.place
    try {
      await this.writesSettled()
      if (this.lock && log.size > LOG_BYTES_KEPT) {
        // What a failed flush leaves in the log is replayed at the next opening.
        await Promise.allSettled(this.tables.map((table) => this.upkeep.flush(table, {})))
      }
      await this.upkeep.stop()
      await log.close()
      await catalog.settleDoubt()
      if (this.lock) await catalog.recordEnd(log)
    } finally {
      await runner.close()
      catalog.close()
      this.lock?.release()
    }
  }

  private loadJob(request: LoadRequest): LoadJob {
    const firstWriteTime = this.writeClock.next(MOST_CHUNKS * 2)
    return { ...request, kind: 'load', firstWriteTime, now: this.writeClock.seconds() }
  }
}

function applyWrites(catalog: Catalog, writeClock: WriteClock, writes: Buffer, sequence: number): void {
  const lastWriteTime = decodeWrites(writes, (tableId, row, recordBytes) => {
    const table = catalog.tables.get(tableId)
    if (table && sequence > table.entry.flushedThrough)
      table.apply(row, recordBytes, sequence, () => viewsOf(catalog.manifest.schema, table.definition).length > 0)
  })
  writeClock.last = Math.max(writeClock.last, lastWriteTime)
}
