import { join } from 'node:path'
import { openDatabase, type HostedDatabase } from '../../src-engine/query'
import { BlockCache, BlockFile, readWholeFile } from '../../src-engine/storage'
import { numbers, run } from '../engine/open-table'
import { type MemoryFileSystem } from '../support/memory-file-system'
import { CREATE_KEYSPACE } from '../support/scratch'
import { Bench, clock, contentOf } from './sample-directory'
import { ticks } from './workload'

const SCHEMA = `${CREATE_KEYSPACE}; USE ks; CREATE TABLE t (k int PRIMARY KEY, v text, n int);`
export const insert = (k: number) => `INSERT INTO ks.t (k, v, n) VALUES (${k}, 'value ${k}', ${k % 10});`
export const upTo = (count: number) => Array.from({ length: count }, (_, k) => k)

export async function created(script: string, settings = {}) {
  const bench = new Bench()
  const files = await bench.disk(new Map())
  const db = await openDatabase(bench.directory, { files, clock, settings: { blockBytes: 128, ...settings } })
  await run(db, SCHEMA + script)
  return { bench, files, db }
}

export function overwrite(files: MemoryFileSystem, path: string, change: (bytes: Buffer) => Buffer | number) {
  const stored = readWholeFile(files, path)
  const changed = change(stored)
  const file = files.openToWrite(path)
  file.truncate(0)
  file.write(0, typeof changed === 'number' ? stored : changed)
  file.close()
}

/** Spoils the middle block of a column. */
export function spoil(files: MemoryFileSystem, path: string, column: string) {
  const file = new BlockFile(files, path, new BlockCache(0))
  const addresses = file.column(column).addresses()
  file.close()
  overwrite(files, path, (bytes) => (bytes[addresses[addresses.length >> 1][0]] ^= 0x55))
}

export function pathsIn(files: MemoryFileSystem, directory: string, ending: string) {
  return [...contentOf(files, directory).keys()]
    .filter((name) => name.endsWith(ending))
    .map((name) => join(directory, name))
}

export async function keysIn(bench: Bench, files: MemoryFileSystem, directory = bench.directory) {
  const db = await bench.open(files, directory)
  return numbers(db, 'SELECT k FROM ks.t').finally(() => db.close())
}

export async function untilIdle(db: HostedDatabase) {
  while ((await db.ask('backgroundWork', null)).length > 0) await ticks(1)
}
