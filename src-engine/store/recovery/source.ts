import { join, relative, sep } from 'node:path'
import { damaged, damageOf, malformed, SibylError } from '../../errors'
import type { Damage } from '../../errors'
import { allTables } from '../../schema'
import type { TableDefinition } from '../../schema'
import { KeyLayout, MANIFEST, MANIFESTS, Memtable, readManifestFile, readWholeFile, recoverLog } from '../../storage'
import type { Clock, FileSystem, FrozenDirectory, LogDamage, LogMend, Manifest, Row } from '../../storage'
import type { ViewFilter } from '../derived/derivation'
import type { Progress } from '../progress'
import { filesOf, TableFiles } from '../table-files'
import { decodeWrites } from '../write-record'

const CACHE_BYTES = 32 * 2 ** 20

/** What a check, a salvage, a snapshot or a restore works with. */
export interface RecoveryPlace {
  readonly files: FileSystem
  readonly clock: Clock
  readonly viewFilter: ViewFilter
  /** Called often. It throws if the work must stop. */
  readonly tick: (progress: Progress) => void
}

/** A directory that may be damaged, as far as its manifests and its commit log can be read. */
export class Source {
  /** Undefined if both manifests are damaged. */
  readonly manifest: Manifest | undefined
  readonly manifestDamage: Damage[] = []
  readonly logDamage: LogDamage[] = []
  readonly logMends: readonly LogMend[] = []
  readonly tableFiles: TableFiles
  /** By table id, the writes that are only in the log. */
  readonly memtables: Map<number, Memtable> = new Map()
  readonly nextSequence: number = 1
  lastWriteTime: number = 0
  /** By table id. The hidden tables of legacy indexes have keys of another kind. */
  private readonly layouts: Map<number, KeyLayout> = new Map()

  constructor(readonly frozen: FrozenDirectory) {
    const manifest = (this.manifest = this.chooseManifest())
    this.tableFiles = new TableFiles(frozen, frozen.directory, CACHE_BYTES, manifest?.seals)
    if (!manifest) return
    this.lastWriteTime = manifest.lastWriteTime
    for (const table of allTables(manifest.schema)) this.layouts.set(table.id, new KeyLayout(table, 'empty keys'))
    const { segments, mends } = recoverLog(
      frozen,
      frozen.directory,
      manifest,
      ({ payload, sequence }) => this.replay(manifest, payload, sequence),
      (damage) => this.logDamage.push(damage),
    )
    this.logMends = mends
    this.nextSequence = Math.max(manifest.logStart, segments.at(-1)?.limit ?? 0)
  }

  /** A path as reports have it. */
  nameOf(path: string): string {
    return relative(this.frozen.directory, path).replaceAll(sep, '/')
  }

  /** Throws unless one of the manifests is sound. */
  requireManifest(): Manifest {
    if (this.manifest) return this.manifest
    const causes = this.manifestDamage.map(({ file, cause }) => `${file} is damaged: ${cause}.`)
    throw new SibylError('corrupt', `${causes.join(' ')} No other file has the schema, so only a snapshot can help.`)
  }

  /** A malformed frame adds none of its rows. */
  private replay({ tables, schema }: Manifest, payload: Buffer, sequence: number): void {
    const written: [tableId: number, row: Row, recordBytes: number][] = []
    const lastWriteTime = decodeWrites(payload, (tableId, row, recordBytes) => {
      if (sequence <= (tables[tableId]?.flushedThrough ?? Infinity)) return
      if (this.layouts.get(tableId)?.agrees(row) === false) throw malformed()
      written.push([tableId, row, recordBytes])
    })
    for (const [tableId, row, recordBytes] of written) {
      const memtable = this.memtables.get(tableId) ?? new Memtable()
      this.memtables.set(tableId, memtable)
      memtable.apply(row, recordBytes, sequence, () => allTables(schema).some(({ view }) => view?.baseId === tableId))
    }
    this.lastWriteTime = Math.max(this.lastWriteTime, lastWriteTime)
  }

  private chooseManifest(): Manifest | undefined {
    const { frozen, manifestDamage } = this
    const sound = MANIFESTS.flatMap((name) => {
      const path = join(frozen.directory, name)
      try {
        return [{ path, manifest: readManifestFile(frozen, path) }]
      } catch (error) {
        const damage = damageOf(error) ?? (this.differsInVersionAlone() && damaged(path, 'its version is wrong').damage)
        if (!damage && name === MANIFEST) throw error
        manifestDamage.push(damage || { file: path, cause: (error as Error).message })
        return []
      }
    })
    const isSplit = sound.length === 2 && sound[0].manifest.id !== sound[1].manifest.id
    const merit = ({ manifest }: (typeof sound)[number]): number => (isSplit ? this.filesThatFit(manifest) : 0)
    const [best, other] = sound.sort((a, b) => merit(b) - merit(a) || b.manifest.generation - a.manifest.generation)
    if (isSplit) manifestDamage.push({ file: other.path, cause: "it is another directory's" })
    // A crash can leave either of them one commit behind.
    else if (other && best.manifest.generation > other.manifest.generation + 1)
      manifestDamage.push({ file: other.path, cause: 'it is out of date' })
    return best?.manifest
  }

  private differsInVersionAlone(): boolean {
    const paths = MANIFESTS.map((name) => join(this.frozen.directory, name))
    if (paths.some((path) => this.frozen.kindOf(path) !== 'file')) return false
    const [first, second] = paths.map((path) => readWholeFile(this.frozen, path).toString('latin1'))
    return first !== second && first.replace(/\d+/, '') === second.replace(/\d+/, '')
  }

  private filesThatFit({ tables, seals }: Manifest): number {
    const tableFiles = new TableFiles(this.frozen, this.frozen.directory, 0, seals)
    const listed = Object.values(tables).flatMap(filesOf)
    return listed.filter(({ kind, number }) => !damageIn(() => tableFiles.open(kind, number).close())).length
  }
}

/** Any error but damage is thrown. */
export function damageIn(read: () => void): Damage | undefined {
  try {
    return void read()
  } catch (error) {
    const damage = damageOf(error)
    if (!damage) throw error
    return damage
  }
}

export function nameOf({ keyspace, name }: Pick<TableDefinition, 'keyspace' | 'name'>): string {
  return `${keyspace}.${name}`
}
