import { damaged, damageOf, isMalformed } from '../../errors'
import type { TableDefinition } from '../../schema'
import { isMultiCell } from '../../types'
import type { BlockCache } from '../blocks/block-cache'
import { decodingIn } from '../blocks/block-file'
import { isBlockWithin, MOST_VALUES_PER_BYTE, unpackBlock } from '../blocks/block-format'
import { Column } from '../blocks/column'
import type { BlockSource } from '../blocks/column'
import { readSignposts } from '../blocks/signposts'
import { ByteReader } from '../byte-reader'
import type { ReadableFile } from '../file-system'
import { KeyLayout } from '../rows/row-key'
import type { StoredRows } from './readable-rows'
import { KEYS, STATES, valuesOf } from './sstable-format'

/** The first rows of an SSTable whose footer is lost, as far as its signposts lead. A column may end before the others. */
export class SSTableRemains implements StoredRows {
  readonly rowCount: number
  readonly properties: StoredRows['properties']
  /** Whether the signposts lead to its last row. */
  readonly isWhole: boolean = false
  private readonly directories: Map<string, Uint8Array[]> = new Map()
  private readonly blocks: BlockSource

  constructor(
    private readonly file: ReadableFile,
    path: string,
    table: TableDefinition,
    private readonly cache: BlockCache,
    tick: () => void,
  ) {
    const { directories } = this
    this.blocks = blocksOf(file, path)
    try {
      for (const { isLast, entries } of readSignposts(file, table.id, tick)) {
        for (const [name, piece] of entries) {
          if (!directories.has(name)) directories.set(name, [])
          directories.get(name)?.push(piece)
        }
        this.isWhole = isLast
      }
    } catch (error) {
      if (!damageOf(error) && !isMalformed(error)) throw error
    }
    this.rowCount = this.blocks.decoding('a signpost', () => this.states.count)
    const stored = table.columns.slice(new KeyLayout(table).length).filter(({ id }) => directories.has(valuesOf(id)))
    const columns = stored.map(({ id, type }) => ({ id, isCollection: isMultiCell(type) }))
    this.properties = { columns, partitions: this.rowCount }
  }

  get keys(): Column {
    return this.column(KEYS)
  }

  get states(): Column {
    return this.column(STATES)
  }

  values(columnId: number): Column {
    return this.column(valuesOf(columnId))
  }

  close(): void {
    this.file.close()
  }

  private column(name: string): Column {
    const directory = Buffer.concat(this.directories.get(name) ?? [])
    let count = 0
    for (const reader = new ByteReader(directory); !reader.done; reader.sized()) {
      count += [reader.varint(), reader.varint(), reader.varint()][2]
    }
    if (count > this.file.size * MOST_VALUES_PER_BYTE) throw this.blocks.damaged('a signpost is malformed')
    return new Column(count, directory, this.blocks, this.cache)
  }
}

function blocksOf(file: ReadableFile, path: string): BlockSource {
  return {
    damaged: (cause) => damaged(path, cause),
    decoding: (part, decode) => decodingIn(path, part, decode),
    read(address): Buffer {
      const content = isBlockWithin(address, file.size) && unpackBlock(file.read(...address), address[0])
      if (!content) throw damaged(path, `the block at byte ${address[0]} fails its checksum`)
      return content
    },
  }
}
