import { basename, dirname, join } from 'node:path'
import { damageOf, SibylError, toErrorData } from '../errors'
import { allTables } from '../schema'
import { pathOf, TABLE_FOLDER } from '../storage'
import type { Control } from './control'
import { derivedFrom } from './derived/derived-tables'
import { IndexBuilds } from './index-builds'
import { Operation } from './operation'
import type { Workplace } from './operation'
import type { SchemaChanges } from './schema-changes'
import { filesOf } from './table-files'
import type { TableStore } from './table-store'
import type { Upkeep } from './upkeep'

interface Repair {
  /** "the index shop.by_name" */
  readonly subject: string
  readonly run: (control: Control) => Promise<void>
}

/** Rebuilds what is damaged and follows from a table: an index, an overlap file, a hidden table or a view. */
export class Repairs {
  private readonly builds: IndexBuilds

  constructor(
    private readonly place: Workplace,
    upkeep: Upkeep,
    private readonly schemaChanges: SchemaChanges,
    private readonly warn: (warning: string) => void,
  ) {
    this.builds = new IndexBuilds(place, upkeep)
  }

  /**
   * Whether the file that the error names has been replaced, so that the work which met it can be tried again. That work
   * must hold no lock. `done` is its own record of repairs, by which a disk that damages each new file is not tried forever.
   */
  async mend(error: unknown, done: Set<string>, control: Control): Promise<boolean> {
    const damage = damageOf(error)
    if (!damage || this.repairFor(damage.file) === 'none') return false
    return this.schemaChanges.exclusively(async () => {
      const repair = this.repairFor(damage.file)
      if (repair === 'none') return false
      const subject = repair === 'replaced' ? `${repair} ${Math.min(done.size, 16)}` : repair.subject
      if (done.has(subject)) return false
      done.add(subject)
      if (repair === 'replaced') return true
      await repair.run(control).catch((failure: unknown) => {
        const { code, message } = toErrorData(failure)
        if (code === 'cancelled') throw failure
        const fault = `${damage.file} is damaged: ${damage.cause}`
        throw new SibylError('corrupt', `${fault}. Rebuilding ${subject} failed too. ${message}`)
      })
      this.warn(`Rebuilt ${subject}, as ${basename(damage.file)} was damaged: ${damage.cause}. No data is lost.`)
      return true
    }, control)
  }

  /** For opening. What cannot be rebuilt, because its table is damaged or the disk is full, fails the queries that need it. */
  async mendUnusable(): Promise<void> {
    const done = new Set<string>()
    const attempt = async (read: () => unknown): Promise<void> => {
      try {
        await read()
      } catch (error) {
        if (!damageOf(error)) throw error
        await this.mend(error, done, {}).then(
          (mended) => mended || this.warn(toErrorData(error).message),
          (failure: unknown) => this.warn(toErrorData(failure).message),
        )
      }
    }
    for (const table of [...this.place.catalog.tables.values()]) {
      await attempt(() => table.sstables)
      for (const { definition } of table.isReadable ? table.indexes : []) {
        if (definition.kind !== 'legacy') await attempt(() => this.renew(table, definition.id))
      }
    }
  }

  /** Opens each of an index's files, and rebuilds it if today's analyzer could give other terms. */
  private async renew(table: TableStore, indexId: number): Promise<void> {
    const [index] = table.indexes.filter(({ definition }) => definition.id === indexId)
    if (!table.sstables.some((sstable) => index.isOutdatedFor(sstable))) return
    const rebuilding = this.schemaChanges.rebuild(() => ({ table: table.definition, index: index.definition }), {})
    await rebuilding.catch((error: unknown) => this.warn(toErrorData(error).message))
  }

  private repairFor(path: string): Repair | 'replaced' | 'none' {
    const { place, builds } = this
    const { catalog, directory } = place
    for (const table of catalog.tables.values()) {
      const file = filesOf(table.entry).find((one) => pathOf(directory, one) === path)
      if (!file) continue
      const { keyspace, name, id, indexes } = table.definition
      const { sstables } = table.entry
      if (file.kind === 'overlap') {
        const [{ data }] = sstables.filter(({ overlap }) => overlap === file.number)
        const run: Repair['run'] = (control) =>
          Operation.perform(place, table, control, (one) => one.renewOverlap(data))
        return { subject: `the overlap file of SSTable ${data} in ${keyspace}.${name}`, run }
      }
      const index = indexes.find((one) => sstables.some((entry) => entry.indexes[one.id] === file.number))
      if (index) {
        const run: Repair['run'] = (control) => builds.attached(table, index, undefined, control)
        return { subject: `the index ${keyspace}.${index.name}`, run }
      }
      const { schema } = catalog.manifest
      for (const base of allTables(schema)) {
        const derived = derivedFrom(schema, base).find((one) => one.table.id === id)
        if (!derived) continue
        const run: Repair['run'] = (control) => builds.derived(catalog.table(base), derived, undefined, control)
        return {
          subject: derived.index ? `the index ${keyspace}.${derived.index.name}` : `the view ${keyspace}.${name}`,
          run,
        }
      }
      return 'none'
    }
    // Another statement has met the same damage, or a compaction has done away with the file.
    return dirname(path) === join(directory, TABLE_FOLDER) ? 'replaced' : 'none'
  }
}
