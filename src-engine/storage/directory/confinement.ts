import { join } from 'node:path'
import { SibylError } from '../../errors'
import type { FileSource } from '../file-system'
import { COPY_FOLDER, LOCK, LOG_FOLDER, OWN_NAMES, TABLE_FOLDER } from './file-names'

/** Snapshots are only ever deleted, which follows no link. */
const SEARCHED_FOLDERS: readonly string[] = [LOG_FOLDER, TABLE_FOLDER, COPY_FOLDER]
/** Sibyl's lock has none. SQLite would play one back, and a journal can name another file for it to delete. */
const LOCK_SIDE_FILES: readonly string[] = ['journal', 'wal', 'shm'].map((ending) => `${LOCK}-${ending}`)

export function notSibyls(path: string, what: string, remedy: string): SibylError {
  return new SibylError(
    'foreign-directory',
    `${path} is ${what}. Sibyl makes no such file, and it could lead outside the directory. ${remedy}`,
  )
}

/**
 * Throws if anything that Sibyl would open in the directory could lead out of it. Call it before any file there is read.
 * The directory itself may be reached through links. Names count in any letter case, as they do on some disks.
 */
export function checkConfinement(files: FileSource, directory: string): void {
  if (files.kindOf(directory) !== 'directory') return
  for (const { name, isDirectory, isIrregular } of files.list(directory)) {
    const [path, own] = [join(directory, name), name.toLowerCase()]
    if (LOCK_SIDE_FILES.includes(own)) throw notSibyls(path, 'a side file of SQLite', 'Delete it.')
    if (isIrregular && OWN_NAMES.includes(own)) throw irregular(path)
    const inner = isDirectory && SEARCHED_FOLDERS.includes(own) && files.list(path).find((entry) => entry.isIrregular)
    if (inner) throw irregular(join(path, inner.name))
  }
}

function irregular(path: string): SibylError {
  return notSibyls(path, 'a symbolic link, a pipe or a device', 'Put a real file or folder in its place, or delete it.')
}
