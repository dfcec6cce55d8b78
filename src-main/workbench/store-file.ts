import Sqlite from 'better-sqlite3'
import { statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { SibylError, toErrorData } from '../../src-engine/errors'
import { codeOf, isOutOfRoom } from '../../src-engine/storage/file-fault'
import { nodeFileSystem } from '../../src-engine/storage/file-system'
import { migrate } from './store-migrations'

function isFull(error: unknown): boolean {
  return isOutOfRoom(error) || codeOf(error) === 'SQLITE_FULL'
}

/** SQLite reports a quota as a failed write, and a disk with no room for a name as a file that it cannot open. */
function isRefused(error: unknown): boolean {
  return isFull(error) || ['SQLITE_IOERR_WRITE', 'SQLITE_CANTOPEN'].includes(codeOf(error))
}

function failure(verb: 'open' | 'save', path: string, error: unknown): SibylError {
  if (error instanceof SibylError) return error
  let cause = isFull(error) ? 'the disk is full' : toErrorData(error).message
  if (codeOf(error) === 'SQLITE_BUSY')
    cause = 'another Sibyl has it to itself, as after a start on a full disk. Quit that one.'
  return new SibylError('io', `Cannot ${verb} the history and settings in ${path}: ${cause}`)
}

function containsWords(text: string, words: string): number {
  const folded = text.toLowerCase()
  return Number(words.split(/\s+/).every((word: string) => folded.includes(word)))
}

/** Tabs are saved at each keystroke, which must not wait for the disk. With no room to start a log, they do wait. */
function useLog(sqlite: Sqlite.Database): void {
  try {
    sqlite.pragma('journal_mode = WAL')
    sqlite.pragma('synchronous = NORMAL')
  } catch (error) {
    if (!isRefused(error)) throw error
  }
  // The first read makes the files that go with the log.
  sqlite.pragma('user_version')
}

/** Sharing the file takes another of 32 KiB. Where the disk has no room for that, this host has the file to itself. */
function connect(path: string, locking: 'NORMAL' | 'EXCLUSIVE' = 'NORMAL'): Sqlite.Database {
  const sqlite = new Sqlite(path)
  try {
    sqlite.pragma(`locking_mode = ${locking}`)
    migrate(sqlite, path)
    useLog(sqlite)
    return sqlite.function('contains_words', { deterministic: true }, containsWords)
  } catch (error) {
    sqlite.close()
    if (codeOf(error).startsWith('SQLITE_IOERR_SHM') && locking === 'NORMAL') return connect(path, 'EXCLUSIVE')
    throw error
  }
}

/** `workbench.sqlite`. Where the disk has no room to make it, it reads as empty, and each change tries again. */
export class StoreFile {
  /** For reading. It is another once the file has been made. */
  sqlite: Sqlite.Database
  private readonly path: string

  constructor(home: string) {
    this.path = join(home, 'workbench.sqlite')
    try {
      this.sqlite = this.make()
    } catch (error) {
      const isUnmade = isRefused(error) && !statSync(this.path, { throwIfNoEntry: false })?.size
      if (!isUnmade) throw failure('open', this.path, error)
      this.sqlite = connect(':memory:')
    }
  }

  /** Runs each statement with the same values, all or none. An error names the file. */
  change(statements: readonly string[], ...values: unknown[]): void {
    try {
      const { sqlite: before } = this
      const sqlite = (this.sqlite = before.memory && before.open ? this.make() : before)
      if (sqlite !== before) before.close()
      sqlite.transaction(() => statements.forEach((sql: string) => sqlite.prepare(sql).run(...values))).immediate()
    } catch (error) {
      throw codeOf(error) ? failure('save', this.path, error) : error
    }
  }

  close(): void {
    this.sqlite.close()
  }

  private make(): Sqlite.Database {
    // History holds the user's data, so the folder is theirs alone.
    nodeFileSystem.makeDirectory(dirname(this.path), 'private')
    return connect(this.path)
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
