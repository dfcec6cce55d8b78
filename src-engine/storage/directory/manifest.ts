import { randomInt } from 'node:crypto'
import { join } from 'node:path'
import { damaged, SibylError } from '../../errors'
import { EMPTY_SCHEMA } from '../../schema'
import type { Schema } from '../../schema'
import type { Seal } from '../blocks/block-format'
import { readWholeFile, tryToRemove } from '../file-system'
import type { FileSource, FileSystem } from '../file-system'
import type { LogEnd } from '../log/log-mark'
import { decodeText, encodeText } from './checked-text'
import type { TextFormat } from './checked-text'
import { MANIFEST, MANIFESTS, NEW_MANIFESTS, numberedFiles, pathOf, SPARE_MANIFEST, TABLE_FOLDER } from './file-names'
import { checkedManifest } from './manifest-shape'

/** The version of the directory as a whole. It rises whenever an older Sibyl could not read one of its files. */
export const FORMAT_VERSION = 1
const FORMAT: TextFormat = { magic: 'SIBYL-MANIFEST', version: FORMAT_VERSION }

/** The file numbers of an SSTable and of what is attached to it. */
export interface SSTableEntry {
  readonly data: number
  /** Absent if the table had no other SSTable when this one came. */
  readonly overlap?: number
  /** By index id. */
  readonly indexes: Readonly<Record<number, number>>
}

export interface TableEntry {
  readonly sstables: readonly SSTableEntry[]
  /** The table's writes up to this commit log frame are in its SSTables, or truncated. */
  readonly flushedThrough: number
  /** The second of the last import of Cassandra's SSTables. While it is set, no tombstone is purged: more may follow. */
  readonly importedAt?: number
}

export interface Manifest {
  /** Tells the directory from any but its snapshots. */
  readonly id: number
  /** Rises with each commit. */
  readonly generation: number
  readonly schema: Schema
  /** By table id, for every table of the schema. */
  readonly tables: Readonly<Record<number, TableEntry>>
  /** By file number, for every file of the tables. */
  readonly seals: Readonly<Record<number, Seal>>
  readonly nextFileNumber: number
  /** The first commit log frame that recovery needs. */
  readonly logStart: number
  /** The number of the file that has that frame, or will have it. */
  readonly firstSegment: number
  readonly logEnd: LogEnd
  readonly lastWriteTime: number
}

/** That of a new, empty directory. */
export function newManifest(): Manifest {
  return {
    id: randomInt(2 ** 31, 2 ** 32),
    generation: 0,
    schema: EMPTY_SCHEMA,
    tables: {},
    seals: {},
    nextFileNumber: 1,
    logStart: 1,
    firstSegment: 1,
    logEnd: { segment: 0, limit: 1 },
    lastWriteTime: 0,
  }
}

export function liveFileNumbers(manifest: Manifest): Set<number> {
  const entries = Object.values(manifest.tables).flatMap((table) => table.sstables)
  return new Set(entries.flatMap(({ data, overlap, indexes }) => [data, overlap ?? data, ...Object.values(indexes)]))
}

/** Deletes the chosen table files that the manifest does not list, where it can. Files with names that are not ours stay. */
export function removeUnlistedFiles(
  files: FileSystem,
  directory: string,
  manifest: Manifest,
  isChosen: (number: number) => boolean,
): void {
  const listed = liveFileNumbers(manifest)
  for (const file of numberedFiles(files, directory, TABLE_FOLDER)) {
    if (!listed.has(file.number) && isChosen(file.number)) tryToRemove(() => files.remove(pathOf(directory, file)))
  }
}

export function readManifestFile(files: FileSource, path: string): Manifest {
  if (files.kindOf(path) !== 'file') throw damaged(path, 'the file is missing')
  return decodeText(FORMAT, path, readWholeFile(files, path), checkedManifest)
}

/**
 * The later of the manifest and its spare, since a crash can come between their renames. A spare that is damaged is passed
 * over. The manifest itself must be sound, or the spare could be taken though it is a commit behind.
 */
export function readManifest(files: FileSource, directory: string): Manifest {
  const [path, sparePath] = MANIFESTS.map((name) => join(directory, name))
  const manifest = readManifestFile(files, path)
  if (areManifestsAlike(files, directory)) return manifest
  let spare = manifest
  try {
    spare = readManifestFile(files, sparePath)
  } catch (error) {
    if (!(error instanceof SibylError)) throw error
  }
  if (spare.id !== manifest.id) throw damaged(path, `it and ${sparePath} belong to different directories`)
  return spare.generation > manifest.generation ? spare : manifest
}

export function areManifestsAlike(files: FileSource, directory: string): boolean {
  const [path, sparePath] = MANIFESTS.map((name) => join(directory, name))
  return files.kindOf(sparePath) === 'file' && readWholeFile(files, path).equals(readWholeFile(files, sparePath))
}

/** Replaces the manifest in one step, durably. The files that it names must be durable already. */
export async function writeManifest(files: FileSystem, directory: string, manifest: Manifest): Promise<void> {
  await stageManifest(files, directory, manifest)
  await installManifest(files, directory)
}

/** Writes the next manifest and its spare beside the present ones. If this fails, the directory is as it was. */
export async function stageManifest(files: FileSystem, directory: string, manifest: Manifest): Promise<void> {
  const bytes = encodeText(FORMAT, manifest)
  const paths = NEW_MANIFESTS.map((name) => join(directory, name))
  const writes = paths.map(async (path) => {
    files.remove(path)
    const file = files.openToWrite(path)
    try {
      file.write(0, bytes)
      await file.sync()
    } finally {
      file.close()
    }
  })
  await Promise.allSettled(writes)
  await Promise.all(writes).catch((error: unknown) => {
    for (const path of paths) tryToRemove(() => files.remove(path))
    throw error
  })
}

/** Follows `stageManifest`. If this fails, either manifest may be the directory's. */
export async function installManifest(files: FileSystem, directory: string): Promise<void> {
  const [staged, stagedSpare] = NEW_MANIFESTS.map((name) => join(directory, name))
  files.rename(stagedSpare, join(directory, SPARE_MANIFEST))
  // A first manifest must not outlast a power cut without its spare.
  if (files.kindOf(join(directory, MANIFEST)) === 'absent') await files.syncDirectory(directory)
  files.rename(staged, join(directory, MANIFEST))
  await files.syncDirectory(directory)
}
