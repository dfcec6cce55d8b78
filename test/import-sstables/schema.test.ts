import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { SASI } from '../support/scratch'
import { copyOf, fixture, importer, schemaFile, within } from './importer'

const COLUMNS = 'author text, year int, title text, genres set<text>, copies int'
const books = (columns = COLUMNS, rest = 'PRIMARY KEY (author, year))') => `CREATE TABLE books (${columns}, ${rest};\n`

function bareCopy(name: string) {
  const folder = copyOf('books', name)
  for (const file of ['schema.cql', 'manifest.json']) rmSync(join(folder, file))
  return folder
}

test("a file's tables load without what Sibyl cannot hold, and each such part is named", async () => {
  const { run, values } = await importer({ settings: { defaultIndex: 'sai' } })
  const cql = `CREATE KEYSPACE library WITH replication = {'class': 'com.example.EverywhereStrategy'};
    USE library;
    CREATE FUNCTION twice (n int) CALLED ON NULL INPUT RETURNS int LANGUAGE java AS $$ return n * 2; $$;
    CREATE TABLE other (k 'com.example.Type' PRIMARY KEY);
    ${books(COLUMNS.replace('copies int', 'copies int MASKED WITH DEFAULT'), "PRIMARY KEY (author, year)) WITH comment = 'kept' AND read_repair_chance = 0.1")}
    CREATE CUSTOM INDEX lucene ON books (title) USING 'com.example.Lucene';
    CREATE CUSTOM INDEX crowded ON books (copies) USING ${SASI} WITH OPTIONS = {'mode': 'SPARSE'};
    CREATE CUSTOM INDEX within ON books (title) USING ${SASI} WITH OPTIONS = {'mode': 'CONTAINS'};
    CREATE INDEX by_genre ON books (genres);
    CREATE MATERIALIZED VIEW wrong AS SELECT * FROM books WHERE title IS NOT NULL PRIMARY KEY (title);
    SELEKT 1;`
  const { plan, tables } = await run(fixture('books'), { schemaFile: schemaFile(cql) })
  expect(tables).toMatchObject([{ state: 'loaded', rows: 26, indexes: ['within', 'by_genre'], views: [] }])
  expect(tables[0].skipped.map(({ kind, name }) => `${kind} ${name}`)).toEqual([
    ...['mask copies', 'options books', 'index lucene', 'view wrong', 'index crowded'],
  ])
  expect(plan.warnings).toEqual([expect.stringContaining('The statement at line 12 of')])
  expect(await values("SELECT count(*) FROM library.books WHERE title LIKE '%Island%'")).toEqual([[3n]])
  expect(await values("SELECT count(*) FROM library.books WHERE genres CONTAINS 'sea'")).toEqual([[3n]])
  expect(await values("SELECT comment FROM system_schema.tables WHERE keyspace_name = 'library'")).toEqual([['kept']])
})

test.each([
  [books(COLUMNS.replace('year int', 'year bigint')), "its clustering key is (int), and the schema's is (bigint)"],
  [books(COLUMNS, 'PRIMARY KEY (author, year)) WITH CLUSTERING ORDER BY (year DESC)'), "the schema's is (int DESC)"],
  [books(COLUMNS, 'PRIMARY KEY ((author, year)))'), "its partition key is (text), and the schema's is (text, int)"],
  [books(COLUMNS.replace('title text', 'title blob')), "its column title is text, and the schema's is blob"],
  [books(COLUMNS.replace('set<text>', 'frozen<set<text>>')), "the schema's is frozen<set<text>>"],
  [books(COLUMNS.replace('copies int', 'copies int static')), "the schema's is int static"],
  [books(COLUMNS.replace(', copies int', '')), 'a column copies int, which the schema lacks'],
  [`${books()} ALTER TABLE books DROP copies; ALTER TABLE books ADD copies int`, 'without USING TIMESTAMP'],
  [books(COLUMNS.replace('copies int', "copies 'com.example.Type'")), 'Sibyl cannot hold the table'],
])('a schema that does not fit is an error: %#', async (cql, cause) => {
  const { run, db } = await importer()
  const { tables } = await run(fixture('books'), { schemaFile: schemaFile(cql) })
  expect(tables).toMatchObject([{ state: 'failed', causes: [expect.stringContaining(cause)] }])
  expect(db.schema.keyspaces).toEqual([])
})

test('a dropped column loses the cells up to its drop, and no later one', async () => {
  const written = Date.UTC(2025, 0, 1) * 1000
  const copiesAfter = async (droppedAt: number) => {
    const { load, values } = await importer()
    const cql = `${books(COLUMNS.replace('genres set<text>, ', ''))} ALTER TABLE books DROP genres;
      ALTER TABLE books DROP copies USING TIMESTAMP ${droppedAt}; ALTER TABLE books ADD copies int;`
    await load(fixture('books'), { schemaFile: schemaFile(cql) })
    return (await values("SELECT copies FROM library.books WHERE author = 'Jane Austen'")).flat()
  }
  expect(await copiesAfter(written - 1)).toEqual([2, 12, 3])
  expect(await copiesAfter(written)).toEqual([null, 12, null])
  expect(await copiesAfter(written + 1e6)).toEqual([null, null, null])
})

test('a folder without a name is of the one table that fits, or of the one that is asked for', async () => {
  const { preview, load } = await importer()
  const folder = bareCopy('from the node')
  const one = schemaFile(`CREATE TABLE other (k int PRIMARY KEY); ${books()}`)
  expect(await load(folder, { schemaFile: one, into: 'mine' })).toMatchObject([
    { into: 'mine', name: 'books', rows: 26 },
  ])
  const two = schemaFile(books() + books().replace('books', 'twin'))
  expect((await preview(folder, { schemaFile: two })).tables[0].problems).toEqual([
    expect.stringContaining('may be of imported.books and imported.twin'),
  ])
  expect(await load(folder, { schemaFile: two, tables: [{ keyspace: 'imported', name: 'twin' }] })).toMatchObject([
    { name: 'twin' },
  ])
})

test('of two snapshots, the schema that fits both is taken', async () => {
  const { load } = await importer()
  const early = copyOf('books')
  const cql = readFileSync(join(early, 'schema.cql'), 'utf8')
  writeFileSync(join(early, 'schema.cql'), cql.replace('copies int,', ''))
  expect(await load([early, fixture('books')])).toMatchObject([{ rows: 26 }])
})

test('an existing table must have the key and the columns, and keeps its own rows', async () => {
  const { db, run, load, values } = await importer()
  await load(fixture('books'), { into: 'mine' })
  await db.execute("INSERT INTO mine.books (author, year) VALUES ('Homer', -700)")
  await db.execute('ALTER TABLE mine.books ADD shelf int')
  await load(fixture('books'), { into: 'mine' })
  expect(await values('SELECT count(*) FROM mine.books')).toEqual([[27n]])
  await db.execute('ALTER TABLE mine.books DROP title')
  const { tables } = await run(fixture('books'), { into: 'mine' })
  expect(tables).toMatchObject([{ state: 'failed', causes: ["The target's mine.books lacks title text."] }])
})

test('a column that the existing table has dropped and added again takes no earlier values', async () => {
  const { db, run, load, values } = await importer()
  await load(fixture('books'), { into: 'mine' })
  const count = 'SELECT count(*), count(title) FROM mine.books'
  const [before] = await values(count)
  for (const [droppedAt, titles] of [
    ['', 0n],
    ['USING TIMESTAMP 1', before[1]],
  ]) {
    await db.execute(`ALTER TABLE mine.books DROP title ${droppedAt}`)
    await db.execute('ALTER TABLE mine.books ADD title text')
    const { plan } = await run(fixture('books'), { into: 'mine' })
    expect(plan.tables[0].warnings).toEqual([expect.stringContaining('Column title was dropped here')])
    expect(await values(count)).toEqual([[before[0], titles]])
  }
  expect(before[1]).toBeGreaterThan(0n)
})

test("a node's damaged schema is named, and a file then serves", async () => {
  const { preview, load } = await importer()
  const node = copyOf('node')
  const data = join(within(node, 'data/system_schema/columns-'), 'oa-4-big-Data.db')
  writeFileSync(data, readFileSync(data).fill(0, 20, 30))
  const visits = within(node, 'data/shop/visits-')
  expect((await preview(visits)).tables[0].problems).toEqual([
    expect.stringContaining(`schema cannot be read: ${data} is damaged`),
  ])
  const given = schemaFile('CREATE TABLE visits (page text PRIMARY KEY, hits counter, bytes counter)')
  expect(await load(visits, { schemaFile: given })).toMatchObject([{ into: 'shop', rows: 2 }])
})

test('a file that is silent on a drop does not bring back the cells from before a column was added again', async () => {
  const drop = `ALTER TABLE library.books DROP copies USING TIMESTAMP ${Date.UTC(2025, 0, 1) * 1000};`
  const copiesAfter = async (history: string) => {
    const { load, values } = await importer()
    const folder = copyOf('books')
    appendFileSync(join(folder, 'schema.cql'), history)
    await load(folder, { schemaFile: schemaFile(books()) })
    return (await values("SELECT copies FROM library.books WHERE author = 'Jane Austen'")).flat()
  }
  expect(await copiesAfter(`${drop} ALTER TABLE library.books ADD copies int;`)).toEqual([null, 12, null])
  // Only the file has the column, and so asks for the dropped one.
  expect(await copiesAfter(drop)).toEqual([2, 12, 3])
})
