import { resolve } from 'node:path'
import { expect, test } from 'vitest'
import { columnOf, openImporter } from './importing'

const MOVIES = resolve(import.meta.dirname, '../../node_modules/vega-datasets/data/movies.json')
/** So little memory that a few thousand rows take several SSTables, and several readings to prove a key. */
const CRAMPED = { settings: { loadChunkBytes: 40_000 } }
const UUID = '50554d6e-29bb-11e5-b345-feff819cdc9f'

test('movies.json keeps all its rows under a row number, with no tombstones for its nulls', async () => {
  const { db, select } = await openImporter()
  const { rows, plan } = await db.ask('importFile', { path: MOVIES, keyspace: 'ks' })
  expect([rows, plan.table, plan.rowNumberColumn]).toEqual([3201, 'movies', 'row_number'])
  const movies = await select('movies', 'row_number, title, release_date, us_dvd_sales')
  expect([movies.length, movies[0], movies[21][1]]).toEqual([3201, ['1', 'The Land Girls', '1998-06-12', null], '1776'])
  const explained = await db.explain('SELECT * FROM ks.movies', [], { analyze: true })
  expect(explained.findings.filter(({ id }) => id.includes('tombstone'))).toEqual([])
  expect((await db.ask('previewImport', { path: MOVIES, keyspace: 'ks' })).table).toBe('movies_1')
})

test.each([
  ['name,user id\na,1\nb,2', 'user_id'],
  ['id,name\n1,a\n1,b', 'name'],
  ['id,name\n1,a\n,b', 'name'],
  ['id,name\n"",a\nx,b', 'name'],
  ['share,flag\n0.5,true\n0.7,false', 'row_number'],
  ['row number\n1\n1', 'row_number_2'],
  ['id;n\n1000;0,5\n1.000;0,5', 'row_number'],
  ['id,n\n1,x\n 1,x', 'row_number'],
  [`id\n${UUID}\n${UUID.toUpperCase()}`, 'row_number'],
  ['at\n2024-01-31T12:00Z\n2024-01-31T13:00+01:00', 'row_number'],
  ['at\n2024-01-31T12:00Z\n2024-01-31T13:00Z', 'at'],
  [`id\na\n${'b'.repeat(70_000)}`, 'row_number'],
])('the proposed key loses no row: %#', async (content, key) => {
  const { file, load } = await openImporter()
  const { outcome, rows } = await load(file(content))
  expect([outcome.plan.key.partition, rows.length]).toEqual([[key], 2])
})

test('a key is proved, or refuted by the last record, in little memory', async () => {
  const { file, survey } = await openImporter(CRAMPED)
  const lines = ['a,b,c', ...Array.from({ length: 5000 }, (_, at) => `${at},x${at},y${at}`)]
  const keyWith = async (last: string) => (await survey(file([...lines, last].join('\n')))).key.partition
  expect(await keyWith('5000,x,y')).toEqual(['a'])
  expect(await keyWith('0,x17,y')).toEqual(['c'])
  expect(await keyWith('0,x17,y4999')).toEqual(['row_number'])
})

test('a key that repeats fails with both lines, also between SSTables, unless the last record may stand', async () => {
  const { db, file, attempt, load } = await openImporter(CRAMPED)
  const values = Array.from({ length: 4000 }, (_, at) => `value ${at}`)
  const path = file(`${columnOf(values)}\n1,\n4000,again\n4000,last`)
  const key = { partition: ['id'], clustering: [] }

  const failed = await attempt(path, { key, skipRejected: true })
  expect([failed.imported, failed.rejectedCount, db.schema.keyspaces]).toEqual([false, 3, []])
  expect(failed.rejected).toMatchObject([
    { line: 4002, firstLine: 2, column: 'id', value: '1', cause: 'It has the same primary key as line 2.' },
    { line: 4003, firstLine: 4001 },
    { line: 4004, firstLine: 4001 },
  ])

  const { outcome, rows } = await load(path, { key, overwrite: true })
  expect([outcome.rows, outcome.overwritten, rows.length]).toEqual([4000, 3, 4000])
  expect([rows[0], rows[3999]]).toEqual([
    ['1', null],
    ['4000', 'last'],
  ])
})

test('keys collide by their values, and a composite key by all of them', async () => {
  const { file, attempt } = await openImporter()
  const path = file('[{"City": "a", "n": 1.0}, {"City": "b", "n": 1.0}, {"City": "a", "n": 1.00}]', 'rows.json')
  expect(await attempt(path, { key: { partition: ['City'], clustering: ['n'] } })).toMatchObject({
    plan: { lineUnit: 'record', key: { partition: ['city'] } },
    rejected: [{ line: 3, firstLine: 1, column: 'city, n', value: 'a, 1.00' }],
  })
})

test('a second file goes on from the last row number', async () => {
  const { file, load, select } = await openImporter()
  const path = file('v\na\na\n')
  await load(path, { table: 't' })
  const { outcome } = await load(path, { table: 't' })
  expect(outcome.warnings).toMatchObject([{ message: expect.stringContaining('numbered from 3') }])
  expect((await select('t')).map(([number]) => number)).toEqual(['1', '2', '3', '4'])
})
