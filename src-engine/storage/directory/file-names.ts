import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { FileSource, FileSystem } from '../file-system'
import { realPath } from '../real-path'

export const MANIFEST = 'sibyl.manifest'
export const SPARE_MANIFEST = 'sibyl.manifest.spare'
export const MANIFESTS: readonly string[] = [MANIFEST, SPARE_MANIFEST]
/** Where each of those is written before it takes its place. */
export const NEW_MANIFESTS: readonly string[] = MANIFESTS.map((name) => `${name}.new`)
export const LOG_MARK = 'sibyl.logmark'
export const LOCK = 'sibyl.lock'
export const RESERVE = 'sibyl.reserve'
export const SETTINGS = 'sibyl.yaml'
export const LOG_FOLDER = 'commitlog'
export const TABLE_FOLDER = 'sstables'
export const SNAPSHOT_FOLDER = 'sibyl.snapshots'
export const COPY_FOLDER = 'sibyl.copies'
export const RESTORE_FOLDER = 'sibyl.restore'

export const OWN_NAMES: readonly string[] = [
  ...MANIFESTS,
  ...NEW_MANIFESTS,
  LOG_MARK,
  LOCK,
  RESERVE,
  SETTINGS,
  LOG_FOLDER,
  TABLE_FOLDER,
  SNAPSHOT_FOLDER,
  COPY_FOLDER,
  RESTORE_FOLDER,
]

/** Whether a data directory keeps this absolute path for itself, in any letter case, be there a file or not. */
export function isDataFile(files: FileSystem, path: string): boolean {
  const folder = dirname(path)
  if (folder === path) return false
  const isOwn = OWN_NAMES.includes(basename(path).toLowerCase()) && files.kindOf(join(folder, MANIFEST)) === 'file'
  return isOwn || isDataFile(files, folder)
}

/** Whether opening this path could open a lock file. Closing it again would drop the lock. */
export function isLockFile(path: string): boolean {
  const names = existsSync(path) ? [path, realPath(path)] : [path]
  return names.some((name) => basename(name).toLowerCase() === LOCK)
}

/** The files of all tables share one sequence of numbers. Log segments are numbered by their first frame. */
export type FileKind = 'data' | 'index' | 'overlap' | 'log'

export interface NumberedFile {
  readonly kind: FileKind
  readonly number: number
}

export function pathOf(directory: string, { kind, number }: NumberedFile): string {
  return join(directory, kind === 'log' ? LOG_FOLDER : TABLE_FOLDER, `${String(number).padStart(8, '0')}.${kind}`)
}

/** Undefined for a name that Sibyl would not give. */
function parseFileName(name: string): NumberedFile | undefined {
  const match = /^(\d{8,15})\.(data|index|overlap|log)$/.exec(name)
  return match ? { kind: match[2] as FileKind, number: Number(match[1]) } : undefined
}

/** The files in one of the directory's two folders that Sibyl could have put there. */
export function numberedFiles(
  files: FileSource,
  directory: string,
  folder: typeof LOG_FOLDER | typeof TABLE_FOLDER,
): NumberedFile[] {
  return files
    .list(join(directory, folder))
    .flatMap(({ name }) => parseFileName(name) ?? [])
    .filter(({ kind }) => (kind === 'log') === (folder === LOG_FOLDER))
}
