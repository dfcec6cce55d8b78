import { requireTable } from '../schema'
import type { IndexDefinition, Schema } from '../schema'
import type { SSTableEntry, TableEntry } from '../storage'
import { Pacer, throwIfCancelled } from './control'
import type { Control } from './control'
import type { Derived } from './derived/derivation'
import { Operation } from './operation'
import type { Workplace } from './operation'
import { crowdedError, SparseGuard } from './sparse-guard'
import { whileNotFlushing } from './table-store'
import type { TableStore } from './table-store'
import type { Upkeep } from './upkeep'

/** A schema that is to be committed, with what it does away with. */
export interface NewSchema {
  readonly schema: Schema
  /** The tables that it lacks, hidden ones included. */
  readonly dropped: readonly TableStore[]
  /** The entries of the tables that lose an index, as they are at the time of the call. */
  readonly entries: () => Record<number, TableEntry> | undefined
}

/**
 * Builds an index or a view over a table's rows, while reads and writes go on. Each method takes the schema to commit
 * with it if it is new, and otherwise replaces its files.
 */
export class IndexBuilds {
  constructor(
    private readonly place: Workplace,
    private readonly upkeep: Upkeep,
  ) {}

  attached(table: TableStore, index: IndexDefinition, next: NewSchema | undefined, control: Control): Promise<void> {
    const { schema, dropped = [] } = next ?? {}
    const { indexes } = schema ? requireTable(schema, table.definition, undefined) : table.definition
    const steps = async (operation: Operation): Promise<void> => {
      await operation.buildIndexes(table.sstableNumbers, [index])
      await operation.commit(async () => {
        // For the SSTables that were flushed or loaded meanwhile.
        await operation.buildIndexes(table.sstableNumbers, [index])
        const sstables = table.entry.sstables.map((entry) => operation.withIndexes(entry, indexes))
        if (schema) await this.refuseCrowding(table, index, sstables, control)
        return { schema, tables: { [table.definition.id]: { ...table.entry, sstables } } }
      })
    }
    return this.upkeep.maintain([table, ...dropped], control.signal, () =>
      Operation.perform(this.place, table, control, steps),
    )
  }

  /** Writes to `base` wait only for the second of its two passes, which is over what was written during the first. */
  derived(base: TableStore, derived: Derived, next: NewSchema | undefined, control: Control): Promise<void> {
    const { place, upkeep } = this
    const { signal } = control
    const { schema, dropped = [] } = next ?? {}
    const replaced = schema ? [] : [place.catalog.table(derived.table)]
    const steps = async (operation: Operation): Promise<void> => {
      await upkeep.flush(base, control)
      const early = base.sstableNumbers
      const first = await operation.derive(derived, [], early)
      const commit = (): Promise<void> =>
        operation.commit(async () => {
          const late = base.sstableNumbers.filter((number) => !early.includes(number))
          const added = [...first, ...(await operation.derive(derived, early, late))]
          for (const table of replaced) table.freeze()
          const empty = { sstables: [], flushedThrough: place.log.nextSequence - 1 }
          const entry = await operation.entryAfter(derived.table, empty, { added })
          return { schema, tables: { ...next?.entries(), [derived.table.id]: entry } }
        })
      await place.gate.keep(
        base,
        async (shut) => {
          await shut()
          await upkeep.flush(base, control)
          await whileNotFlushing(replaced, signal, commit)
        },
        signal,
      )
    }
    return upkeep.maintain([base, ...replaced, ...dropped], signal, () =>
      Operation.perform(place, base, control, steps),
    )
  }

  private async refuseCrowding(
    table: TableStore,
    definition: IndexDefinition,
    entries: readonly SSTableEntry[],
    { signal }: Control,
  ): Promise<void> {
    const index = table.newIndex(definition)
    if (!index.isSparse) return
    index.adopt(entries)
    try {
      const pacer = new Pacer(() => throwIfCancelled(signal))
      const value = await new SparseGuard(table, index).findCrowded(() => true, this.place.clock.seconds(), pacer)
      if (value) throw crowdedError(index, value)
    } finally {
      index.adopt([])
    }
  }
}
