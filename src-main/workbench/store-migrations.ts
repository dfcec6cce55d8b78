import type Sqlite from 'better-sqlite3'
import { SibylError } from '../../src-engine/errors'

/** The file's `user_version` is the number of these that it has had. Add to the end, and never edit one. */
const MIGRATIONS: readonly string[] = [
  `CREATE TABLE settings (name TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;
   CREATE TABLE workspaces (location TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;
   CREATE TABLE recent_directories (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     path TEXT NOT NULL UNIQUE,
     opened_at INTEGER NOT NULL
   ) STRICT;
   CREATE TABLE history (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     location TEXT NOT NULL,
     keyspace TEXT,
     ran_at INTEGER NOT NULL,
     milliseconds REAL NOT NULL,
     status TEXT NOT NULL,
     text TEXT NOT NULL
   ) STRICT;
   CREATE INDEX history_by_location ON history (location, id);`,
  `CREATE TABLE saved_queries (
     location TEXT NOT NULL,
     name TEXT NOT NULL,
     keyspace TEXT,
     saved_at INTEGER NOT NULL,
     text TEXT NOT NULL,
     PRIMARY KEY (location, name)
   ) STRICT;
   CREATE TABLE plans (
     location TEXT NOT NULL,
     tab TEXT NOT NULL,
     json TEXT NOT NULL,
     PRIMARY KEY (location, tab)
   ) STRICT;`,
  'CREATE TABLE clusters (location TEXT PRIMARY KEY, json TEXT NOT NULL, sealed BLOB, used_at INTEGER NOT NULL) STRICT',
]

export function migrate(sqlite: Sqlite.Database, file: string): void {
  const upgrade = sqlite.transaction(() => {
    const version = sqlite.pragma('user_version', { simple: true }) as number
    if (version === MIGRATIONS.length) return
    if (version > MIGRATIONS.length) {
      throw new SibylError('newer-format', `${file} was written by a newer version of Sibyl`)
    }
    for (const migration of MIGRATIONS.slice(version)) sqlite.exec(migration)
    sqlite.pragma(`user_version = ${MIGRATIONS.length}`)
  })
  upgrade.immediate()
}
