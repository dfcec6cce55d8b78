import { join } from 'node:path'
import { countOf } from '../../plan'
import { allTables } from '../../schema'
import type { TableDefinition } from '../../schema'
import {
  BlockCache,
  BlockFile,
  copyFile,
  describeMend,
  makeDataDirectory,
  MendingBlockFile,
  newManifest,
  pathOf,
} from '../../storage'
import { readableRows, refuseUsedPlace, SETTINGS, SSTable, SSTableRemains, WriteClock } from '../../storage'
import type { Manifest, SSTableEntry, SSTableWriter, StoredRows, TableEntry } from '../../storage'
import { attachedIndexes, derivedFrom } from '../derived/derived-tables'
import { MOST_CHUNKS } from '../jobs/job'
import type { JobSpec, TableJob } from '../jobs/job'
import { JobContext } from '../jobs/job-context'
import { runJob } from '../jobs/run-job'
import { DEFAULT_SETTINGS } from '../settings'
import { TableFiles } from '../table-files'
import { flushJob } from '../upkeep'
import { settingsFindings, withSource } from './check'
import { LossRuns } from './losses'
import type { Loss, SalvageReport } from './model'
import { refuseNesting } from './snapshots'
import { damageIn, nameOf } from './source'
import type { RecoveryPlace, Source } from './source'

const CACHE_BYTES = 8 * 2 ** 20
const OLD_DATA_NOTE =
  'What is lost may have replaced or deleted earlier data. Older values and deleted rows can therefore show again.'

/** Both paths are absolute. */
export async function salvageDirectory(
  place: RecoveryPlace,
  directory: string,
  target: string,
): Promise<SalvageReport> {
  refuseNesting(place.files, directory, target)
  refuseUsedPlace(place.files, target)
  return withSource(place, directory, (source) => new Salvage(place, source, target).run())
}

/** Copies the tables' stored rows as they are, SSTable by SSTable, and works out anew all that follows from them. */
class Salvage {
  private readonly manifest: Manifest
  private readonly clock: WriteClock
  private readonly entries: Record<number, TableEntry> = {}
  private readonly tables: { name: string; rows: number }[] = []
  private readonly rebuilt: string[] = []
  private readonly losses: Loss[] = []
  private readonly notes: string[] = []
  private nextFileNumber: number = 1

  constructor(
    private readonly place: RecoveryPlace,
    private readonly source: Source,
    private readonly target: string,
  ) {
    this.manifest = source.requireManifest()
    this.clock = new WriteClock(place.clock, source.lastWriteTime)
  }

  async run(): Promise<SalvageReport> {
    const { place, target, entries, tables, rebuilt, losses, notes } = this
    const { schema } = this.manifest
    this.noteManifestAndLog()
    await makeDataDirectory(place.files, target, async () => {
      for (const table of allTables(schema)) if (!table.view) await this.salvageTable(table)
      await this.copySettings()
      const seals = new TableFiles(place.files, target, 0).sealsOf(entries)
      const { nextFileNumber } = this
      return { ...newManifest(), schema, tables: entries, seals, nextFileNumber, lastWriteTime: this.clock.last }
    })
    if (losses.length > 0) notes.push(OLD_DATA_NOTE)
    return { directory: target, tables, rebuilt, losses, notes }
  }

  private noteManifestAndLog(): void {
    const { source, notes, losses } = this
    for (const { file, cause } of source.manifestDamage) {
      notes.push(`${source.nameOf(file)} is damaged: ${cause}. The other manifest was read.`)
    }
    for (const mend of source.logMends)
      notes.push(`${source.nameOf(mend.file)}: ${describeMend(mend)} It was put right.`)
    for (const { file: path, cause, lost } of source.logDamage) {
      const file = source.nameOf(path)
      if (!lost) notes.push(`${file} is damaged: ${cause}.`)
      else {
        const frames = countOf(lost.limit - lost.first, 'frame')
        const description = `The commit log loses ${frames}, from number ${lost.first} on. A frame has the writes that shared a sync, to any table.`
        losses.push({ file, description })
      }
    }
  }

  private async salvageTable(table: TableDefinition): Promise<void> {
    const { manifest, source, clock, rebuilt } = this
    const activity = `Copying ${nameOf(table)}`
    const copied = { name: nameOf(table), rows: 0 }
    const sstables: number[] = []
    const stored = manifest.tables[table.id].sstables
    for (const [place, { data }] of stored.entries()) {
      const tick = (share: number = 0): void => this.place.tick({ activity, fraction: (place + share) / stored.length })
      sstables.push(...(await this.copySSTable(table, data, copied, tick)))
    }
    const memtable = source.memtables.get(table.id)
    if (memtable) sstables.push(...(await this.job(activity, table, await flushJob(memtable))).sstables)
    copied.rows += memtable?.rowCount ?? 0
    this.tables.push(copied)
    await this.install(table, sstables)

    for (const derived of derivedFrom(manifest.schema, table)) {
      const name = derived.index?.name ?? derived.table.name
      const job = {
        kind: 'derive' as const,
        derived,
        kept: [],
        added: sstables,
        timestamp: clock.next(2) + 1,
        now: clock.seconds(),
      }
      await this.install(derived.table, (await this.job(`Building ${name}`, table, job)).sstables)
      if (!derived.index) rebuilt.push(`view ${nameOf(derived.table)}`)
    }
    rebuilt.push(...table.indexes.map(({ name }) => `index ${nameOf({ keyspace: table.keyspace, name })}`))
  }

  private async copySSTable(
    table: TableDefinition,
    number: number,
    copied: { rows: number },
    tick: (share?: number) => void,
  ): Promise<number[]> {
    const { source, place } = this
    const path = pathOf(source.frozen.directory, { kind: 'data', number })
    const file = source.nameOf(path)
    const opened: StoredRows[] = []
    const seal = this.manifest.seals[number]
    const fault = damageIn(() => {
      opened.push(new SSTable(number, new MendingBlockFile(source.frozen, path, new BlockCache(CACHE_BYTES), seal)))
    })
    const remains = fault && this.remainsOf(path, table, tick)
    if (fault && !remains) {
      const description = `${nameOf(table)} loses all the rows of this SSTable, as ${fault.cause}.`
      this.losses.push({ file, table: nameOf(table), description })
      return []
    }
    const sstable = remains ?? opened[0]
    const runs = new LossRuns()
    const addRows = async (writer: SSTableWriter): Promise<void> => {
      let count = 0
      for (const readable of readableRows(sstable, table)) {
        if (count++ % 1024 === 0) tick(count / sstable.rowCount)
        if (writer.file.isBehind) await writer.file.catchUp()
        runs.note(readable)
        if (!readable.row) continue
        writer.add(readable.row)
        copied.rows++
      }
    }
    const job = this.placed(table, { kind: 'flush', chunks: [], rowCount: 0 })
    const written = await new JobContext(job, place.files, place.viewFilter, tick)
      .writeSSTable(job.output, sstable.properties.partitions, addRows)
      .finally(() => sstable.close())
    if (written.length === 0) place.files.remove(pathOf(this.target, { kind: 'data', number: job.output }))
    this.losses.push(...runs.losses(file, table))
    if (fault && remains?.isWhole)
      this.notes.push(`${file} is damaged: ${fault.cause}. It was read without its footer.`)
    else if (fault) this.losses.push(runs.rest(file, table, fault.cause))
    return written
  }

  /** Undefined where no row is left, or where the file is sound in itself and so is another one. */
  private remainsOf(path: string, table: TableDefinition, tick: () => void): SSTableRemains | undefined {
    const { frozen } = this.source
    const cache = new BlockCache(CACHE_BYTES)
    if (!damageIn(() => new BlockFile(frozen, path, cache).close())) return undefined
    const found: SSTableRemains[] = []
    damageIn(() => found.push(new SSTableRemains(frozen.openToRead(path), path, table, cache, tick)))
    return found.find(({ rowCount }) => rowCount > 0)
  }

  /** Gives the SSTables their index and overlap files. */
  private async install(table: TableDefinition, numbers: readonly number[]): Promise<void> {
    const sstables: SSTableEntry[] = []
    for (const sstable of numbers) {
      const indexes: Record<number, number> = {}
      for (const index of attachedIndexes(table.indexes)) {
        indexes[index.id] = (await this.job(`Building ${index.name}`, table, { kind: 'index', sstable, index })).output
      }
      const partners = sstables.map(({ data }) => data)
      const job =
        partners.length > 0
          ? await this.job('Comparing SSTables', table, { kind: 'overlap', sstable, partners })
          : undefined
      sstables.push({ data: sstable, overlap: job?.output, indexes })
    }
    this.entries[table.id] = { sstables, flushedThrough: 0, importedAt: this.manifest.tables[table.id]?.importedAt }
  }

  private async job(
    activity: string,
    table: TableDefinition,
    spec: JobSpec,
  ): Promise<{ output: number; sstables: readonly number[] }> {
    const { files, viewFilter, tick } = this.place
    const job = this.placed(table, spec)
    const { sstables } = await runJob(job, files, viewFilter, (fraction) => tick({ activity, fraction }))
    return { output: job.output, sstables }
  }

  private placed(table: TableDefinition, spec: JobSpec): TableJob {
    const output = this.nextFileNumber
    this.nextFileNumber += spec.kind === 'derive' ? MOST_CHUNKS : 1
    return { ...spec, directory: this.target, settings: DEFAULT_SETTINGS, seals: {}, table, output, urgent: false }
  }

  private async copySettings(): Promise<void> {
    const { frozen } = this.source
    const path = join(frozen.directory, SETTINGS)
    if (frozen.kindOf(path) !== 'file') return
    const [fault] = settingsFindings(this.source)
    if (fault) this.notes.push(`${SETTINGS} was left out. ${fault.problem}`)
    else await copyFile(this.place.files, frozen.openToRead(path), join(this.target, SETTINGS))
  }
}
