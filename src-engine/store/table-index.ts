import { SibylError } from '../errors'
import { IndexFile, MemoryIndex, termRule, VECTOR_INDEX_VERSION, VectorIndexFile } from '../index/index'
import type { TermRule } from '../index/index'
import { indexSupport, sasiSettings } from '../schema'
import type { ColumnDefinition, IndexDefinition, IndexOperator, SasiSettings, SasiSupport } from '../schema'
import type { Memtable, SSTable, SSTableEntry } from '../storage'
import type { TableFiles } from './table-files'

/**
 * One index of an open table. A SASI or SAI index has a file for each SSTable and, unless it is of vectors, an in-memory
 * index for each memtable. A legacy index has neither: its rows are in a hidden table.
 */
export class TableIndex {
  readonly rule: TermRule
  readonly sasi: SasiSettings | undefined
  /** How many queries since `queriesBefore` had a predicate or order that it serves, whatever plan was taken. */
  uses: number = 0
  /** The index file's number, by SSTable number. */
  private numbers: ReadonlyMap<number, number> = new Map()
  private readonly openFiles: Map<number, IndexFile | VectorIndexFile> = new Map()
  private readonly inMemory: WeakMap<Memtable, MemoryIndex> = new WeakMap()
  private readonly supported: Map<IndexOperator, SasiSupport> = new Map()

  constructor(
    readonly definition: IndexDefinition,
    readonly column: ColumnDefinition,
    private readonly tableFiles: TableFiles,
    /** `TableStore.queries` when the index was opened or made. */
    readonly queriesBefore: number,
  ) {
    this.rule = termRule(definition, column)
    this.sasi =
      definition.kind === 'sasi' ? sasiSettings(column.type, definition.options, column.descending) : undefined
  }

  get isSparse(): boolean {
    return this.sasi?.mode === 'SPARSE'
  }

  support(operator: IndexOperator): SasiSupport {
    const support = this.supported.get(operator) ?? indexSupport(this.definition, this.column, operator)
    this.supported.set(operator, support)
    return support
  }

  /** Uses the files of these entries from now on, and closes its others. */
  adopt(entries: readonly SSTableEntry[]): void {
    this.numbers = new Map(entries.map(({ data, indexes }) => [data, indexes[this.definition.id]]))
    const listed = new Set(this.numbers.values())
    for (const [number, file] of this.openFiles) {
      if (listed.has(number)) continue
      file.close()
      this.openFiles.delete(number)
    }
  }

  fileOf(sstable: SSTable): IndexFile {
    return this.opened(sstable, (number) => new IndexFile(this.tableFiles.open('index', number), this.rule))
  }

  vectorsOf(sstable: SSTable): VectorIndexFile {
    return this.opened(sstable, (number) => new VectorIndexFile(this.tableFiles.open('index', number)))
  }

  memoryOf(memtable: Memtable): MemoryIndex {
    let index = this.inMemory.get(memtable)
    if (!index) this.inMemory.set(memtable, (index = new MemoryIndex(memtable, this.column, this.rule)))
    return index
  }

  /** False if the SSTable's index file cannot be opened, or if today's analyzer could give other terms. */
  isUsableFor(sstable: SSTable): boolean {
    try {
      if (this.definition.kind === 'legacy') return true
      if (this.support('ann') !== 'no') return this.vectorsOf(sstable).properties.version === VECTOR_INDEX_VERSION
      return this.fileOf(sstable).properties.version === this.rule.version
    } catch (error) {
      if (error instanceof SibylError && error.code === 'corrupt') return false
      throw error
    }
  }

  /** All files of an index are of one kind. */
  private opened<File extends IndexFile | VectorIndexFile>(sstable: SSTable, open: (number: number) => File): File {
    const number = this.numbers.get(sstable.number)
    if (number === undefined) throw new Error(`Index ${this.definition.name} has no file for SSTable ${sstable.number}`)
    const file = (this.openFiles.get(number) as File | undefined) ?? open(number)
    this.openFiles.set(number, file)
    return file
  }
}
