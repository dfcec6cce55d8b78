import { printQualifiedName } from '../cql'
import { invalid, SibylError } from '../errors'
import { isCounterTable } from '../schema'
import type { Schema, TableDefinition } from '../schema'
import { withoutTable, withTable } from '../schema/edit'
import type { SSTable, TableEntry } from '../storage'
import { NO_FILES } from './catalog'
import { Pacer, throwIfCancelled } from './control'
import type { Control } from './control'
import { derivedFrom } from './derived/derived-tables'
import type { RowCounts, SSTablesJob, SSTablesSource } from './jobs/job'
import { loadTable } from './load-table'
import { Operation } from './operation'
import type { Workplace } from './operation'
import type { SchemaChanges } from './schema-changes'
import { crowdedError, SparseGuard } from './sparse-guard'
import { TableStore } from './table-store'
import type { TableFiles } from './table-files'
import type { Upkeep } from './upkeep'

/** An index or a view that the rows do not allow. */
export interface Unbuilt {
  readonly kind: 'index' | 'view'
  readonly name: string
  readonly error: unknown
}

/** Throws if Cassandra's rows could not be merged rightly with those that the table has. */
export function checkImportable({ definition, sstables, memtables }: TableStore): void {
  if (!isCounterTable(definition) || (sstables.length === 0 && memtables.every(({ rowCount }) => rowCount === 0)))
    return
  throw invalid(
    `${printQualifiedName(definition)} has counters already. Sibyl keeps only their totals, which cannot be merged ` +
      "with further SSTables. Truncate it, and import all the nodes' folders at once",
  )
}

/** Loads Cassandra's SSTables. Each table's rows, with all that is built from them, come in one commit. */
export class TableImports {
  constructor(
    private readonly place: Workplace,
    private readonly upkeep: Upkeep,
    private readonly schemaChanges: SchemaChanges,
    private readonly tableFiles: TableFiles,
  ) {}

  /** Merges the rows with those of a table. */
  async into(table: TableStore, source: SSTablesSource, control: Control): Promise<RowCounts> {
    const { place, upkeep } = this
    checkImportable(table)
    table.imports++
    try {
      // A compaction that has begun may drop a tombstone over a row that is yet to come.
      await upkeep.maintain([table], control.signal, () => Promise.resolve())
      const job = this.job(source)
      const amend = (entry: TableEntry): TableEntry => {
        checkImportable(table)
        return { ...entry, importedAt: job.now }
      }
      return (await loadTable(place, upkeep, table, job, control, amend)).counts as RowCounts
    } finally {
      table.imports--
      upkeep.compactIfDue(table)
    }
  }

  /** Makes a table with the rows. `create` gives the schema that has it, with its indexes and views. */
  asNew(
    create: (schema: Schema) => { schema: Schema; table: TableDefinition },
    source: SSTablesSource,
    control: Control,
  ): Promise<{ counts: RowCounts; unbuilt: Unbuilt[] }> {
    const { place } = this
    const { catalog, log } = place
    return this.schemaChanges.exclusively(async (before) => {
      let { schema, table } = create(before)
      const unbuilt: Unbuilt[] = []
      const giveUp = (kind: Unbuilt['kind'], { id, name }: { id: number; name: string }, error: unknown): void => {
        unbuilt.push({ kind, name, error })
        table = { ...table, indexes: table.indexes.filter((index) => kind === 'view' || index.id !== id) }
        schema = withTable(kind === 'view' ? withoutTable(schema, { ...table, id }) : schema, table)
      }

      return Operation.perform(place, new TableStore(table, this.tableFiles), control, async (operation) => {
        const job = this.job(source)
        const { sstables: added, counts } = await operation.run(`Reading ${source.title}`, job)
        const entry = await operation.entryAfter(table, NO_FILES, { added })
        for (const { index, error } of await this.crowdedIndexes(table, entry, control)) giveUp('index', index, error)
        const tables: Record<number, TableEntry> = {}
        for (const derived of derivedFrom(schema, table)) {
          try {
            const implied = await operation.derive(derived, [], added)
            tables[derived.table.id] = await operation.entryAfter(derived.table, NO_FILES, { added: implied })
          } catch (error) {
            if (!(error instanceof SibylError && error.code === 'invalid')) throw error
            giveUp(derived.index ? 'index' : 'view', derived.index ?? derived.table, error)
          }
        }
        const sstables = entry.sstables.map((one) => operation.withIndexes(one, table.indexes))
        tables[table.id] = { ...entry, sstables, importedAt: job.now }
        await catalog.committing.run(() => {
          throwIfCancelled(control.signal)
          return catalog.commit({ schema, tables }, log)
        }, control.signal)
        return { counts: counts as RowCounts, unbuilt }
      })
    }, control)
  }

  private job(source: SSTablesSource): SSTablesJob {
    return { ...source, kind: 'sstables', now: this.place.clock.seconds() }
  }

  /** The SPARSE indexes that CREATE INDEX would refuse. */
  private async crowdedIndexes(
    definition: TableDefinition,
    entry: TableEntry,
    { signal }: Control,
  ): Promise<{ index: TableDefinition['indexes'][number]; error: unknown }[]> {
    if (!definition.indexes.some(({ kind }) => kind === 'sasi')) return []
    const table = new TableStore(definition, this.tableFiles)
    const pacer = new Pacer(() => throwIfCancelled(signal))
    const crowded = []
    const sstables: SSTable[] = []
    try {
      for (const { data } of entry.sstables) sstables.push(this.tableFiles.sstable(data))
      table.adopt(definition, entry, sstables)
      for (const index of table.indexes.filter(({ isSparse }) => isSparse)) {
        const value = await new SparseGuard(table, index).findCrowded(() => true, this.place.clock.seconds(), pacer)
        if (value) crowded.push({ index: index.definition, error: crowdedError(index, value) })
      }
    } finally {
      if (table.sstables.length === 0) for (const sstable of sstables) sstable.close()
      table.close()
    }
    return crowded
  }
}
