import { dirname, join } from 'node:path'
import { corrupt, invalid, SibylError } from '../../errors'
import type { FileSystem } from '../file-system'
import { lockDirectory } from './directory-lock'
import type { DirectoryLock } from './directory-lock'
import { LOCK, LOG_FOLDER, MANIFEST, NEW_MANIFEST, SETTINGS, SNAPSHOT_FOLDER, TABLE_FOLDER } from './file-names'
import { EMPTY_MANIFEST, readManifest, removeUnlistedFiles, writeManifest } from './manifest'
import type { Manifest } from './manifest'
import { checkNodeSupport } from './node-support'

/** What may lie in a directory that still counts as empty: our own first files, and what systems leave everywhere. */
const IGNORED = new Set([LOCK, NEW_MANIFEST, SETTINGS, '.DS_Store', 'Thumbs.db', 'desktop.ini', 'lost+found'])
const CASSANDRA_FILE = /-(Data|Statistics)\.db$|^CommitLog-.*\.log$|^cassandra\.yaml$/
/** How many folders are searched for Cassandra's files, only to name them in the refusal. */
const FOLDERS_SEARCHED = 200

/**
 * Locks a data directory, makes it if that is allowed and needed, and removes what unfinished work left in it.
 * A directory that is refused is not changed at all.
 */
export async function claimDirectory(
  files: FileSystem,
  directory: string,
  create: boolean,
): Promise<{ lock: DirectoryLock; manifest: Manifest }> {
  checkNodeSupport()
  const kind = files.kindOf(directory)
  if (kind === 'file' || kind === 'special')
    throw new SibylError('foreign-directory', `${directory} is a file, not a data directory`)
  const hasManifest = (): boolean => files.kindOf(join(directory, MANIFEST)) === 'file'
  if (hasManifest()) {
    readManifest(files, directory)
  } else {
    if (kind === 'directory') refuseContent(files, directory)
    if (!create) throw invalid(`${directory} ${kind === 'absent' ? 'does not exist' : 'holds no database yet'}`)
    files.makeDirectory(directory)
    if (kind === 'absent') await files.syncDirectory(dirname(directory))
  }

  const lock = lockDirectory(directory)
  try {
    if (!hasManifest()) await writeManifest(files, directory, EMPTY_MANIFEST)
    // Read again, since another process may have changed it until the lock was ours.
    const manifest = readManifest(files, directory)
    for (const folder of [LOG_FOLDER, TABLE_FOLDER]) files.makeDirectory(join(directory, folder))
    await files.syncDirectory(directory)
    removeUnlistedFiles(files, directory, manifest, () => true)
    removeSnapshots(files, directory)
    return { lock, manifest }
  } catch (error) {
    lock.release()
    throw error
  }
}

/** Deletes the directory's temporary snapshots, none of which may be in use. */
export function removeSnapshots(files: FileSystem, directory: string): void {
  try {
    files.removeTree(join(directory, SNAPSHOT_FOLDER))
  } catch {
    // What stays takes only space, until the directory is next opened.
  }
}

function refuseContent(files: FileSystem, directory: string): void {
  const names = files
    .list(directory)
    .map((entry) => entry.name)
    .filter((name) => !IGNORED.has(name))
    .sort()
  if (names.length === 0) return
  if (names.includes(TABLE_FOLDER) && files.kindOf(join(directory, LOCK)) === 'file') {
    throw corrupt(directory, `its ${MANIFEST} is missing`)
  }
  const cassandraFile = findCassandraFile(files, directory)
  const content = cassandraFile
    ? `Cassandra's own files (${cassandraFile}), which Sibyl cannot open`
    : `other files (${names.slice(0, 3).join(', ')}${names.length > 3 ? ` and ${names.length - 3} more` : ''})`
  throw new SibylError(
    'foreign-directory',
    `${directory} is not a Sibyl data directory: it holds ${content}. Choose an empty or new folder.`,
  )
}

function findCassandraFile(files: FileSystem, directory: string): string | undefined {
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
