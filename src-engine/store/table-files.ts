import type { SibylError } from '../errors'
import { BlockCache, BlockFile, pathOf, SSTable } from '../storage'
import type { FileKind, FileSource, Manifest, NumberedFile, Seal, TableEntry } from '../storage'

export function filesOf({ sstables }: TableEntry): NumberedFile[] {
  return sstables.flatMap(({ data, overlap, indexes }): NumberedFile[] => [
    { kind: 'data', number: data },
    ...(overlap === undefined ? [] : [{ kind: 'overlap' as const, number: overlap }]),
    ...Object.values(indexes).map((number) => ({ kind: 'index' as const, number })),
  ])
}

/** Opens a directory's table files by number, with one cache between them. */
export class TableFiles<Files extends FileSource = FileSource> {
  readonly cache: BlockCache
  /** By number, the SSTables that were too damaged to be opened with the directory. */
  readonly unopened: Map<number, SibylError> = new Map()

  constructor(
    readonly files: Files,
    readonly directory: string,
    cacheBytes: number,
    /** Those of the manifest. A file that it does not list yet has none. */
    public seals: Manifest['seals'] = {},
  ) {
    this.cache = new BlockCache(cacheBytes)
  }

  open<Properties>(kind: FileKind, number: number): BlockFile<Properties> {
    return new BlockFile(this.files, pathOf(this.directory, { kind, number }), this.cache, this.seals[number])
  }

  sstable(number: number): SSTable {
    return new SSTable(number, this.open('data', number))
  }

  /** For a manifest with these tables. Only the files that are new are read. */
  sealsOf(tables: Manifest['tables']): Manifest['seals'] {
    const sealOf = ({ kind, number }: NumberedFile): Seal => {
      const file = this.open(kind, number)
      file.close()
      return file.seal
    }
    const listed = Object.values(tables).flatMap(filesOf)
    return Object.fromEntries(listed.map((file) => [file.number, this.seals[file.number] ?? sealOf(file)]))
  }
}
