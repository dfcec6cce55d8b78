import Sqlite from 'better-sqlite3'
import { SibylError } from '../../src-engine/errors'

/** Runs a change of the user store, with an error that names its file. */
export function writing(sqlite: Sqlite.Database, write: () => unknown): void {
  try {
    write()
  } catch (error) {
    if (!(error instanceof Sqlite.SqliteError)) throw error
    const cause = error.code === 'SQLITE_FULL' ? 'the disk is full' : error.message
    throw new SibylError('io', `Cannot save the history and settings in ${sqlite.name}: ${cause}`)
  }
}

/** For what nobody asked to have kept. A full disk must not fail the work that it follows, which may be making room. */
export function tryToKeep(keep: () => void): void {
  try {
    keep()
  } catch (error) {
    if (!(error instanceof SibylError && error.code === 'io')) throw error
  }
}
