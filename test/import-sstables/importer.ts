import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { openDatabase } from '../../src-engine/query'
import type { SSTablesRequest } from '../../src-engine/query/calls/sstables-api'
import type { EngineOptions } from '../../src-engine/query/database'
import { nodeFileSystem } from '../../src-engine/storage'
import type { FileSystem } from '../../src-engine/storage'
import { CASSANDRA_FILES } from '../support/cassandra-files'
import { scratchFolder } from '../support/scratch'

/** What the first of the two nodes in `replicas` answered, each row as JSON text. See test/sstables/record-replicas.mjs. */
export const REPLICAS: { now: number; tables: Record<string, string[]> } = JSON.parse(
  readFileSync(join(CASSANDRA_FILES, 'replicas.json'), 'utf8'),
)

/** Nothing here outlives a power cut, so nothing is synced. */
export const UNSYNCED: FileSystem = {
  ...nodeFileSystem,
  openToWrite: (path) => ({ ...nodeFileSystem.openToWrite(path), sync: async () => {} }),
  syncDirectory: async () => {},
}

/** A part that ends in a hyphen stands for the first folder whose name starts so. */
export function within(folder: string, path: string) {
  const step = (parent: string, part: string) =>
    join(
      parent,
      part.endsWith('-')
        ? String(
            readdirSync(parent)
              .sort()
              .find((name) => name.startsWith(part)),
          )
        : part,
    )
  return path.split('/').reduce(step, folder)
}

export const fixture = (path: string) => within(CASSANDRA_FILES, path)

/** A copy that the test may change, at `name` in a new folder. */
export function copyOf(path: string, name = 'copy') {
  const copy = join(scratchFolder(), name)
  cpSync(fixture(path), copy, { recursive: true })
  return copy
}

export function schemaFile(cql: string) {
  const path = join(scratchFolder(), 'given.cql')
  writeFileSync(path, cql)
  return path
}

export async function importer(options: EngineOptions & { now?: number } = {}, directory = scratchFolder()) {
  let { now = REPLICAS.now } = options
  const db = await openDatabase(directory, { files: UNSYNCED, clock: { now: () => now }, ...options })
  onTestFinished(() => db.close())
  const request = (paths: string | string[], more = {}): SSTablesRequest => ({ paths: [paths].flat(), ...more })
  const run = (paths: string | string[], more: Partial<SSTablesRequest> = {}, control = {}) =>
    db.ask('importSSTables', request(paths, more), control)
  return {
    db,
    directory,
    run,
    sleep: (seconds: number) => void (now += seconds * 1000),
    preview: (paths: string | string[], more: Partial<SSTablesRequest> = {}) =>
      db.ask('previewSSTables', request(paths, more)),
    /** Every chosen table must load. */
    async load(paths: string | string[], more: Partial<SSTablesRequest> = {}) {
      const { plan, tables } = await run(paths, more)
      expect([...plan.problems, ...tables.flatMap(({ causes }) => causes)]).toEqual([])
      return tables
    },
    /** Sorted, as a node with another partitioner has another order. */
    json: async (from: string) =>
      (await db.execute(`SELECT JSON * FROM ${from}`)).rows.map((row) => String(row['[json]'])).sort(),
    values: async (cql: string) => (await db.execute(cql)).rows.map((row) => Object.values(row)),
  }
}
