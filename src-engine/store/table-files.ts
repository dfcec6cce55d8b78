import { BlockCache, BlockFile, pathOf, SSTable } from '../storage'
import type { FileKind, FileSystem } from '../storage'

/** Opens a directory's table files by number, with one cache between them. */
export class TableFiles {
  readonly cache: BlockCache

  constructor(
    readonly files: FileSystem,
    readonly directory: string,
    cacheBytes: number,
  ) {
    this.cache = new BlockCache(cacheBytes)
  }

  open<Properties>(kind: FileKind, number: number): BlockFile<Properties> {
    return new BlockFile(this.files, pathOf(this.directory, { kind, number }), this.cache)
  }

  sstable(number: number): SSTable {
    return new SSTable(number, this.open('data', number))
  }
}
