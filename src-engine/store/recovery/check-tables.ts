import { damaged, damageOf, isMalformed, toErrorData } from '../../errors'
import { printQualifiedName } from '../../cql'
import { compareTermIndex, compareVectorIndex, VectorIndexFile } from '../../index/index'
import { allTables } from '../../schema'
import type { IndexDefinition, TableDefinition } from '../../schema'
import { KeyLayout, overlapBlobs, pathOf } from '../../storage'
import type { FileKind, Manifest, SSTable, SSTableEntry } from '../../storage'
import type { Derived } from '../derived/derivation'
import { attachedIndexes, derivationOf, derivedFrom } from '../derived/derived-tables'
import { openOverlap } from '../standings'
import { TableIndex } from '../table-index'
import { compareDerived, walkSSTable } from './compare-tables'
import type { Content } from './compare-tables'
import type { DamageFinding } from './model'
import { nameOf } from './source'
import type { RecoveryPlace, Source } from './source'

export const SALVAGE_OR_RESTORE =
  'Restore a snapshot, or run "sibyl salvage" to copy what is readable to a new directory.'

type Tick = (fraction: number) => void
/** Whose files are read, and what their damage means. */
type Subject = Pick<DamageFinding, 'severity' | 'owner' | 'remedy'>

interface Step {
  readonly subject: Subject
  /** The file that it answers for. */
  readonly path?: string
  readonly bytes: number
  /** Gives what is wrong, as the end of a sentence about the owner, or throws. */
  readonly run: (tick: Tick) => string | undefined
}

/** Reads each of the tables' files whole and, if it is `thorough`, compares what follows from a table with that table. */
export class TableCheck {
  readonly findings: DamageFinding[] = []
  readonly totals: Record<'files' | 'bytes' | 'rows', number> = { files: 0, bytes: 0, rows: 0 }
  private readonly steps: Step[] = []
  private readonly damaged: Set<string> = new Set()
  private readonly open: { close(): void }[] = []

  constructor(
    private readonly place: RecoveryPlace,
    private readonly source: Source,
    private readonly manifest: Manifest,
    private readonly thorough: boolean,
  ) {
    for (const table of allTables(manifest.schema).filter(({ view }) => !view)) {
      this.addTable(table, { severity: 'lost', owner: `table ${nameOf(table)}`, remedy: SALVAGE_OR_RESTORE })
      for (const index of attachedIndexes(table.indexes)) this.addIndex(table, index)
      for (const derived of derivedFrom(manifest.schema, table)) this.addDerived(table, derived)
    }
  }

  run(): void {
    const total = this.steps.reduce((sum, { bytes }) => sum + bytes, 1)
    let done = 0
    for (const step of this.steps) {
      const activity = `Checking ${step.subject.owner}`
      this.perform(step, (share) => this.place.tick({ activity, fraction: (done + share * step.bytes) / total }))
      done += step.bytes
    }
  }

  private perform({ subject, path, run }: Step, tick: Tick): void {
    const report = (file: string | undefined, problem: string): void => {
      if (file) this.damaged.add(file)
      this.findings.push({ ...subject, ...(file && { file: this.source.nameOf(file) }), problem })
    }
    try {
      tick(0)
      const difference = run(tick)
      if (difference) report(path, `The ${subject.owner} ${difference}.`)
    } catch (error) {
      const damage = damageOf(error)
      if (!damage && !isMalformed(error) && toErrorData(error).code !== 'invalid') throw error
      // A comparison stops at another file's damage, which has its own finding.
      if (damage && this.damaged.has(damage.file)) return
      if (damage) report(damage.file, `It is damaged: ${damage.cause}.`)
      else report(path, 'What is stored passes its checksums, but is not as Sibyl writes it.')
    } finally {
      for (const file of this.open.splice(0)) file.close()
    }
  }

  private addFile(subject: Subject, kind: FileKind, number: number, inspect: Step['run']): void {
    const { frozen, tableFiles } = this.source
    const path = pathOf(frozen.directory, { kind, number })
    const bytes = frozen.sizeOf(path)
    const run = (tick: Tick): string | undefined => {
      this.kept(tableFiles.open(kind, number)).verify((share) => tick(this.thorough ? share / 8 : share))
      return this.thorough ? inspect((share) => tick((1 + share * 7) / 8)) : undefined
    }
    this.totals.files++
    this.totals.bytes += bytes
    this.steps.push({ subject, path, bytes, run })
  }

  private addTable(table: TableDefinition, subject: Subject, isHidden: boolean = false): void {
    const entries = this.manifest.tables[table.id].sstables
    for (const { data } of entries) {
      this.addFile(subject, 'data', data, (tick) => {
        const sstable = this.sstable(data)
        if (subject.severity === 'lost') this.totals.rows += sstable.rowCount
        return void walkSSTable(sstable, table, isHidden, tick)
      })
    }
    const remedy = `Run COMPACT ${printQualifiedName(table)}, which writes the table's files anew.`
    const ofOverlap: Subject = subject.severity === 'lost' ? { ...subject, severity: 'rebuildable', remedy } : subject
    entries.forEach(({ data, overlap }, place) => {
      if (overlap === undefined) return
      this.addFile(ofOverlap, 'overlap', overlap, (tick) =>
        this.compareOverlap(table, data, overlap, entries.slice(0, place), tick),
      )
    })
  }

  private compareOverlap(
    table: TableDefinition,
    owner: number,
    number: number,
    earlier: readonly SSTableEntry[],
    tick: Tick,
  ): string | undefined {
    const file = this.kept(openOverlap(this.source.tableFiles, number))
    const sstable = this.sstable(owner)
    const agrees = earlier.every(({ data }, place) => {
      if (file.properties.unread.includes(data)) return true
      const blobs = overlapBlobs(new KeyLayout(table), sstable, this.sstable(data), () => tick(place / earlier.length))
      return file.properties.partners.includes(data) && blobs.every(([name, blob]) => file.blob(name).equals(blob))
    })
    return agrees ? undefined : 'has a wrong record of the rows that its SSTables share'
  }

  private addIndex(table: TableDefinition, definition: IndexDefinition): void {
    const subject = ofIndex(table, definition)
    const [column] = table.columns.filter(({ id }) => id === definition.columnId)
    const entries = this.manifest.tables[table.id].sstables
    for (const entry of entries) {
      this.addFile(subject, 'index', entry.indexes[definition.id], (tick) => {
        const index = new TableIndex(definition, column, this.source.tableFiles, 0)
        index.adopt([entry])
        this.kept({ close: () => index.adopt([]) })
        const sstable = this.sstable(entry.data)
        if (index.isOutdatedFor(sstable)) return this.noteOutdated(subject)
        const opened = index.anyFileOf(sstable)
        return opened instanceof VectorIndexFile
          ? compareVectorIndex(opened.file, sstable, column.id, tick)
          : compareTermIndex(opened.file, sstable, column, index.rule, tick)
      })
    }
  }

  private noteOutdated({ owner }: Subject): undefined {
    if (this.findings.some((finding) => finding.severity === 'note' && finding.owner === owner)) return
    const problem = 'Another version of Sibyl or of its analyzer built it, so it was not compared with its table.'
    this.findings.push({ severity: 'note', owner, problem, remedy: 'It is rebuilt when the directory is next opened.' })
  }

  private addDerived(base: TableDefinition, derived: Derived): void {
    const { table, index } = derived
    const { source, manifest, place } = this
    const remedy = 'Drop the view and create it again, or run "sibyl salvage", which rebuilds it in a new directory.'
    const subject = index
      ? ofIndex(base, index)
      : { severity: 'rebuildable' as const, owner: `view ${nameOf(table)}`, remedy }
    this.addTable(table, subject, index !== undefined)
    // Where writes are lost, the two cannot be expected to agree.
    if (!this.thorough || source.logDamage.some(({ lost }) => lost)) return
    const run = (tick: Tick): string | undefined => {
      const now = Math.floor(Math.max(place.clock.now() / 1000, source.lastWriteTime / 1e6))
      const derivation = derivationOf(derived, base, place.viewFilter)
      return compareDerived(this.contentOf(base), { ...this.contentOf(table), index }, derivation, now, tick)
    }
    const paths = [base, table].flatMap(({ id }) => manifest.tables[id].sstables).map(({ data }) => this.pathOf(data))
    this.steps.push({ subject, bytes: paths.reduce((sum, path) => sum + source.frozen.sizeOf(path), 0), run })
  }

  private contentOf(definition: TableDefinition): Content {
    const sstables = this.manifest.tables[definition.id].sstables.map(({ data }) => this.sstable(data))
    return { definition, sstables, memtable: this.source.memtables.get(definition.id) }
  }

  private sstable(number: number): SSTable {
    if (this.damaged.has(this.pathOf(number))) throw damaged(this.pathOf(number), 'it has a finding')
    return this.kept(this.source.tableFiles.sstable(number))
  }

  private pathOf(sstable: number): string {
    return pathOf(this.source.frozen.directory, { kind: 'data', number: sstable })
  }

  /** Until the step ends. */
  private kept<File extends { close(): void }>(file: File): File {
    this.open.push(file)
    return file
  }
}

function ofIndex({ keyspace }: TableDefinition, { name }: IndexDefinition): Subject {
  const remedy = `Run REBUILD INDEX ${printQualifiedName({ keyspace, name })}.`
  return { severity: 'rebuildable', owner: `index ${nameOf({ keyspace, name })}`, remedy }
}
