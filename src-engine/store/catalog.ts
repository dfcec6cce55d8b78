import { join } from 'node:path'
import { invalid, mayTakeEffect, SibylError } from '../errors'
import { overLimit } from '../limits'
import type { Schema, TableDefinition } from '../schema'
import {
  areManifestsAlike,
  installManifest,
  keepReserve,
  liveFileNumbers,
  MOST_COLUMN_IDS,
  removeUnlistedFiles,
  stageManifest,
  TABLE_FOLDER,
  tryToRemove,
  withReserve,
  writeManifest,
} from '../storage'
import type { CommitLog, FileSystem, Manifest, SSTable, TableEntry, WriteClock } from '../storage'
import { storedTables } from './derived/derived-tables'
import { Semaphore } from './semaphore'
import type { TableFiles } from './table-files'
import { TableStore } from './table-store'

export interface Change {
  readonly schema?: Schema
  /** The tables whose files change, by id. */
  readonly tables?: Readonly<Record<number, TableEntry>>
  /** Runs in the same turn in which queries begin to see the change. */
  readonly onAdopt?: () => void
}

export const NO_FILES: TableEntry = { sstables: [], flushedThrough: 0 }

/** The manifest, and the open tables that mirror it. Every change of schema or files is a `commit`. */
export class Catalog {
  readonly tables: Map<number, TableStore> = new Map()
  /** Held from the moment that a change is worked out until it is committed. While it is, no file goes away. */
  readonly committing: Semaphore = new Semaphore()
  private nextFileNumber: number
  /** After a commit that failed, either manifest may be the one on disk. */
  private doubt: boolean = false
  private readonly removals: ((number: number) => boolean)[] = []

  constructor(
    public manifest: Manifest,
    private readonly tableFiles: TableFiles<FileSystem>,
    private readonly writeClock: WriteClock,
  ) {
    this.nextFileNumber = manifest.nextFileNumber
  }

  table({ id, keyspace, name }: TableDefinition): TableStore {
    const table = this.tables.get(id)
    if (!table) throw invalid(`Table ${keyspace}.${name} was dropped while the statement ran`)
    return table
  }

  /** The first of `count` file numbers that have never been used. */
  takeFileNumbers(count: number): number {
    return (this.nextFileNumber += count) - count
  }

  /** Makes the change durable, then visible, and then deletes what it supersedes. Hold `committing`. */
  async commit(change: Change, log: CommitLog): Promise<void> {
    const { files, directory } = this.tableFiles
    const before = this.manifest
    const schema = change.schema ?? before.schema
    const tables: Record<number, TableEntry> = {}
    let logStart = log.nextSequence
    for (const { id, nextColumnId } of storedTables(schema)) {
      if (nextColumnId > MOST_COLUMN_IDS) throw overLimit('A table', MOST_COLUMN_IDS, 'columns, dropped ones included')
      tables[id] = change.tables?.[id] ?? before.tables[id] ?? NO_FILES
      for (const memtable of this.tables.get(id)?.memtables ?? []) {
        if (memtable.lastSequence > tables[id].flushedThrough) logStart = Math.min(logStart, memtable.firstSequence)
      }
    }
    const firstSegment = log.segmentOf(logStart)
    const seals = this.tableFiles.sealsOf(tables)
    const manifest: Manifest = { ...this.following(log), schema, tables, seals, logStart, firstSegment }

    const arrivals = this.openArrivals(change.tables ?? {})
    try {
      // The manifest names frames. If a power cut could still take those, their numbers would be used again.
      await log.sync()
      if (change.tables) await files.syncDirectory(join(directory, TABLE_FOLDER))
      const addsNothing = arrivals.length === 0 && schema.nextId === before.schema.nextId
      const stage = (): Promise<void> => stageManifest(files, directory, manifest)
      await (addsNothing ? withReserve(files, directory, stage) : stage())
      await this.install()
    } catch (error) {
      for (const sstable of arrivals) sstable.close()
      throw error
    }
    this.manifest = manifest
    this.tableFiles.seals = seals
    this.adopt(arrivals)
    change.onAdopt?.()
    const earlier = liveFileNumbers(before)
    this.removeUnlisted((number) => earlier.has(number))
    tryToRemove(() => log.discardBefore(logStart))
    keepReserve(files, directory)
  }

  /** Opens the manifest's tables. One with a damaged SSTable is there, and cannot be read. */
  openTables(): void {
    const { unopened } = this.tableFiles
    const onFailure = (number: number, error: unknown): void => {
      if (!(error instanceof SibylError && error.damage)) throw error
      unopened.set(number, error)
    }
    this.adopt(this.openArrivals(this.manifest.tables, onFailure))
  }

  /**
   * For a directory that has opened. It brings the manifest and its spare level, and deletes the files that neither lists.
   * Where a listed SSTable is missing or replaced, one of those could be it, so they stay.
   */
  async tidy(): Promise<void> {
    const { files, directory, unopened } = this.tableFiles
    this.doubt = !areManifestsAlike(files, directory)
    const { nextFileNumber } = this
    if (unopened.size === 0) this.removeUnlisted((number) => number < nextFileNumber)
    await this.settleDoubt().catch(() => undefined)
  }

  /** For a log that is closed. The manifest takes over from the log's mark, which is not durable, if the disk allows. */
  async recordEnd(log: CommitLog): Promise<void> {
    const { files, directory } = this.tableFiles
    const { logStart, logEnd } = this.manifest
    try {
      if (log.end.limit > Math.max(logStart, logEnd.limit)) await writeManifest(files, directory, this.following(log))
      log.mark.remove()
    } catch {
      // Either manifest is right, and the mark still says where the log ends.
    }
  }

  /** While this is true, a write could be logged for a table that the manifest on disk has dropped or truncated. */
  get inDoubt(): boolean {
    return this.doubt
  }

  /** Makes sure that a commit which failed has not happened on disk either. */
  settleDoubt(): Promise<void> {
    return this.committing.run(() => this.restore())
  }

  private following(log: CommitLog): Manifest {
    const { manifest, nextFileNumber, writeClock } = this
    const generation = manifest.generation + 1
    return { ...manifest, generation, nextFileNumber, logEnd: log.end, lastWriteTime: writeClock.last }
  }

  private async install(): Promise<void> {
    try {
      await installManifest(this.tableFiles.files, this.tableFiles.directory)
    } catch (error) {
      this.doubt = true
      await this.restore().catch(() => undefined)
      throw this.doubt ? mayTakeEffect(error) : error
    }
    this.doubt = false
  }

  private async restore(): Promise<void> {
    if (!this.doubt) return
    const { files, directory } = this.tableFiles
    await withReserve(files, directory, () => stageManifest(files, directory, this.manifest))
    await installManifest(files, directory)
    this.doubt = false
    this.removeUnlisted(() => false)
  }

  /** The SSTables of these entries that are not open yet: all of them or none, unless `onFailure` lets one pass. */
  private openArrivals(entries: Manifest['tables'], onFailure?: (number: number, error: unknown) => void): SSTable[] {
    const arrivals: SSTable[] = []
    try {
      for (const [id, { sstables }] of Object.entries(entries)) {
        const open = new Set(this.tables.get(Number(id))?.sstableNumbers)
        for (const { data } of sstables) {
          try {
            if (!open.has(data)) arrivals.push(this.tableFiles.sstable(data))
          } catch (error) {
            if (!onFailure) throw error
            onFailure(data, error)
          }
        }
      }
      return arrivals
    } catch (error) {
      for (const sstable of arrivals) sstable.close()
      throw error
    }
  }

  /** Opens and closes tables and files until they are those of the manifest. */
  private adopt(arrivals: readonly SSTable[]): void {
    const { manifest, tables } = this
    for (const [id, table] of tables) {
      if (id in manifest.tables) continue
      table.close()
      tables.delete(id)
    }
    for (const definition of storedTables(manifest.schema)) {
      const table = tables.get(definition.id) ?? new TableStore(definition, this.tableFiles)
      tables.set(definition.id, table)
      table.adopt(definition, manifest.tables[definition.id], arrivals)
    }
  }

  /** Deletes those of the chosen files that no manifest can list: now, or else when the doubt is settled. */
  removeUnlisted(isChosen: (number: number) => boolean): void {
    const { files, directory } = this.tableFiles
    this.removals.push(isChosen)
    if (this.doubt) return
    const removals = this.removals.splice(0)
    tryToRemove(() =>
      removeUnlistedFiles(files, directory, this.manifest, (number) => removals.some((chooses) => chooses(number))),
    )
  }

  close(): void {
    for (const table of this.tables.values()) table.close()
  }
}
