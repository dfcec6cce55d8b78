import { statSync } from 'node:fs'
import { openSSTable } from '../../src-engine/cassandra-files'
import { compressedLayout } from '../../src-engine/cassandra-files/chunk-layout'
import { nodeFileSystem } from '../../src-engine/storage'
import { isComposite, partSpecs, type TypeSpec } from '../../src-engine/types'
import { COMPRESSIONS } from './writing-node'

function kindsIn(type: TypeSpec): string[] {
  return [type.kind, ...(isComposite(type) ? partSpecs(type).flatMap(kindsIn) : [])]
}

/** Counts what lay in the files that were compared, by reading them, and not by what Cassandra was asked for. */
export class Coverage {
  private readonly sstables = new Map<string, number>()
  private readonly things = new Map<string, number>()
  private readonly kinds = new Set<string>()

  constructor(private readonly formats: string[]) {}

  note(thing: string, count = 1) {
    this.things.set(thing, (this.things.get(thing) ?? 0) + count)
  }

  addFile(path: string, origin: string) {
    const sstable = openSSTable(nodeFileSystem, path)
    const { version, compression, columns } = sstable.header
    const layout =
      compression !== 'none' && compressedLayout(nodeFileSystem, path.replace(/Data.db$/, 'CompressionInfo.db'))
    const hasRaw = layout && statSync(path).size / layout.count - 4 >= layout.rawFrom
    if (layout && (layout.count - 1) * layout.chunkBytes >= layout.dataBytes) this.note('empty last chunks')
    const pair = `${version}${origin}, ${hasRaw ? 'raw' : compression}`
    this.sstables.set(pair, (this.sstables.get(pair) ?? 0) + 1)
    for (const kind of columns.flatMap(({ type }) => kindsIn(type))) this.kinds.add(kind)

    const cursor = sstable.scan()
    for (let item = cursor.next(); item; item = cursor.next()) {
      this.note(`${item === 'static' ? 'static row' : item === 'range' ? 'range tombstone' : item}s`)
      if (item === 'partition' && cursor.partitionDeletion) this.note('partition tombstones')
      if (item !== 'row' && item !== 'static') continue
      const { cells, deletion, columnDeletions } = cursor.row
      if (deletion) this.note('row tombstones')
      this.note('collection tombstones', columnDeletions.length)
      for (let cell = 0; cell < cells.count; cell++) {
        this.note(cells.starts[cell] < 0 ? 'cell tombstones' : cells.ttls[cell] ? 'expiring cells' : 'plain cells')
        if (cells.expiries[cell] >= 2 ** 31 && cells.expiries[cell] < Infinity) this.note('times past 2038')
      }
    }
    cursor.close()
  }

  missingPairs() {
    const pairs = this.formats.flatMap((format) => COMPRESSIONS.map((compression) => `${format}, ${compression}`))
    return pairs.filter((pair) => !this.sstables.has(pair))
  }

  toString() {
    const line = (first: string, rest: unknown[]) => first.padEnd(10) + rest.map((one) => `${one}`.padStart(9)).join('')
    const countsOf = (format: string) => COMPRESSIONS.map((name) => this.sstables.get(`${format}, ${name}`) ?? 0)
    return [
      line('SSTables', COMPRESSIONS),
      ...this.formats.map((format) => line(format, countsOf(format))),
      [...this.things].map(([thing, count]) => `${count} ${thing}`).join(', '),
      `${this.kinds.size} kinds of type: ${[...this.kinds].sort().join(', ')}`,
    ].join('\n')
  }
}
