import type { TableDefinition } from '../../schema'
import { BlockFileWriter, pathOf, SSTableWriter } from '../../storage'
import type { FileKind, FileSystem, SSTable } from '../../storage'
import type { ViewFilter } from '../derived/derivation'
import type { Settings } from '../settings'
import { TableFiles } from '../table-files'
import type { TableJob } from './job'

/** Jobs read their inputs from front to back, and need little cache. */
const CACHE_BYTES = 8 * 2 ** 20

/** The files of a running job. */
export class JobContext {
  readonly table: TableDefinition
  readonly settings: Settings
  private readonly tableFiles: TableFiles
  private readonly inputs: SSTable[] = []

  constructor(
    job: TableJob,
    readonly files: FileSystem,
    readonly viewFilter: ViewFilter,
    /** To be called often, with the share that is done if that is known. Throws if the job must stop. */
    readonly tick: (fraction?: number) => void,
  ) {
    this.table = job.table
    this.settings = job.settings
    this.tableFiles = new TableFiles(files, job.directory, CACHE_BYTES, job.seals)
  }

  /** Stays open until `close`. */
  readonly sstable = (number: number): SSTable => {
    const sstable = this.tableFiles.sstable(number)
    this.inputs.push(sstable)
    return sstable
  }

  async writeFile<T>(kind: FileKind, number: number, write: (file: BlockFileWriter) => Promise<T>): Promise<T> {
    const file = this.files.openToWrite(pathOf(this.tableFiles.directory, { kind, number }))
    try {
      return await write(new BlockFileWriter(file, this.settings.blockBytes, kind === 'data'))
    } finally {
      file.close()
    }
  }

  /** Gives the SSTable's number in a list, or an empty list if no row was added. */
  writeSSTable(
    number: number,
    mostPartitions: number,
    addRows: (writer: SSTableWriter) => void | Promise<void>,
    table: TableDefinition = this.table,
  ): Promise<number[]> {
    return this.writeFile('data', number, async (file) => {
      const writer = new SSTableWriter(file, table, mostPartitions)
      await addRows(writer)
      return (await writer.finish()) > 0 ? [number] : []
    })
  }

  close(): void {
    for (const sstable of this.inputs) sstable.close()
  }
}
