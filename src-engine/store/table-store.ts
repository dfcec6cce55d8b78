import type { SibylError } from '../errors'
import type { IndexDefinition, TableDefinition } from '../schema'
import { KeyLayout, Memtable } from '../storage'
import type { BlockCache, Row, SSTable, SSTableEntry, TableEntry } from '../storage'
import { Semaphore } from './semaphore'
import { SparseGuard } from './sparse-guard'
import { Standings } from './standings'
import type { TableFiles } from './table-files'
import { TableIndex } from './table-index'

/**
 * An open table: its memtables, SSTables and indexes as they are now. Readers use these only within one turn of the event
 * loop, or while `version` stays the same, so a file can be closed as soon as it is superseded.
 */
export class TableStore {
  /** Rises with every write and every change of files or definition. */
  version: number = 0
  /** Oldest first. Only the last takes writes; the others wait for their flush. */
  memtables: readonly Memtable[] = [new Memtable()]
  entry: TableEntry = { sstables: [], flushedThrough: 0 }
  /** In the order of the definition's. */
  indexes: readonly TableIndex[] = []
  layout: KeyLayout
  /** The queries that have run since the directory was opened. */
  queries: number = 0
  /** The imports of Cassandra's SSTables that are under way. While there is one, no tombstone is purged. */
  imports: number = 0

  /** Held by a flush. */
  readonly flushing: Semaphore = new Semaphore()
  /** Held by whatever reads SSTables in the background, or removes them. */
  readonly maintenance: Semaphore = new Semaphore()

  readonly standings: Standings
  private opened: readonly SSTable[] = []
  /** Why one of its SSTables could not be opened. */
  private fault: SibylError | undefined = undefined
  private readonly guards: Map<TableIndex, SparseGuard> = new Map()

  constructor(
    public definition: TableDefinition,
    private readonly tableFiles: TableFiles,
  ) {
    this.layout = new KeyLayout(definition)
    this.standings = new Standings(this, tableFiles)
  }

  /** Throws unless the table `isReadable`, so that no reader can take a part of it for the whole. */
  get sstables(): readonly SSTable[] {
    if (this.fault) throw this.fault
    return this.opened
  }

  /** False if an SSTable is too damaged to be opened. The table can still be flushed, truncated and dropped. */
  get isReadable(): boolean {
    return !this.fault
  }

  get activeMemtable(): Memtable {
    return this.memtables[this.memtables.length - 1]
  }

  /** Shared by all tables of the directory. */
  get cache(): BlockCache {
    return this.tableFiles.cache
  }

  get sstableNumbers(): number[] {
    return this.entry.sstables.map(({ data }) => data)
  }

  apply(row: Row, recordBytes: number, sequence: number, hasViews?: () => boolean): void {
    this.version++
    this.activeMemtable.apply(row, recordBytes, sequence, hasViews)
    for (const guard of this.guards.values()) guard.noteWrite(row)
  }

  /** Sends later writes to a new memtable. */
  freeze(): void {
    if (this.activeMemtable.rowCount > 0) this.memtables = [...this.memtables, new Memtable()]
    this.version++
  }

  /**
   * Becomes what the manifest says: takes its new SSTables from `arrivals`, closes the others, and drops the memtables
   * that were flushed. It reads no file, so no disk can make it fail halfway.
   */
  adopt(definition: TableDefinition, entry: TableEntry, arrivals: readonly SSTable[] = []): void {
    if (definition === this.definition && entry === this.entry) return
    const open = new Map([...this.opened, ...arrivals].map((sstable) => [sstable.number, sstable]))
    const sstables = entry.sstables.flatMap(({ data }) => open.get(data) ?? [])
    for (const sstable of this.opened) if (!sstables.includes(sstable)) sstable.close()
    this.opened = sstables
    this.fault = entry.sstables.map(({ data }) => this.tableFiles.unopened.get(data)).find((fault) => fault)
    this.memtables = this.memtables.filter(
      (memtable) => memtable === this.activeMemtable || memtable.lastSequence > entry.flushedThrough,
    )
    this.definition = definition
    this.layout = new KeyLayout(definition)
    this.entry = entry
    this.adoptIndexes(definition.indexes, entry.sstables)
    this.standings.forget()
    this.version++
  }

  /** An index that is not yet the table's. */
  newIndex(definition: IndexDefinition): TableIndex {
    const column = this.definition.columns.find(({ id }) => id === definition.columnId)
    if (!column) throw new Error(`Index ${definition.name} has no column`)
    return new TableIndex(definition, column, this.tableFiles, this.queries)
  }

  guardOf(index: TableIndex): SparseGuard {
    let guard = this.guards.get(index)
    if (!guard) this.guards.set(index, (guard = new SparseGuard(this, index)))
    return guard
  }

  /** For rows that came without passing through `apply`. */
  forgetGuards(): void {
    for (const guard of this.guards.values()) guard.forget()
  }

  close(): void {
    this.adopt({ ...this.definition, indexes: [] }, { sstables: [], flushedThrough: Infinity })
  }

  private adoptIndexes(definitions: readonly IndexDefinition[], entries: readonly SSTableEntry[]): void {
    const { columns } = this.definition
    const indexes = definitions.map(
      (definition) =>
        this.indexes.find((index) => index.definition.id === definition.id && columns.includes(index.column)) ??
        this.newIndex(definition),
    )
    for (const index of this.indexes) {
      if (indexes.includes(index)) continue
      index.adopt([])
      this.guards.delete(index)
    }
    for (const index of indexes) index.adopt(entries)
    this.indexes = indexes
  }
}

/** Runs a task while none of the tables is being flushed. */
export function whileNotFlushing<T>(
  tables: readonly TableStore[],
  signal: AbortSignal | undefined,
  task: () => Promise<T>,
): Promise<T> {
  return Semaphore.runInAll(
    tables.map(({ flushing }) => flushing),
    task,
    signal,
  )
}
