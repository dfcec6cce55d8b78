import { lstatSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { SibylError } from '../../errors'
import { notSibyls } from './confinement'
import { LOCK } from './file-names'

export interface DirectoryLock {
  release(): void
}

/**
 * Holds an exclusive transaction on an empty SQLite file, which the kernel ends if the process dies. Nothing else in the
 * process may open that file: on POSIX systems, closing any descriptor of it drops the lock.
 */
export function lockDirectory(directory: string): DirectoryLock {
  const path = join(directory, LOCK)
  // SQLite would change a real database, which could be a hard link to somebody's own.
  const found = lstatSync(path, { throwIfNoEntry: false })
  if (found && !(found.isFile() && found.size === 0)) throw notSibyls(path, 'not an empty file', 'Delete it.')
  let connection: Sqlite.Database | undefined
  try {
    const held = (connection = new Sqlite(path, { timeout: 0 }))
    held.pragma('journal_mode = MEMORY')
    held.exec('BEGIN EXCLUSIVE')
    return { release: (): void => void held.close() }
  } catch (error) {
    connection?.close()
    if (!(error instanceof Sqlite.SqliteError)) throw error
    if (error.code === 'SQLITE_BUSY') {
      throw new SibylError('locked', `${directory} is locked: another Sibyl window, command or program has it open`)
    }
    throw new SibylError('io', `Cannot lock ${directory}, which must be writable: ${error.message}`)
  }
}
