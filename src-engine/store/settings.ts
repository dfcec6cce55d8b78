import { join } from 'node:path'
import { parse } from 'yaml'
import { misconfigured } from '../errors'
import { checkConfinement, readWholeFile, SETTINGS } from '../storage'
import type { FileSource } from '../storage'

const MIB = 2 ** 20

export interface Settings {
  readonly sasiEnabled: boolean
  readonly viewsEnabled: boolean
  /** What CREATE INDEX without USING makes. */
  readonly defaultIndex: 'legacy' | 'sai'
  /** In milliseconds. 0 syncs the commit log before each acknowledgement. */
  readonly syncPeriod: number
  /** For all tables together. Past it the largest memtable is flushed, and past twice it writes wait. */
  readonly memtableBytes: number
  readonly cacheBytes: number
  readonly blockBytes: number
  readonly logSegmentBytes: number
  /** The most rows in a segment of an index file. */
  readonly segmentRows: number
  /** How much of a file COPY sorts in memory, and writes as one SSTable. */
  readonly loadChunkBytes: number
}

export const DEFAULT_SETTINGS: Settings = {
  sasiEnabled: true,
  viewsEnabled: true,
  defaultIndex: 'legacy',
  syncPeriod: 0,
  memtableBytes: 64 * MIB,
  cacheBytes: 256 * MIB,
  blockBytes: 16 * 1024,
  logSegmentBytes: 8 * MIB,
  segmentRows: 2 ** 20,
  loadChunkBytes: 256 * MIB,
}

const KEYS = [
  'sasi_indexes_enabled',
  'materialized_views_enabled',
  'default_secondary_index',
  'commitlog_sync',
  'commitlog_sync_period',
  'memtable_heap_space',
  'file_cache_size',
]
const SIZES = { KiB: 1024, MiB: MIB, GiB: 1024 * MIB }
const DURATIONS = { ms: 1, s: 1000, m: 60_000 }

/** The defaults, with what the directory's `sibyl.yaml` says in Cassandra's names. Its other keys are listed. */
export function readSettings(files: FileSource, directory: string): { settings: Settings; warnings: string[] } {
  checkConfinement(files, directory)
  const path = join(directory, SETTINGS)
  if (files.kindOf(directory) !== 'directory' || files.kindOf(path) !== 'file')
    return { settings: DEFAULT_SETTINGS, warnings: [] }
  const given = readMapping(path, readWholeFile(files, path).toString())

  const choice = (key: string, choices: readonly string[]): string => {
    const value = (given.get(key) ?? choices[0]).toLowerCase()
    if (!choices.includes(value))
      throw misconfigured(`${path}: ${key} must be one of ${choices.join(', ')}, not ${value}`)
    return value
  }
  const quantity = (key: string, units: Readonly<Record<string, number>>, fallback: number): number => {
    const value = given.get(key)
    if (value === undefined) return fallback
    const match = new RegExp(`^([1-9]\\d{0,8}) ?(${Object.keys(units).join('|')})$`).exec(value)
    if (match) return Number(match[1]) * units[match[2]]
    throw misconfigured(
      `${path}: ${key} must be a whole number and one of ${Object.keys(units).join(', ')}, not ${value}`,
    )
  }

  const periodic = choice('commitlog_sync', ['batch', 'group', 'periodic']) === 'periodic'
  const settings: Settings = {
    ...DEFAULT_SETTINGS,
    sasiEnabled: choice('sasi_indexes_enabled', ['true', 'false']) === 'true',
    viewsEnabled: choice('materialized_views_enabled', ['true', 'false']) === 'true',
    defaultIndex: choice('default_secondary_index', ['legacy_local_table', 'sai']) === 'sai' ? 'sai' : 'legacy',
    syncPeriod: periodic ? quantity('commitlog_sync_period', DURATIONS, 10_000) : 0,
    memtableBytes: quantity('memtable_heap_space', SIZES, DEFAULT_SETTINGS.memtableBytes),
    cacheBytes: quantity('file_cache_size', SIZES, DEFAULT_SETTINGS.cacheBytes),
  }
  const unused = [...given.keys()].filter((key) => !KEYS.includes(key))
  const warning = `${path}: ${unused.join(', ')} has no effect in Sibyl, which reads ${KEYS.join(', ')}`
  return { settings, warnings: unused.length > 0 ? [warning] : [] }
}

function readMapping(path: string, text: string): Map<string, string> {
  let document: unknown
  try {
    document = parse(text) ?? {}
  } catch (error) {
    throw misconfigured(
      `${path} is not valid YAML: ${error instanceof Error ? error.message.split('\n')[0] : String(error)}`,
    )
  }
  if (typeof document !== 'object' || document === null || Array.isArray(document)) {
    throw misconfigured(`${path} must hold lines of the form "name: value"`)
  }
  const entries = Object.entries(document).filter(([, value]) => value !== null)
  return new Map(entries.map(([key, value]) => [key, String(value)]))
}
