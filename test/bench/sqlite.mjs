import Database from 'better-sqlite3'
import { join } from 'node:path'

function connect(folder) {
  const db = new Database(join(folder, 'people.db'))
  db.pragma('journal_mode = WAL')
  db.pragma(`cache_size = ${-256 * 1024}`)
  return db
}

/** Gives the milliseconds taken. The VACUUM only serves the size, and is not timed. */
export function loadSqlite(folder, people) {
  const db = connect(folder)
  const start = performance.now()
  db.transaction(() => {
    db.exec(
      'CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT, country TEXT, age INTEGER, joined INTEGER, score INTEGER, bio TEXT)',
    )
    const insert = db.prepare('INSERT INTO people VALUES (?, ?, ?, ?, ?, ?, ?)')
    for (const p of people) insert.run(p.id, p.name, p.country, p.age, p.joined, p.score, p.bio)
    db.exec(`
      CREATE INDEX by_name ON people (name COLLATE NOCASE);
      CREATE INDEX by_country ON people (country);
      CREATE INDEX by_age ON people (age);
      CREATE INDEX by_joined ON people (joined);
      CREATE VIRTUAL TABLE names USING fts5(name, content = people, content_rowid = id, tokenize = trigram);
      CREATE VIRTUAL TABLE bios USING fts5(bio, content = people, content_rowid = id, tokenize = porter, detail = none);
      INSERT INTO names (names) VALUES ('rebuild'), ('optimize');
      INSERT INTO bios (bios) VALUES ('rebuild'), ('optimize');
      ANALYZE`)
  })()
  const elapsed = performance.now() - start
  db.exec('VACUUM')
  db.close()
  return elapsed
}

export function openSqlite(folder) {
  const db = connect(folder)
  return {
    version: db.prepare('SELECT sqlite_version()').pluck().get(),
    /** A function that runs the query once, and gives its rows and milliseconds. */
    timer(sql) {
      const statement = db.prepare(sql)
      return (values) => {
        const start = performance.now()
        const rows = statement.all(values)
        return { elapsed: performance.now() - start, rows }
      }
    },
    close: () => db.close(),
  }
}
