import { BlockCache, BlockFile, BlockFileWriter, pathOf } from '../../../storage'
import type { ByteReader, FileSystem } from '../../../storage'
import { RecordRows, writeRecord } from './records'
import type { RankedSource, RowSource } from './row-source'

const RECORDS = 'records'
/** Large, so that the directory of a long run stays small. */
const BLOCK_BYTES = 2 ** 18

/** Opens a source, once. */
export type Input = () => RankedSource

/** Files that hold sorted rows between the passes of a merge. No manifest lists them, so none outlasts its job. */
export class Runs {
  private readonly free: number[] = []

  /** The files take numbers from `nextNumber` downwards, and each is used again once its run has been read. */
  constructor(
    private readonly files: FileSystem,
    private readonly directory: string,
    private nextNumber: number,
  ) {}

  /** Reads the source to its end. `tick` is called often. */
  async write(source: RowSource, tick: () => void): Promise<Input> {
    const { files, directory } = this
    const number = this.free.pop() ?? this.nextNumber--
    const path = pathOf(directory, { kind: 'data', number })
    files.remove(path)
    const file = files.openToWrite(path)
    try {
      const writer = new BlockFileWriter(file, BLOCK_BYTES, true)
      const records = writer.column(RECORDS)
      while (source.advance()) {
        writeRecord(source, records.out)
        records.finishValue()
        if (records.count % 256 === 0 || writer.isBehind) tick()
        if (writer.isBehind) await writer.catchUp()
      }
      await writer.finish({})
    } finally {
      file.close()
    }
    const bytes = source.position
    return () => this.read(path, number, bytes)
  }

  private read(path: string, number: number, bytes: number): RankedSource {
    const file = new BlockFile(this.files, path, new BlockCache(0))
    const close = (): void => {
      file.close()
      this.files.remove(path)
      this.free.push(number)
    }
    try {
      const records = file.column(RECORDS)
      return new RecordRows({ count: records.count, bytes, reader: (at): ByteReader => records.reader(at), close })
    } catch (error) {
      close()
      throw error
    }
  }
}
