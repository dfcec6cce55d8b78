import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { crc32 } from 'node:zlib'
import { openSSTable, type DataCursor, type StoredValues } from '../../src-engine/cassandra-files'
import { nodeFileSystem, type FileSystem } from '../../src-engine/storage'
import { typeOf, type TypeSpec } from '../../src-engine/types'
import { CASSANDRA_FILES } from './cassandra-files'

export function uint32s(...numbers: number[]) {
  const bytes = Buffer.alloc(numbers.length * 4)
  numbers.forEach((number, at) => bytes.writeUInt32BE(number, at * 4))
  return bytes
}

/** One of the committed SSTables, whose components may be replaced or taken away. */
export class SSTableInMemory {
  openFiles = 0
  longestRead = 0

  private constructor(
    readonly prefix: string,
    readonly components: Record<string, Buffer | undefined>,
  ) {}

  /** `folder` lies in the committed files. A part of it that ends in `-` stands for the table of that name. */
  static load(folder: string, generation: number) {
    const inside = (parent: string, name: string) =>
      join(parent, name.endsWith('-') ? readdirSync(parent).filter((each) => each.startsWith(name))[0] : name)
    const path = folder.split('/').reduce(inside, CASSANDRA_FILES)
    const prefixes = readdirSync(path).flatMap((name) => /^(.*-)Data\.db$/.exec(name)?.[1] ?? [])
    const prefix = prefixes.sort()[generation - 1]
    const names = readdirSync(path).filter((name) => name.startsWith(prefix))
    const entries = names.map((name) => [name.slice(prefix.length), readFileSync(join(path, name))])
    return new SSTableInMemory(prefix, Object.fromEntries(entries))
  }

  with(changes: Record<string, Buffer | undefined>, prefix = this.prefix) {
    return new SSTableInMemory(prefix, { ...this.components, ...changes })
  }

  /** With this as its uncompressed Data.db, and checksums that agree. */
  withPlainData(data: Buffer, chunkBytes = 65_536) {
    const sums = []
    for (let at = 0; at < data.length; at += chunkBytes) sums.push(crc32(data.subarray(at, at + chunkBytes)))
    return this.with({
      'Data.db': data,
      'CompressionInfo.db': undefined,
      'CRC.db': uint32s(chunkBytes, ...sums),
      'Digest.crc32': Buffer.from(String(crc32(data))),
    })
  }

  /** With one part of Statistics.db changed, and checksums that agree. */
  withStatistics(place: number, change: (part: Buffer) => Buffer) {
    const old = this.components['Statistics.db']
    const starts = [0, 1, 2, 3].map((at) => old.readUInt32BE(12 + at * 8)).concat(old.length)
    const parts = [0, 1, 2, 3].map((at) => Buffer.from(old.subarray(starts[at], starts[at + 1] - 4)))
    parts[place] = change(parts[place])
    const startOf = (at: number) => parts.slice(0, at).reduce((sum, { length }) => sum + length + 4, starts[0])
    const table = uint32s(...parts.flatMap((_, at) => [at, startOf(at)]))
    const head = [old.subarray(0, 8), table, uint32s(crc32(table, old.readUInt32BE(4)))]
    const rest = parts.flatMap((part) => [part, uint32s(crc32(part))])
    return this.with({ 'Statistics.db': Buffer.concat([...head, ...rest]) })
  }

  open() {
    const bytesOf = (path: string) => this.components[basename(path).slice(this.prefix.length)]
    const files: FileSystem = {
      ...nodeFileSystem,
      kindOf: (path) => (bytesOf(path) ? 'file' : 'absent'),
      openToRead: (path) => {
        this.openFiles++
        const read = (position: number, length: number) => {
          this.longestRead = Math.max(this.longestRead, length)
          return Buffer.from(bytesOf(path).subarray(position, position + length))
        }
        return { size: bytesOf(path).length, read, close: () => void this.openFiles-- }
      },
    }
    return openSSTable(files, `${this.prefix}Data.db`)
  }

  /** What `visit` gives at each item. */
  map<Result>(visit: (item: string, cursor: DataCursor) => Result) {
    const cursor = this.open().scan()
    const results: Result[] = []
    try {
      for (let item = cursor.next(); item; item = cursor.next()) results.push(visit(item, cursor))
    } finally {
      cursor.close()
    }
    return results
  }

  /** Its partitions, rows and ranges as plain data, with values as JSON text. */
  items() {
    const { partitionKey, clustering, columns } = this.open().header
    const clusteringTypes = clustering.map(({ type }) => type)
    return this.map((item, { key, partitionDeletion, row, range, openRange }) => {
      const at = { item, key: spell(key, partitionKey).join() }
      if (item === 'partition') return { ...at, deletion: partitionDeletion }
      if (item === 'range') return { ...at, ...range }
      const { cells, hasMarker, timestamp, ttl, expiresAt } = row
      const hex = (start: number, end: number) => (start < 0 ? null : cells.bytes.toString('hex', start, end))
      return {
        ...at,
        clustering: item === 'row' ? spell(row.clustering, clusteringTypes) : [],
        marker: hasMarker ? { timestamp, ttl, expiresAt } : undefined,
        deletion: row.deletion,
        isSimple: row.isSimple,
        isInRange: openRange !== undefined,
        cleared: row.columnDeletions.map(({ column }) => columns[column].name),
        cells: Array.from({ length: cells.count }, (_, cell) => ({
          name: columns[cells.columns[cell]].name,
          path: hex(cells.pathStarts[cell], cells.pathEnds[cell]),
          value: hex(cells.starts[cell], cells.ends[cell]),
          timestamp: cells.timestamps[cell],
          ttl: cells.ttls[cell],
          expiresAt: cells.expiries[cell],
          shards: cells.shards(cell),
        })),
      }
    })
  }
}

function spell({ bytes, starts, ends }: StoredValues, types: readonly TypeSpec[]) {
  return types.map((type, at) => (starts[at] < 0 ? null : typeOf(type).json(bytes.subarray(starts[at], ends[at]))))
}
