import { SibylError } from '../errors'
import { IndexFile, MemoryIndex, termRule } from '../index/index'
import type { TermRule } from '../index/index'
import { sasiSettings } from '../schema'
import type { ColumnDefinition, IndexDefinition, SasiSettings } from '../schema'
import type { Memtable, SSTable, SSTableEntry } from '../storage'
import type { TableFiles } from './table-files'

/** One index of an open table: its file for each SSTable, and its in-memory index for each memtable. */
export class TableIndex {
  readonly settings: SasiSettings
  readonly rule: TermRule
  /** The index file's number, by SSTable number. */
  private numbers: ReadonlyMap<number, number> = new Map()
  private readonly openFiles: Map<number, IndexFile> = new Map()
  private readonly inMemory: WeakMap<Memtable, MemoryIndex> = new WeakMap()

  constructor(
    readonly definition: IndexDefinition,
    readonly column: ColumnDefinition,
    private readonly tableFiles: TableFiles,
  ) {
    this.settings = sasiSettings(column.type, definition.options, column.descending)
    this.rule = termRule(definition, column)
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
    const number = this.numbers.get(sstable.number)
    if (number === undefined) throw new Error(`Index ${this.definition.name} has no file for SSTable ${sstable.number}`)
    let file = this.openFiles.get(number)
    if (!file) this.openFiles.set(number, (file = new IndexFile(this.tableFiles.open('index', number), this.rule)))
    return file
  }

  memoryOf(memtable: Memtable): MemoryIndex {
    let index = this.inMemory.get(memtable)
    if (!index) this.inMemory.set(memtable, (index = new MemoryIndex(memtable, this.column, this.rule)))
    return index
  }

  /** False if the SSTable's index file cannot be opened, or if today's analyzer could give other terms. */
  isUsableFor(sstable: SSTable): boolean {
    try {
      return this.fileOf(sstable).properties.version === this.rule.version
    } catch (error) {
      if (error instanceof SibylError && error.code === 'corrupt') return false
      throw error
    }
  }
}
