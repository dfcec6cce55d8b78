import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import { corrupt, SibylError } from '../../errors'
import { EMPTY_SCHEMA } from '../../schema'
import type { Schema } from '../../schema'
import { readWholeFile, tryToRemove } from '../file-system'
import type { FileSystem } from '../file-system'
import { MANIFEST, NEW_MANIFEST, numberedFiles, pathOf, TABLE_FOLDER } from './file-names'
import { checkedManifest } from './manifest-shape'

/** The version of the directory as a whole. It rises whenever an older Sibyl could not read one of its files. */
export const FORMAT_VERSION = 1
const MAGIC = 'SIBYL-MANIFEST'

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
}

export interface Manifest {
  readonly schema: Schema
  /** By table id, for every table of the schema. */
  readonly tables: Readonly<Record<number, TableEntry>>
  readonly nextFileNumber: number
  /** The first commit log frame that recovery needs. */
  readonly logStart: number
  readonly lastWriteTime: number
}

export const EMPTY_MANIFEST: Manifest = {
  schema: EMPTY_SCHEMA,
  tables: {},
  nextFileNumber: 1,
  logStart: 1,
  lastWriteTime: 0,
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

export function readManifest(files: FileSystem, directory: string): Manifest {
  const path = join(directory, MANIFEST)
  const bytes = readWholeFile(files, path)
  const bodyStart = bytes.indexOf('\n') + 1
  const [magic, version, checksum] = bytes.toString('latin1', 0, bodyStart).trim().split(' ')
  if (magic !== MAGIC) throw corrupt(path, 'it does not start as a manifest does')
  if (Number(version) > FORMAT_VERSION) {
    throw new SibylError(
      'newer-format',
      `${directory} was written by a newer Sibyl: its format is ${version}, and this version reads up to ` +
        `${FORMAT_VERSION}. Upgrade Sibyl to open it.`,
    )
  }
  const body = bytes.subarray(bodyStart)
  if (version !== String(FORMAT_VERSION) || checksum !== String(crc32(body))) {
    throw corrupt(path, 'it fails its checksum')
  }
  try {
    return checkedManifest(JSON.parse(body.toString()))
  } catch (error) {
    throw corrupt(path, `it is not as Sibyl writes it (${(error as Error).message})`)
  }
}

/** Replaces the manifest in one step, durably. The files that it names must be durable already. */
export async function writeManifest(files: FileSystem, directory: string, manifest: Manifest): Promise<void> {
  await stageManifest(files, directory, manifest)
  await installManifest(files, directory)
}

/** Writes the next manifest beside the present one. If this fails, the directory is as it was. */
export async function stageManifest(files: FileSystem, directory: string, manifest: Manifest): Promise<void> {
  const body = Buffer.from(JSON.stringify(manifest) + '\n')
  const header = Buffer.from(`${MAGIC} ${FORMAT_VERSION} ${crc32(body)}\n`)
  const path = join(directory, NEW_MANIFEST)
  try {
    files.remove(path)
    const file = files.openToWrite(path)
    try {
      file.write(0, Buffer.concat([header, body]))
      await file.sync()
    } finally {
      file.close()
    }
  } catch (error) {
    tryToRemove(() => files.remove(path))
    throw error
  }
}

/** Follows `stageManifest`. If this fails, either manifest may be the directory's. */
export async function installManifest(files: FileSystem, directory: string): Promise<void> {
  files.rename(join(directory, NEW_MANIFEST), join(directory, MANIFEST))
  await files.syncDirectory(directory)
}
