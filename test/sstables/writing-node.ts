import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { CassandraNode } from '../cassandra/cassandra-node'

if (!process.env.SIBYL_SSTABLES) throw new Error('These tests need nodes: run them with npm run test:sstables')

/** The command line of `npm run test:sstables`, and the nodes that it started. */
export const GIVEN: { seed: number; tables: number; nodes: { name: string; ports: string; data: string }[] } =
  JSON.parse(process.env.SIBYL_SSTABLES)

/** What each node can write: a label, and the name of the format that it must select for that. */
const FORMATS: Record<string, Record<string, string | undefined>> = {
  compatible: { nb: undefined },
  current: { oa: 'big', da: 'bti' },
  four: { 'nb of 4.1': undefined },
}

/** `raw` has chunks that LZ4 does not shrink enough, and which are stored as they are. */
export const COMPRESSIONS = ['LZ4', 'Snappy', 'Deflate', 'Zstd', 'Noop', 'raw', 'none']

export function compressionOption(name: string, chunkKiB: number) {
  if (name === 'none') return "compression = {'enabled': false}"
  const kind = name === 'raw' ? "'LZ4Compressor', 'min_compress_ratio': 8" : `'${name}Compressor'`
  return `compression = {'class': ${kind}, 'chunk_length_in_kb': ${name === 'raw' ? 1 : chunkKiB}}`
}

/** A node whose files are read. */
export class WritingNode extends CassandraNode {
  readonly formats: string[]
  readonly isFour: boolean

  private constructor(
    readonly name: string,
    readonly data: string,
  ) {
    super()
    this.formats = Object.keys(FORMATS[name])
    this.isFour = name === 'four'
  }

  static async connectAll() {
    const nodes: WritingNode[] = []
    for (const { name, ports, data } of GIVEN.nodes) {
      const [cqlPort, controlPort] = ports.split(',').map(Number)
      const node = new WritingNode(name, data)
      await node.connect({ cqlPort, controlPort })
      await node.control('hold-compaction', { keyspace: 'system_schema' })
      nodes.push(node)
    }
    return nodes
  }

  async selectFormat(label: string) {
    const name = FORMATS[this.name][label]
    if (name) await this.control('format', { name })
  }

  /** Each statement must be accepted. Gives the last one's answer. */
  async must(...statements: string[]) {
    let answer
    for (const cql of statements) {
      answer = await this.run(cql)
      if (answer.code !== 'ok') throw new Error(`Cassandra refused ${cql}: ${answer.message}`)
    }
    return answer
  }

  /** Puts the schema on disk. No file then comes or goes until the next statement. */
  async settle(compacting: boolean) {
    await this.control('flush', { keyspace: 'system_schema' })
    if (compacting) await this.control('compact', { keyspace: 'system_schema' })
    await this.control('await-deletions')
  }

  async folderOf(keyspace: string, table: string) {
    const where = `keyspace_name = '${keyspace}' AND table_name = '${table}'`
    const { rows } = await this.must(`SELECT id FROM system_schema.tables WHERE ${where}`)
    return join(this.data, keyspace, `${table}-${JSON.parse(rows[0][0]).replaceAll('-', '')}`)
  }

  /** Flushes the table, and gives the folder of a new snapshot of it. */
  async snapshot(keyspace: string, table: string, name: string) {
    await this.control('snapshot', { keyspace, table, name })
    return join(await this.folderOf(keyspace, table), 'snapshots', name)
  }

  /** A query for all that a table holds, with write times and TTLs. */
  async everything(keyspace: string, table: string) {
    const where = `keyspace_name = '${keyspace}' AND table_name = '${table}'`
    const { rows } = await this.must(`SELECT column_name, kind, type FROM system_schema.columns WHERE ${where}`)
    // COMPACT STORAGE adds columns that no query can name.
    const { columns } = await this.must(`SELECT * FROM ${keyspace}.${table} LIMIT 1`)
    const selectors = rows.flatMap((row) => {
      const [name, kind, type] = row.map((text): string => JSON.parse(text))
      if (!columns.some((column) => column.name === name)) return []
      const isKey = kind === 'partition_key' || kind === 'clustering'
      // Before 5.0 these functions take only a column that is one cell.
      const isTimed = !isKey && !(this.isFour && /^((list|set|map)<|u\d+$|place$)/.test(type))
      return isTimed ? [name, `writetime(${name})`, `ttl(${name})`] : [name]
    })
    return `SELECT ${selectors.join(', ')} FROM ${keyspace}.${table}`
  }
}

export function dataFilesIn(folder: string) {
  return readdirSync(folder)
    .filter((name) => name.endsWith('-Data.db'))
    .map((name) => join(folder, name))
}
