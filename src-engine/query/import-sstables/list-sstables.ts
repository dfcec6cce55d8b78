import { join } from 'node:path'
import { parseSSTableName } from '../../cassandra-files'
import type { FileSystem } from '../../storage'
import { jsonExcess } from '../../types'
import { readSideFile } from './side-file'

export const MANIFEST = 'manifest.json'
export const SCHEMA = 'schema.cql'

const TRANSACTION_LOG = /(?:^|_)txn_.*\.log$/
/** `ADD:[/data/ks/t/nb-5-big-,0,8][checksum]`, with the path on the node. */
const RECORD = /^(ADD|REMOVE|COMMIT|ABORT):\[(?:.*[/\\])?([^/\\]*),\d+,\d+\]\[\d+\]$/i
/** An index's files can outlast their SSTable. */
const OF_INDEX = /^(SAI\+|SI_)/

/** Also a Data.db that was renamed or packed. A name that starts with a dot is of macOS, or of a copy under way. */
export function looksLikeData(name: string): boolean {
  return !name.startsWith('.') && /-big-data\b|-bti-data\b/i.test(name)
}

export interface SSTableList {
  /** The names of the Data.db files that count. */
  readonly live: readonly string[]
  /** How many a flush or compaction had not finished, or had superseded. */
  readonly passedOver: number
  readonly faults: readonly string[]
}

/** The SSTables among a folder's files, as a node would find them when it starts. */
export function listSSTables(files: FileSystem, folder: string, names: readonly string[]): SSTableList {
  const logs = names.filter((name) => TRANSACTION_LOG.test(name))
  const obsolete = new Set(logs.flatMap((name) => obsoleteBy(readSideFile(files, join(folder, name)).toString())))
  const prefixes = new Set(
    names
      .flatMap((name) => parseSSTableName(name) ?? [])
      .flatMap((one) => (OF_INDEX.test(one.component) ? [] : one.prefix)),
  )
  const wanted = [...prefixes].filter((prefix) => !obsolete.has(prefix)).map((prefix) => `${prefix}Data.db`)
  const present = new Set(names)
  const isOfKnown = (name: string): boolean => {
    const end = name.indexOf('Data.db')
    return end > 0 && prefixes.has(name.slice(0, end))
  }
  const misnamed = names.filter((name) => looksLikeData(name) && !isOfKnown(name))
  return {
    live: wanted.filter((name) => present.has(name)),
    passedOver: prefixes.size - wanted.length,
    faults: [
      ...wanted
        .filter((name) => !present.has(name))
        .map((name) => `${join(folder, name)} is missing, though other files of its SSTable are there.`),
      ...misnamed.map(
        (name) =>
          `${join(folder, name)} is not named as Cassandra names an SSTable's data. Unpack or rename that SSTable's files, or move them away.`,
      ),
    ],
  }
}

/** The prefixes of the inputs of a transaction that has committed, or of the outputs of any other. */
function obsoleteBy(log: string): string[] {
  const records = log.split(/\r?\n/).flatMap((line) => {
    const [, kind, prefix] = RECORD.exec(line.trim()) ?? []
    return kind ? { kind: kind.toUpperCase(), prefix: prefix.replace(/-?$/, '-') } : []
  })
  const obsolete = records.some(({ kind }) => kind === 'COMMIT') ? 'REMOVE' : 'ADD'
  return records.filter(({ kind }) => kind === obsolete).map(({ prefix }) => prefix)
}

export interface SnapshotManifest {
  /** The table's Data.db files, without those of its indexes. */
  readonly files: readonly string[]
  /** In milliseconds. Cassandra 4.0 does not record it, and it is then 0. */
  readonly createdAt: number
}

/** Undefined if the text is no snapshot's manifest. */
export function parseManifest(text: string): SnapshotManifest | undefined {
  if (jsonExcess(text)) return undefined
  try {
    const { files, created_at: createdAt } = JSON.parse(text) as { files: string[]; created_at?: string }
    return { files: files.filter((name) => !/[/\\]/.test(name)), createdAt: Date.parse(createdAt ?? '') || 0 }
  } catch {
    return undefined
  }
}
