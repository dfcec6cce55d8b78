import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, test } from 'vitest'
import { openDatabase } from '../../src-engine/query'
import { TABLE_FOLDER } from '../../src-engine/storage'
import { filesIn, run } from '../engine/open-table'
import { MemoryFileSystem } from '../support/memory-file-system'
import { Random } from '../support/random.mjs'
import { CREATE_KEYSPACE, scratchFolder } from '../support/scratch'
import { columnOf, openImporter, utf16 } from './importing'

async function withSchema(script: string) {
  const importer = await openImporter()
  await run(importer.db, `${CREATE_KEYSPACE}; USE ks; ${script}`)
  return importer
}

test('rejected rows come with line, column, value and cause, and fail the import unless they may be skipped', async () => {
  const { db, file, attempt, load, select } = await withSchema('CREATE TABLE t (id text PRIMARY KEY, note text, n int)')
  const path = file('id,note,n\na,"two\nlines",1\nb,x,NA\n,x,2\nc,x\nd,"x"y,3\n"",x,4\ne,last,5.0\n')
  const failed = await attempt(path, { table: 't' })
  expect(failed).toMatchObject({ imported: false, rows: 0, rejectedCount: 5 })
  expect(failed.plan).toMatchObject({ records: 5, malformedRecords: 2 })
  expect(failed.rejected).toMatchObject([
    {
      line: 4,
      column: 'n',
      value: 'NA',
      cause: expect.stringContaining('not an int'),
      choices: [{ options: { nullText: 'NA' } }],
    },
    { line: 5, column: 'id', cause: 'A column of the primary key cannot be null.' },
    { line: 6, cause: "The record has 2 fields in place of 3: 'c,x'." },
    { line: 7, cause: expect.stringContaining('Text follows a closing quote') },
    { line: 8, cause: 'Key may not be empty.' },
  ])
  expect([await select('t'), filesIn(db, TABLE_FOLDER)]).toEqual([[], []])

  const { outcome, rows } = await load(path, { table: 't', skipRejected: true })
  expect(rows).toEqual([
    ['a', 'two\nlines', '1'],
    ['e', 'last', '5'],
  ])
  expect(outcome.rejected).toEqual(failed.rejected)
})

test('the list of rejected rows is bounded, and their count is not', async () => {
  const { file, attempt } = await openImporter()
  const { rejected, rejectedCount } = await attempt(file(columnOf(Array(1500).fill('x'))), {
    fields: [{ field: 'v', type: 'int' }],
  })
  expect([rejected.length, rejectedCount]).toEqual([1000, 1500])
  const lines = await attempt(file('{"a": 1}\n{"a": \n[1]\n{"a": 2, "a": 3}\n', 'rows.jsonl'))
  expect(lines.rejected.map(({ line, cause }) => `${line} ${cause}`)).toEqual([
    expect.stringContaining('2 The record is not valid JSON'),
    '3 A record must be a JSON object, not [1].',
    '4 The record has the member "a" twice.',
  ])
})

test('fields are renamed, retyped and left out, under the CQL that the plan shows', async () => {
  const { db, file, survey, load } = await openImporter()
  const path = file("City,Day,Tags,Junk\nOslo,2024-01-31,\"{'a', 'b'}\",x\n")
  const fields = [
    { field: 'City', column: 'Town' },
    { field: 'Tags', type: 'set<text>' },
    { field: 'Junk', column: null },
  ]
  const request = { table: 'Visits', fields, key: { partition: ['Town'], clustering: ['day'] } }
  expect((await survey(path, request)).statements).toEqual([
    CREATE_KEYSPACE,
    'CREATE TABLE ks."Visits" (\n  "Town" text,\n  day date,\n  tags set<text>,\n  PRIMARY KEY ("Town", day)\n)',
  ])
  expect(db.schema.keyspaces).toEqual([])
  expect((await load(path, { ...request, table: 'visits' })).rows).toEqual([['Oslo', '2024-01-31', "{'a', 'b'}"]])

  const problems = async (more: object) => (await survey(path, more)).problems
  expect(await problems({ fields: [{ field: 'Day', type: 'int, x int' }] })).toEqual([
    expect.stringContaining('is not a CQL type'),
  ])
  expect(await problems({ fields: [{ field: 'Year', column: null }] })).toEqual(['The file has no field named Year.'])
  expect(await problems({ key: { partition: ['year'], clustering: [] } })).toEqual([
    expect.stringContaining('The key names year'),
  ])
  expect(await problems({ table: 'no name' })).toEqual([expect.stringContaining('no name')])
})

test('an existing table takes fields by name, and its indexes and views follow', async () => {
  const { db, file, survey, load, select } = await withSchema(`
    CREATE TABLE t (user_id int PRIMARY KEY, "Name" text, name text, seen timestamp, ok boolean);
    CREATE INDEX ON t (name) USING 'sai';
    CREATE MATERIALIZED VIEW by_name AS SELECT * FROM t WHERE name IS NOT NULL AND user_id IS NOT NULL PRIMARY KEY (name, user_id);
    INSERT INTO t (user_id, "Name", name, ok) VALUES (1, 'old', 'old', true)`)
  const { outcome } = await load(file('name,Name,UserId,seen\na,,1,2024-01-31 13:05:09.123456\nb,B,2,45322\n'), {
    table: 't',
  })
  expect(await select('t', 'user_id, "Name", name, ok')).toEqual([
    ['1', null, 'a', 'true'],
    ['2', 'B', 'b', null],
  ])
  expect(await select('by_name', 'name')).toEqual([['a'], ['b']])
  expect((await db.execute("SELECT user_id FROM t WHERE name = 'b'")).rows).toEqual([{ user_id: 2 }])
  expect(outcome.warnings.map(({ message }) => message)).toEqual([
    'No field goes to ok.',
    'seen has digits past the millisecond, which a timestamp drops, first on line 2.',
    'seen has a small number, which was read as milliseconds since 1970, first on line 3.',
    expect.stringContaining('The table had data already'),
  ])

  expect((await survey(file('name,extra\na,b\n'), { table: 't' })).problems).toEqual([
    expect.stringContaining('No column of ks.t matches extra'),
    'No field goes to user_id, which the primary key needs.',
  ])
  expect((await survey(file('user_id,name\n1,a\n'), { table: 'by_name' })).problems).toEqual([
    expect.stringContaining('materialized view'),
  ])
})

test('counters take their values, and a partition may have only static ones', async () => {
  const { db, file, load, select } = await withSchema(`
    CREATE TABLE hits (k int PRIMARY KEY, n counter);
    CREATE TABLE s (k int, c int, s text STATIC, v int, PRIMARY KEY (k, c))`)
  await load(file('k,n\n1,40\n2,7\n'), { table: 'hits' })
  await run(db, 'UPDATE hits SET n = n + 2 WHERE k = 1; DELETE n FROM hits WHERE k = 2')
  expect(await select('hits')).toEqual([['1', '42']])
  const { rows } = await load(file('k,c,s,v\n1,,alone,\n2,1,shared,5\n'), { table: 's' })
  expect(rows).toEqual([
    ['1', null, 'alone', null],
    ['2', '1', 'shared', '5'],
  ])
})

test('an SQLite table brings its key, and its declared types where the values bear them out', async () => {
  const { folder, attempt, load } = await openImporter()
  const path = join(folder, 'shop.data')
  new Sqlite(path)
    .exec(
      `CREATE TABLE other (a);
       CREATE TABLE "order ""lines""" (n INT, shop TEXT, big INT, share FLOAT, paid BOOLEAN, day TEXT, raw BLOB, mixed, PRIMARY KEY (shop, n));
       INSERT INTO "order ""lines""" VALUES (1, '007', 9007199254740993, 0.1, 1, '2024-01-31', x'cafe', 1), (2, '007', 1, 5, 0, NULL, x'', 'a')`,
    )
    .close()
  const { plan } = await attempt(path)
  expect(plan).toMatchObject({
    format: 'sqlite',
    questions: [{ choices: [{}, { options: { sourceTable: 'other' } }] }],
  })
  const { columns, rows, outcome } = await load(path, { options: plan.questions[0].choices[0].options })
  expect(columns).toEqual([
    'n int',
    'shop text',
    'big bigint',
    'share double',
    'paid boolean',
    'day date',
    'raw blob',
    'mixed text',
  ])
  expect(rows).toEqual([
    ['1', '007', '9007199254740993', '0.1', 'true', '2024-01-31', '0xcafe', '1'],
    ['2', '007', '1', '5.0', 'false', null, '0x', 'a'],
  ])
  expect(outcome.plan.key).toEqual({ partition: ['shop'], clustering: ['n'] })
})

test('a survey is not used for a file that has changed since', async () => {
  const { file, survey, load } = await openImporter()
  const path = file(columnOf(['10001']))
  await survey(path)
  writeFileSync(path, columnOf(['00501', '2']))
  expect((await load(path)).rows[0]).toEqual(['1', '00501'])
})

test.each(['Surveying', 'Reading', 'Comparing'])(
  'a cancel while %s leaves no keyspace, table or file',
  async (step) => {
    const { db, file } = await openImporter({ settings: { loadChunkBytes: 40_000 } })
    const path = file(columnOf(Array(3000).fill('value')))
    const stop = new AbortController()
    const onProgress = ({ activity, fraction = 0 }: { activity: string; fraction?: number }) => {
      if (activity.startsWith(step) && fraction > 0) stop.abort()
    }
    const request = { path, keyspace: 'ks', table: 't' }
    await expect(db.ask('importFile', request, { signal: stop.signal, onProgress })).rejects.toMatchObject({
      code: 'cancelled',
    })
    expect([db.schema.keyspaces, filesIn(db, TABLE_FOLDER)]).toEqual([[], []])
    expect((await db.ask('importFile', request)).rows).toBe(3000)
  },
)

test('a power cut at any moment leaves the table with all its rows, or no keyspace', async () => {
  const directory = scratchFolder()
  const files = new MemoryFileSystem()
  files.openToWrite('/rows.csv').write(0, Buffer.from(columnOf(['a', 'b', 'c'])))
  await files.openToWrite('/rows.csv').sync()
  const db = await openDatabase(directory, { files })
  const random = new Random(5)
  const cuts: MemoryFileSystem[] = []
  files.beforeChange = () => void cuts.push(files.afterPowerCut(random))
  await db.ask('importFile', { path: '/rows.csv', keyspace: 'ks', table: 't' })
  cuts.push(files.afterPowerCut(random))
  await db.close()

  const states = new Set<number | undefined>()
  for (const cut of cuts) {
    const reopened = await openDatabase(directory, { files: cut })
    states.add(reopened.schema.keyspaces[0] && (await reopened.execute('SELECT * FROM ks.t')).rows.length)
    await reopened.close()
  }
  expect([...states]).toEqual([undefined, 3])
})

test('COPY FROM takes the other formats, with a portability note', async () => {
  const { db, file, select } = await withSchema('CREATE TABLE t (id int PRIMARY KEY, v text, tags set<int>)')
  const copy = (path: string, options = '', columns = '') => db.execute(`COPY t ${columns} FROM '${path}' ${options}`)
  const json = file('[{"ID": 1, "v": "a", "tags": [2, 1]}, {"ID": 2, "v": "x"}, {"ID": 2, "v": "b"}]', 'rows.json')
  expect(await copy(json)).toMatchObject({
    summary: '3 rows imported',
    warnings: [
      expect.stringContaining("Portability: The file's extension chose JSON"),
      expect.stringContaining('1 record was overwritten'),
    ],
  })
  const lines = file('{"id": 3, "v": "c", "extra": 1}', 'rows.txt')
  await expect(copy(lines, "WITH FORMAT = 'jsonl'")).rejects.toThrow(/matches extra.*SKIPCOLS/)
  await expect(copy(lines, "WITH FORMAT = 'jsonl'", '(id, tags)')).rejects.toThrow('has no field for tags')
  await copy(lines, "WITH FORMAT = 'jsonl' AND TTL = 1000", '(id, v)')
  await copy(file('4\td, e\n', 'rows.tsv'), '', '(id, v)')
  expect((await copy(file(utf16('5,é\r\n')), '', '(id, v)')).warnings).toEqual([expect.stringContaining('UTF-16')])
  await expect(copy(file('{"id": 6}\n{"id": "NA"}', 'rows.jsonl'))).rejects.toThrow(
    /line 2, column id, value 'NA'.*NULL = 'NA'/,
  )
  await expect(copy(json, 'WITH HEADER = true')).rejects.toThrow('HEADER is for CSV, not JSON')
  expect(await select('t', 'id, v, tags, ttl(v)')).toEqual([
    ['1', 'a', '{1, 2}', null],
    ['2', 'b', null, null],
    ['3', 'c', null, expect.any(String)],
    ['4', 'd, e', null, null],
    ['5', 'é', null, null],
  ])
})
