import { allTables } from '../schema'
import type { IndexDefinition, Schema, TableDefinition } from '../schema'
import type { TableEntry } from '../storage'
import type { Control } from './control'
import { attachedIndexes, derivedFrom, storedTables } from './derived/derived-tables'
import { hiddenTable } from './derived/hidden-table'
import { IndexBuilds } from './index-builds'
import type { NewSchema } from './index-builds'
import { fillNewTable } from './load-table'
import type { Filler } from './load-table'
import type { Workplace } from './operation'
import { Semaphore } from './semaphore'
import { whileNotFlushing } from './table-store'
import type { TableStore } from './table-store'
import type { Upkeep } from './upkeep'

/** Changes the schema and the files that go with it, one statement at a time. If one fails, nothing has changed. */
export class SchemaChanges {
  private readonly changing: Semaphore = new Semaphore()
  private readonly builds: IndexBuilds

  constructor(
    private readonly place: Workplace,
    private readonly upkeep: Upkeep,
  ) {
    this.builds = new IndexBuilds(place, upkeep)
  }

  /** `change` may add one index or view, also in place of an index of the same table, or else change anything. */
  apply<T extends { readonly schema: Schema }>(change: (schema: Schema) => T, control: Control): Promise<T> {
    const { catalog } = this.place
    return this.changing.run(async () => {
      const result = change(catalog.manifest.schema)
      const { schema } = result
      if (schema === catalog.manifest.schema) return result
      await (this.buildAdded(schema, control) ?? this.commit(schema, control))
      for (const table of catalog.tables.values()) this.upkeep.compactIfDue(table)
      return result
    }, control.signal)
  }

  /** Runs a task that commits a schema of its own, made from the one that it is given. */
  exclusively<T>(task: (schema: Schema) => Promise<T>, { signal }: Control): Promise<T> {
    return this.changing.run(() => task(this.place.catalog.manifest.schema), signal)
  }

  /** Makes a table with the rows that `fill` gives, in one commit. `create` gives it, unopened, and the schema that has it. */
  addFilled(
    create: (schema: Schema) => { schema: Schema; table: TableStore },
    fill: Filler,
    control: Control,
  ): Promise<void> {
    return this.exclusively(async (before) => {
      const { schema, table } = create(before)
      await fillNewTable(this.place, schema, table, fill, control)
      this.upkeep.compactIfDue(this.place.catalog.table(table.definition))
    }, control)
  }

  /** Writes an index's files anew. Queries use the old ones until it is done. */
  rebuild(
    find: (schema: Schema) => { table: TableDefinition; index: IndexDefinition },
    control: Control,
  ): Promise<void> {
    const { catalog } = this.place
    return this.changing.run(() => {
      const { table, index } = find(catalog.manifest.schema)
      return index.kind === 'legacy'
        ? this.builds.derived(catalog.table(table), { table: hiddenTable(index, table), index }, undefined, control)
        : this.builds.attached(catalog.table(table), index, undefined, control)
    }, control.signal)
  }

  /** Empties a table and those derived from it. */
  truncate(find: (schema: Schema) => TableDefinition, { signal }: Control): Promise<void> {
    const { catalog, gate, log } = this.place
    return this.changing.run(() => {
      const { schema } = catalog.manifest
      const base = find(schema)
      const tables = [base, ...derivedFrom(schema, base).map(({ table }) => table)].map((one) => catalog.table(one))
      const commit = (): Promise<void> => {
        for (const table of tables) table.freeze()
        const empty: TableEntry = { sstables: [], flushedThrough: log.nextSequence - 1 }
        return catalog.commit(
          { tables: Object.fromEntries(tables.map(({ definition }) => [definition.id, empty])) },
          log,
        )
      }
      const withoutWrites = async (shut: () => Promise<void>): Promise<void> => {
        await shut()
        await whileNotFlushing(tables, signal, () => catalog.committing.run(commit, signal))
      }
      return this.upkeep.maintain(tables, signal, () => gate.keep(tables[0], withoutWrites, signal))
    }, signal)
  }

  /** Undefined where the schema has no new index or view. */
  private buildAdded(schema: Schema, control: Control): Promise<void> | undefined {
    const { tables } = this.place.catalog
    for (const definition of allTables(schema)) {
      const table = tables.get(definition.id)
      if (!table) continue
      const derived = derivedFrom(schema, definition).find((one) => !tables.has(one.table.id))
      if (derived) return this.builds.derived(table, derived, this.changeTo(schema), control)
      const index = definition.indexes.find(({ id }) => !table.definition.indexes.some((known) => known.id === id))
      if (index) return this.builds.attached(table, index, this.changeTo(schema), control)
    }
    return undefined
  }

  /** Commits once no background work reads the SSTables of the dropped tables. */
  private commit(schema: Schema, { signal }: Control): Promise<void> {
    const { catalog, log } = this.place
    const { dropped, entries } = this.changeTo(schema)
    const commit = (): Promise<void> => catalog.commit({ schema, tables: entries() }, log)
    return this.upkeep.maintain(dropped, signal, () => catalog.committing.run(commit, signal))
  }

  private changeTo(schema: Schema): NewSchema {
    const kept = new Set(storedTables(schema).map(({ id }) => id))
    const dropped = [...this.place.catalog.tables.values()].filter(({ definition }) => !kept.has(definition.id))
    return { schema, dropped, entries: () => this.withoutDroppedIndexes(schema) }
  }

  private withoutDroppedIndexes(schema: Schema): Record<number, TableEntry> | undefined {
    for (const { id, indexes } of allTables(schema)) {
      const table = this.place.catalog.tables.get(id)
      if (!table || table.indexes.every(({ definition }) => indexes.some((one) => one.id === definition.id))) continue
      const sstables = table.entry.sstables.map((entry) => ({
        ...entry,
        indexes: Object.fromEntries(attachedIndexes(indexes).map((index) => [index.id, entry.indexes[index.id]])),
      }))
      return { [id]: { ...table.entry, sstables } }
    }
    return undefined
  }
}
