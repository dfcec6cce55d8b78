import { allTables } from '../schema'
import type { IndexDefinition, Schema, TableDefinition } from '../schema'
import type { SSTableEntry, TableEntry, WriteClock } from '../storage'
import { Pacer, throwIfCancelled } from './control'
import type { Control } from './control'
import { Semaphore } from './semaphore'
import { Operation } from './operation'
import type { Workplace } from './operation'
import { crowdedError, SparseGuard } from './sparse-guard'
import type { TableStore } from './table-store'
import type { Upkeep } from './upkeep'

/** Changes the schema and the files that go with it, one statement at a time. Reads and writes go on meanwhile. */
export class SchemaChanges {
  private readonly changing: Semaphore = new Semaphore()

  constructor(
    private readonly place: Workplace,
    private readonly upkeep: Upkeep,
    private readonly writeClock: WriteClock,
  ) {}

  /** `change` may add one index, or else change anything. If this fails, nothing has changed. */
  apply<T extends { readonly schema: Schema }>(change: (schema: Schema) => T, control: Control): Promise<T> {
    const { catalog } = this.place
    return this.changing.run(async () => {
      const result = change(catalog.manifest.schema)
      const { schema } = result
      if (schema === catalog.manifest.schema) return result
      const added = this.addedIndex(schema)
      if (added) await this.build(added.table, added.index, schema, control)
      else await this.commitWithout(this.droppedTables(schema), schema, control)
      for (const table of catalog.tables.values()) this.upkeep.compactIfDue(table)
      return result
    }, control.signal)
  }

  /** Writes an index's files anew. Queries use the old ones until it is done. */
  rebuild(
    find: (schema: Schema) => { table: TableDefinition; index: IndexDefinition },
    control: Control,
  ): Promise<void> {
    const { catalog } = this.place
    return this.changing.run(() => {
      const { table, index } = find(catalog.manifest.schema)
      return this.build(catalog.table(table), index, undefined, control)
    }, control.signal)
  }

  private addedIndex(schema: Schema): { table: TableStore; index: IndexDefinition } | undefined {
    for (const { id, indexes } of allTables(schema)) {
      const table = this.place.catalog.tables.get(id)
      const index = indexes.find((candidate) => !table?.definition.indexes.some(({ id }) => id === candidate.id))
      if (table && index) return { table, index }
    }
    return undefined
  }

  private droppedTables(schema: Schema): TableStore[] {
    const kept = new Set(allTables(schema).map(({ id }) => id))
    return [...this.place.catalog.tables.values()].filter(({ definition }) => !kept.has(definition.id))
  }

  /** Commits once no background work reads the SSTables of the dropped tables. */
  private commitWithout(dropped: readonly TableStore[], schema: Schema, control: Control): Promise<void> {
    const { signal } = control
    if (dropped.length > 0) {
      return this.upkeep.maintain(dropped[0], signal, () => this.commitWithout(dropped.slice(1), schema, control))
    }
    const { catalog, log } = this.place
    return catalog.committing.run(
      () => catalog.commit({ schema, tables: this.withoutDroppedIndexes(schema) }, log),
      signal,
    )
  }

  private withoutDroppedIndexes(schema: Schema): Record<number, TableEntry> | undefined {
    for (const { id, indexes } of allTables(schema)) {
      const table = this.place.catalog.tables.get(id)
      if (!table || indexes.length === table.indexes.length) continue
      const sstables = table.entry.sstables.map((entry) => ({
        ...entry,
        indexes: Object.fromEntries(indexes.map((index) => [index.id, entry.indexes[index.id]])),
      }))
      return { [id]: { ...table.entry, sstables } }
    }
    return undefined
  }

  /** With a `schema`, the index is new in it. */
  private build(
    table: TableStore,
    index: IndexDefinition,
    schema: Schema | undefined,
    control: Control,
  ): Promise<void> {
    const indexes = schema ? [...table.definition.indexes, index] : table.definition.indexes
    const steps = async (operation: Operation): Promise<void> => {
      const buildAll = (): Promise<void> =>
        operation.buildIndexes(
          table.sstables.map(({ number }) => number),
          [index],
        )
      await buildAll()
      await operation.commit(async () => {
        // For the SSTables that were flushed or loaded meanwhile.
        await buildAll()
        const sstables = table.entry.sstables.map((entry) => operation.withIndexes(entry, indexes))
        if (schema) await this.refuseCrowding(table, index, sstables, control)
        return { schema, tables: { [table.definition.id]: { ...table.entry, sstables } } }
      })
    }
    return this.upkeep.maintain(table, control.signal, () => Operation.perform(this.place, table, control, steps))
  }

  private async refuseCrowding(
    table: TableStore,
    definition: IndexDefinition,
    entries: readonly SSTableEntry[],
    { signal }: Control,
  ): Promise<void> {
    const index = table.newIndex(definition)
    if (index.settings.mode !== 'SPARSE') return
    index.adopt(entries)
    try {
      const pacer = new Pacer(() => throwIfCancelled(signal))
      const value = await new SparseGuard(table, index).findCrowded(() => true, this.writeClock.seconds(), pacer)
      if (value) throw crowdedError(index, value)
    } finally {
      index.adopt([])
    }
  }
}
