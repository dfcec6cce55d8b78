import { damageOf } from '../errors'
import { IndexFile, MemoryIndex, termRule, VECTOR_INDEX_VERSION, VectorIndexFile } from '../index/index'
import type { TermRule } from '../index/index'
import { indexSupport, saiSettings, sasiSettings } from '../schema'
import type { ColumnDefinition, IndexDefinition, IndexOperator, SasiSettings, SasiSupport } from '../schema'
import type { Memtable, SSTable, SSTableEntry } from '../storage'
import type { TableFiles } from './table-files'

const OUTDATED = 'another version of Sibyl or of its analyzer built it'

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
    return this.anyFileOf(sstable) as IndexFile
  }

  vectorsOf(sstable: SSTable): VectorIndexFile {
    return this.anyFileOf(sstable) as VectorIndexFile
  }

  /** All files of an index are of one kind. One that is outdated, or does not fit the SSTable, counts as damaged. */
  anyFileOf(sstable: SSTable): IndexFile | VectorIndexFile {
    const number = this.numberFor(sstable)
    let opened = this.openFiles.get(number)
    if (!opened) this.openFiles.set(number, (opened = this.open(number, sstable)))
    return opened
  }

  memoryOf(memtable: Memtable): MemoryIndex {
    let index = this.inMemory.get(memtable)
    if (!index) this.inMemory.set(memtable, (index = new MemoryIndex(memtable, this.column, this.rule)))
    return index
  }

  /** Whether today's Sibyl could make another index file of the SSTable. It throws if the file cannot be opened. */
  isOutdatedFor(sstable: SSTable): boolean {
    try {
      return !this.anyFileOf(sstable)
    } catch (error) {
      if (damageOf(error)?.cause === OUTDATED) return true
      throw error
    }
  }

  private numberFor(sstable: SSTable): number {
    const number = this.numbers.get(sstable.number)
    if (number === undefined) throw new Error(`Index ${this.definition.name} has no file for SSTable ${sstable.number}`)
    return number
  }

  private open(number: number, { rowCount }: SSTable): IndexFile | VectorIndexFile {
    const { type } = this.column
    const isOfVectors = type.kind === 'vector' && this.support('ann') !== 'no'
    const file = this.tableFiles.open<IndexFile['properties'] & VectorIndexFile['properties']>('index', number)
    if (file.properties.version !== (isOfVectors ? VECTOR_INDEX_VERSION : this.rule.version)) {
      file.close()
      throw file.damaged(OUTDATED)
    }
    file.demandProperties(({ rows }) => rows === rowCount)
    if (!isOfVectors) return new IndexFile(file, this.rule)
    const { similarity } = saiSettings(type, this.definition.options)
    file.demandProperties((stored) => stored.dimension === type.dimension && stored.similarity === similarity)
    return new VectorIndexFile(file)
  }
}
