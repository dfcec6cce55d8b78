import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { openDatabase, type Database } from '../../src-engine/query'
import { schemaScript } from '../../src-engine/query/inspect'
import { MemoryFileSystem } from '../support/memory-file-system'
import { ANALYZERS, CREATE_KEYSPACE, SASI, scratchFolder } from '../support/scratch'
import { run } from './open-table'

const BRIEF = { defaults: false, internals: false }
const IN_KS = `${CREATE_KEYSPACE}; USE ks;`

const SCHEMAS = {
  'every option, kind of index and view': readFileSync('src-engine/query/system/testdata/schema.cql', 'utf8'),
  'the sample': readFileSync('resources/sample/nursery.cql', 'utf8'),
  'awkward names and comments': `${IN_KS}
    CREATE TYPE "text" ("select" int, "a;b" text);
    CREATE TYPE "A" (inner frozen<"text">);
    CREATE TYPE zz (v int); ALTER TYPE "text" ADD later frozen<zz>;
    CREATE TABLE "table" ("key;--" int, "from" text, "x""y" frozen<"A">, "line
      break" int, PRIMARY KEY ("key;--", "from")) WITH comment = 'it''s; -- not /* the end $$
      AND cdc = true;';
    CREATE INDEX "Index" ON "table" ("x""y");
    CREATE MATERIALIZED VIEW "select" AS SELECT * FROM "table" WHERE "key;--" IS NOT NULL AND "from" > 'a''; b' PRIMARY KEY ("from", "key;--");`,
  'dropped, re-added and renamed columns': `${IN_KS}
    CREATE TYPE old (v int);
    CREATE TABLE t (k int, c int, a int, b frozen<old>, s int STATIC, PRIMARY KEY (k, c));
    ALTER TABLE t DROP (a, b, s); DROP TYPE old; ALTER TABLE t ADD (a int, s int STATIC); ALTER TABLE t RENAME c TO b;
    CREATE INDEX ON t (a);
    CREATE MATERIALIZED VIEW v AS SELECT k, b FROM t WHERE k IS NOT NULL AND b IS NOT NULL PRIMARY KEY (b, k);`,
  'a static column that came after a view of all columns': `${IN_KS}
    CREATE TABLE t (k int, c int, s int STATIC, PRIMARY KEY (k, c)); ALTER TABLE t DROP s;
    CREATE MATERIALIZED VIEW v AS SELECT * FROM t WHERE k IS NOT NULL AND c IS NOT NULL PRIMARY KEY (c, k);
    ALTER TABLE t ADD s int STATIC; CREATE INDEX ON t (s) USING 'sai';`,
  'types that gained fields which their uses would refuse': `${IN_KS}
    CREATE TYPE loose (a int); CREATE TYPE keyed (a int); CREATE TYPE part (a int, b set<int>);
    CREATE TABLE t (k frozen<part>, c frozen<keyed>, v loose, PRIMARY KEY (k, c));
    ALTER TYPE loose ADD tags set<text>; ALTER TYPE loose ADD z int; ALTER TYPE keyed ADD span duration;`,
  'types that gained a collection, and then entered partition keys': `${IN_KS}
    CREATE TYPE u (a int); CREATE TYPE w (a int); CREATE TYPE x (a int);
    CREATE TABLE z (k int PRIMARY KEY, v w, f frozen<x>, g x);
    ALTER TYPE w ADD tags set<text>; CREATE TABLE y (k frozen<w> PRIMARY KEY, v u);
    ALTER TYPE u ADD tags set<text>; CREATE TABLE a (k frozen<u> PRIMARY KEY, v frozen<w>);
    ALTER TYPE x ADD tags set<text>;
    CREATE MATERIALIZED VIEW by_f AS SELECT k, f FROM z WHERE k IS NOT NULL AND f IS NOT NULL PRIMARY KEY (f, k);`,
  'a type that gained a duration after it entered a set in another': `${IN_KS}
    CREATE TYPE part (a int); CREATE TYPE whole (a int, parts set<frozen<part>>); ALTER TYPE part ADD span duration;`,
  'defaults that depend on other options': `${IN_KS}
    CREATE TABLE a (k int PRIMARY KEY) WITH compaction = {'class': 'LeveledCompactionStrategy'} AND bloom_filter_fp_chance = 0.01;
    CREATE TABLE b (k int PRIMARY KEY) WITH bloom_filter_fp_chance = 0.1;
    CREATE TABLE c (k int PRIMARY KEY, v text); CREATE INDEX z ON c (v); CREATE INDEX a ON c (v) USING 'sai';`,
}

async function inEmptyDirectory<T>(script: string, read: (db: Database) => Promise<T>) {
  const db = await openDatabase(scratchFolder(), { files: new MemoryFileSystem() })
  try {
    await run(db, script)
    return await read(db)
  } finally {
    await db.close()
  }
}

async function described(db: Database, internals: boolean) {
  const { rows } = await db.execute(`DESCRIBE SCHEMA ${internals ? 'WITH INTERNALS' : ''}`)
  const indexes = db.schema.keyspaces.flatMap(({ tables }) =>
    tables.map((table) => [table.name, ...table.indexes.map(({ name }) => name)].join()),
  )
  return { rows, indexes: indexes.sort() }
}

test.each(Object.entries(SCHEMAS))('the script of %s gives the same schema in an empty directory', (_, source) =>
  inEmptyDirectory(source, async (db) => {
    for (const options of [BRIEF, { defaults: true, internals: false }, { defaults: false, internals: true }]) {
      const { cql, notes } = await db.ask('schemaScript', options)
      expect(notes.filter(({ kind }) => kind === 'fails')).toEqual([])
      const copy = await inEmptyDirectory(cql, (other) => described(other, options.internals))
      expect(copy).toEqual(await described(db, options.internals))
    }
  }),
)

test('one keyspace is written without default options, and each note names its lines', () =>
  inEmptyDirectory(
    `${CREATE_KEYSPACE.replace('ks', 'other')}; ${IN_KS}
    CREATE TABLE t (k int PRIMARY KEY, a text, b text) WITH comment = 'c';
    CREATE CUSTOM INDEX by_a ON t (a) USING ${SASI};
    CREATE CUSTOM INDEX by_b ON t (b) USING ${SASI} WITH OPTIONS = {'analyzer_class': '${ANALYZERS}.SimpleAnalyzer'};`,
    async (db) => {
      const { cql, counts, notes } = await db.ask('schemaScript', { ...BRIEF, keyspace: 'ks' })
      expect(cql).toContain(
        "CREATE TABLE ks.t (\n    k int PRIMARY KEY,\n    a text,\n    b text\n) WITH comment = 'c';\n",
      )
      expect(counts).toEqual({ keyspace: 1, type: 0, table: 1, index: 2, materialized_view: 0 })
      expect(notes).toMatchObject([
        { kind: 'portability', text: expect.stringContaining('SimpleAnalyzer'), places: [{ name: 'by_b', line: 11 }] },
        { kind: 'warning', text: expect.stringContaining('sasi_indexes_enabled'), places: [{ line: 9 }, { line: 11 }] },
      ])
      expect(cql.split('\n')[10]).toContain('INDEX by_b')
      await expect(db.ask('schemaScript', { ...BRIEF, keyspace: 'nope' })).rejects.toThrow("'nope' does not exist")
    },
  ))

test('a statement that would not run is named', () =>
  inEmptyDirectory(`${IN_KS} CREATE TYPE u (a int); CREATE TABLE a (k int PRIMARY KEY, v u);`, async ({ schema }) => {
    const typeless = { ...schema, keyspaces: schema.keyspaces.map((keyspace) => ({ ...keyspace, types: [] })) }
    expect(schemaScript(typeless, 'ks', BRIEF).notes).toMatchObject([
      { kind: 'fails', text: expect.stringContaining('ks.u'), places: [{ name: 'a' }] },
    ])
  }))
