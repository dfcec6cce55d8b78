import { basename, dirname, join } from 'node:path'
import { invalid, SibylError } from '../../errors'
import { windowsNameFault } from '../../types'
import { tryToRemove } from '../file-system'
import type { FileSystem } from '../file-system'
import { checkConfinement } from './confinement'
import { lockDirectory } from './directory-lock'
import type { DirectoryLock } from './directory-lock'
import {
  LOCK,
  LOG_FOLDER,
  MANIFEST,
  NEW_MANIFESTS,
  RESTORE_FOLDER,
  SPARE_MANIFEST,
  numberedFiles,
  SETTINGS,
  SNAPSHOT_FOLDER,
  TABLE_FOLDER,
} from './file-names'
import { newManifest, readManifest, writeManifest } from './manifest'
import type { Manifest } from './manifest'
import { checkNodeSupport } from './node-support'

/** What may lie in a directory that still counts as empty: our own first files, and what systems leave everywhere. */
const FIRST_FILES: readonly string[] = [LOCK, ...NEW_MANIFESTS, SPARE_MANIFEST, RESTORE_FOLDER, SETTINGS]
const LEFT_BY_SYSTEMS: readonly RegExp[] = [
  /^(\._.*|\.DS_Store|\.localized|Icon\r|\.fseventsd|\.Spotlight-V100|\.Trashes|\.TemporaryItems)$/,
  /^(Thumbs\.db|desktop\.ini|\$RECYCLE\.BIN|System Volume Information)$/i,
  /^(lost\+found|\.directory|\.Trash-\d+)$/,
]
const CASSANDRA_FILE = /-(Data|Statistics)\.db$|^CommitLog-.*\.log$|^cassandra\.yaml$/
/** How many folders are searched for Cassandra's files. */
const FOLDERS_SEARCHED = 200

/**
 * Locks a data directory, makes it if that is allowed and needed, and removes what unfinished work left outside its tables' folder.
 * A directory that is refused is not changed at all.
 */
export async function claimDirectory(
  files: FileSystem,
  directory: string,
  create: boolean,
): Promise<{ lock: DirectoryLock; manifest: Manifest }> {
  checkNodeSupport()
  const kind = files.kindOf(directory)
  checkConfinement(files, directory)
  const hasManifest = (): boolean => files.kindOf(join(directory, MANIFEST)) === 'file'
  if (isDataDirectory(files, directory)) {
    readManifest(files, directory)
  } else {
    refuseForeign(files, directory)
    if (!create) throw invalid(`${directory} ${kind === 'absent' ? 'does not exist' : 'holds no database yet'}`)
    await makeDurably(files, directory)
  }

  const lock = lockDirectory(directory)
  try {
    if (!hasManifest()) await writeManifest(files, directory, newManifest())
    // Read again, since another process may have changed it until the lock was ours.
    const manifest = readManifest(files, directory)
    for (const folder of [LOG_FOLDER, TABLE_FOLDER]) files.makeDirectory(join(directory, folder))
    await files.syncDirectory(directory)
    tryToRemove(() => files.removeTree(join(directory, SNAPSHOT_FOLDER)))
    for (const path of NEW_MANIFESTS.map((name) => join(directory, name))) {
      if (files.kindOf(path) === 'file') tryToRemove(() => files.remove(path))
    }
    // A file that could not be deleted keeps its number, or a new file would be written over its content.
    const nextFileNumber = numberedFiles(files, directory, TABLE_FOLDER).reduce(
      (next, { number }) => Math.max(next, number + 1),
      manifest.nextFileNumber,
    )
    return { lock, manifest: { ...manifest, nextFileNumber } }
  } catch (error) {
    lock.release()
    throw error
  }
}

/** Makes the folder and its parents where they are absent. One that is there may be as new, and its name unsynced. */
export async function makeDurably(files: FileSystem, folder: string): Promise<void> {
  const parent = dirname(folder)
  if (parent !== folder && files.kindOf(folder) === 'absent') {
    refuseUnusableName(folder)
    await makeDurably(files, parent)
    files.makeDirectory(folder)
  }
  await files.syncDirectory(parent)
}

export function refuseUnusableName(folder: string): void {
  const fault = process.platform === 'win32' && windowsNameFault(basename(folder))
  if (fault) throw invalid(`Cannot create ${folder}: ${fault}`)
}

/** Also if its manifest is missing. */
export function isDataDirectory(files: FileSystem, directory: string): boolean {
  const kindOf = (name: string): string => files.kindOf(join(directory, name))
  if (files.kindOf(directory) !== 'directory') return false
  if (kindOf(MANIFEST) === 'file') return true
  return kindOf(TABLE_FOLDER) === 'directory' && [LOCK, SPARE_MANIFEST].some((name) => kindOf(name) === 'file')
}

export function isLeftBySystems(name: string): boolean {
  return LEFT_BY_SYSTEMS.some((pattern) => pattern.test(name))
}

/** For a path that is no data directory. Throws unless one could be made there. */
export function refuseForeign(files: FileSystem, directory: string): void {
  const kind = files.kindOf(directory)
  if (kind === 'absent') return
  if (kind !== 'directory') throw new SibylError('foreign-directory', `${directory} is a file, not a data directory`)
  const names = files
    .list(directory)
    .map((entry) => entry.name)
    .filter((name) => !FIRST_FILES.includes(name) && !isLeftBySystems(name))
    .sort()
  if (names.length === 0) return
  const cassandraFile = findCassandraFile(files, directory)
  const content = cassandraFile
    ? `Cassandra's own files (${cassandraFile})`
    : `other files (${names.slice(0, 3).join(', ')}${names.length > 3 ? ` and ${names.length - 3} more` : ''})`
  const remedy = cassandraFile
    ? 'Load them into another folder with: sibyl import-sstables DIR PATH'
    : 'Choose an empty or new folder.'
  throw new SibylError(
    'foreign-directory',
    `${directory} is not a Sibyl data directory: it holds ${content}. ${remedy}`,
  )
}

/** A file that shows the folder to be Cassandra's, by its path from there. It only lists, and no more than a few folders. */
export function findCassandraFile(files: FileSystem, directory: string): string | undefined {
  const folders = ['']
  for (let i = 0; i < Math.min(folders.length, FOLDERS_SEARCHED); i++) {
    try {
      for (const { name, isDirectory } of files.list(join(directory, folders[i]))) {
        if (isDirectory) folders.push(join(folders[i], name))
        else if (CASSANDRA_FILE.test(name)) return join(folders[i], name)
      }
    } catch {
      // A folder that cannot be read does not change the refusal.
    }
  }
  return undefined
}
