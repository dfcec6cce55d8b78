import { basename } from 'node:path'
import { isCounterTable } from '../schema'
import type { Schema } from '../schema'
import { Memtable } from '../storage'
import type { TableEntry } from '../storage'
import type { Change } from './catalog'
import { throwIfCancelled } from './control'
import type { Control } from './control'
import type { Derived } from './derived/derivation'
import { derivedFrom } from './derived/derived-tables'
import type { JobResult, LoadJob, SSTablesJob } from './jobs/job'
import { Operation } from './operation'
import type { Workplace } from './operation'
import type { TableStore } from './table-store'
import { flushJob } from './upkeep'
import type { Upkeep } from './upkeep'
import { decodeWrites } from './write-record'

/**
 * Adds the rows of a file to a table, and what they imply to its derived tables, in one commit.
 * `amend` has the last word on the table's new entry, and may throw.
 */
export function loadTable(
  place: Workplace,
  upkeep: Upkeep,
  table: TableStore,
  job: LoadJob | SSTablesJob,
  control: Control,
  amend: (entry: TableEntry) => TableEntry = (entry): TableEntry => entry,
): Promise<JobResult> {
  const { catalog, gate } = place
  const { signal } = control
  const followers = (): Derived[] => derivedFrom(catalog.manifest.schema, table.definition)

  return Operation.perform(place, table, control, async (operation) => {
    const loaded = await operation.run(`Reading ${job.kind === 'load' ? basename(job.path) : job.title}`, job)
    if (loaded.report?.failed) return loaded
    const added = loaded.sstables
    await operation.buildIndexes(added, table.definition.indexes)

    /** The new SSTables of each derived table, by its id. */
    const implied = new Map<number, readonly number[]>()
    const prepare = async (): Promise<Change> => {
      const tables = {
        [table.definition.id]: amend(await operation.entryAfter(table.definition, table.entry, { added })),
      }
      for (const { table: derived } of followers()) {
        const installation = { added: implied.get(derived.id) ?? [] }
        tables[derived.id] = await operation.entryAfter(derived, catalog.table(derived).entry, installation)
      }
      return { tables, onAdopt: () => table.forgetGuards() }
    }
    const commitAlone = async (): Promise<boolean> => {
      // No counter may change between the look that `amend` takes and the commit.
      if (followers().length > 0 || (job.kind === 'sstables' && isCounterTable(table.definition))) return false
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
  return Operation.perform(place, table, control, async (operation) => {
    const loaded = await operation.run(`Reading ${basename(job.path)}`, job)
    if (!loaded.report?.failed) await commitNewTable(place, operation, schema, table, loaded.sstables, control)
    return loaded
  })
}

/** Calls `add` with some rows at a time, and awaits each call. */
export type Filler = (table: TableStore, add: (record: Buffer) => Promise<void>) => Promise<void>

/** As `loadNewTable`, with the encoded writes that `fill` gives. They skip the commit log. */
export function fillNewTable(
  place: Workplace,
  schema: Schema,
  table: TableStore,
  fill: Filler,
  control: Control,
): Promise<void> {
  return Operation.perform(place, table, { signal: control.signal }, async (operation) => {
    const added: number[] = []
    let memtable = new Memtable()
    const flush = async (): Promise<void> => {
      added.push(...(await operation.run('Flushing', await flushJob(memtable))).sstables)
      memtable = new Memtable()
    }
    await fill(table, async (record) => {
      decodeWrites(record, (_, row, recordBytes) => memtable.apply(row, recordBytes, 0))
      if (memtable.memory > place.settings.memtableBytes) await flush()
    })
    if (memtable.rowCount > 0) await flush()
    await commitNewTable(place, operation, schema, table, added, control)
  })
}

async function commitNewTable(
  { catalog, log }: Workplace,
  operation: Operation,
  schema: Schema,
  { definition, entry }: TableStore,
  added: readonly number[],
  { signal }: Control,
): Promise<void> {
  const tables = { [definition.id]: await operation.entryAfter(definition, entry, { added }) }
  await catalog.committing.run(() => {
    throwIfCancelled(signal)
    return catalog.commit({ schema, tables }, log)
  }, signal)
}
