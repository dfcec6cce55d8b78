import { basename } from 'node:path'
import type { Schema } from '../schema'
import type { Change } from './catalog'
import { throwIfCancelled } from './control'
import type { Control } from './control'
import type { Derived } from './derived/derivation'
import { derivedFrom } from './derived/derived-tables'
import type { JobResult, LoadJob } from './jobs/job'
import { Operation } from './operation'
import type { Workplace } from './operation'
import type { TableStore } from './table-store'
import type { Upkeep } from './upkeep'

/** Adds the rows of a file to a table, and what they imply to its derived tables, in one commit. */
export function loadTable(
  place: Workplace,
  upkeep: Upkeep,
  table: TableStore,
  job: LoadJob,
  control: Control,
): Promise<JobResult> {
  const { catalog, gate } = place
  const { signal } = control
  const followers = (): Derived[] => derivedFrom(catalog.manifest.schema, table.definition)

  return Operation.perform(place, table, control, async (operation) => {
    const loaded = await operation.run(`Reading ${basename(job.path)}`, job)
    if (loaded.report?.failed) return loaded
    const added = loaded.sstables
    await operation.buildIndexes(added, table.definition.indexes)

    /** The new SSTables of each derived table, by its id. */
    const implied = new Map<number, readonly number[]>()
    const prepare = async (): Promise<Change> => {
      const tables = { [table.definition.id]: await operation.entryAfter(table.definition, table.entry, { added }) }
      for (const { table: derived } of followers()) {
        const installation = { added: implied.get(derived.id) ?? [] }
        tables[derived.id] = await operation.entryAfter(derived, catalog.table(derived).entry, installation)
      }
      return { tables, onAdopt: () => table.forgetGuards() }
    }
    const commitAlone = async (): Promise<boolean> => {
      if (followers().length > 0) return false
      await operation.commit(prepare)
      return true
    }
    const commitWithFollowers = async (shut: () => Promise<void>): Promise<void> => {
      await shut()
      // What the rows imply is worked out from SSTables alone.
      await upkeep.flush(table, control)
      const next = (): Derived | undefined => followers().find((one) => !implied.has(one.table.id))
      for (let derived = next(); derived; derived = next()) {
        implied.set(derived.table.id, await operation.derive(derived, table.sstableNumbers, added))
      }
      await operation.commit(prepare)
    }

    if (await gate.keep(table, commitAlone, signal)) return loaded
    // A compaction that had begun could drop a tombstone over a loaded row, and bring it to life underived.
    await upkeep.maintain([table], signal, () => gate.keep(table, commitWithFollowers, signal))
    return loaded
  })
}

/** Commits `schema`, which adds `table`, together with the rows of a file. No other change of schema may run meanwhile. */
export function loadNewTable(
  place: Workplace,
  schema: Schema,
  table: TableStore,
  job: LoadJob,
  control: Control,
): Promise<JobResult> {
  const { catalog, log } = place
  const { definition } = table
  return Operation.perform(place, table, control, async (operation) => {
    const loaded = await operation.run(`Reading ${basename(job.path)}`, job)
    if (loaded.report?.failed) return loaded
    const entry = await operation.entryAfter(definition, table.entry, { added: loaded.sstables })
    await catalog.committing.run(() => {
      throwIfCancelled(control.signal)
      return catalog.commit({ schema, tables: { [definition.id]: entry } }, log)
    }, control.signal)
    return loaded
  })
}
