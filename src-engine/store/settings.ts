import { join } from 'node:path'
import { isAlias, isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml'
import { misconfigured } from '../errors'
import { checkConfinement, SETTINGS } from '../storage'
import type { FileSource } from '../storage'

const MIB = 2 ** 20
/** Twice the cassandra.yaml that Cassandra ships. */
const LARGEST_FILE = MIB / 4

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
  const given = readMapping(path, readText(files, path))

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

function readText(files: FileSource, path: string): string {
  const file = files.openToRead(path)
  try {
    if (file.size > LARGEST_FILE) throw misconfigured(`${path} may have at most ${LARGEST_FILE / 1024} KiB`)
    return file.read(0, file.size).toString()
  } finally {
    file.close()
  }
}

/** It walks no deeper than the top level, so an alias is never expanded into copies. */
function readMapping(path: string, text: string): Map<string, string> {
  const notYaml = (cause: string): Error => misconfigured(`${path} is not valid YAML: ${cause.split('\n')[0]}`)
  const lineCounter = new LineCounter()
  // The library's own test of the keys compares each with all before it, and its own messages copy a line for each fault.
  const document = parseDocument(text, { uniqueKeys: false, prettyErrors: false, lineCounter })
  const { contents, errors } = document
  if (errors.length > 0) throw notYaml(`${errors[0].message} at line ${lineCounter.linePos(errors[0].pos[0]).line}`)
  if (contents === null || (isScalar(contents) && contents.value === null)) return new Map()
  if (!isMap(contents)) throw misconfigured(`${path} must hold lines of the form "name: value"`)
  const spell = (node: unknown): string | null => {
    if (isScalar(node)) return node.value === null ? null : String(node.value)
    return isNode(node) && node.range ? text.slice(node.range[0], node.range[1]).trim() : null
  }
  const seen = new Set<string>()
  const given = new Map<string, string>()
  for (const pair of contents.items) {
    const key = String(spell(pair.key))
    if (seen.has(key)) throw notYaml(`it has ${key} twice`)
    seen.add(key)
    const value = spell((KEYS.includes(key) && isAlias(pair.value) && pair.value.resolve(document)) || pair.value)
    if (value !== null) given.set(key, value)
  }
  return given
}
