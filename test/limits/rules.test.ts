import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { complete } from '../../src-engine/complete'
import { readPlan } from '../../src-engine/plan/plan-file'
import { nodeFileSystem } from '../../src-engine/storage'
import { readSettings } from '../../src-engine/store/settings'
import { fromJson, typeOf } from '../../src-engine/types'
import { openImporter } from '../import/importing'
import { scratchFolder } from '../support/scratch'
import { TestDatabase } from '../support/test-database'
import { listed } from './statements'

async function opened(...script: string[]) {
  const { db } = await TestDatabase.create(scratchFolder())
  onTestFinished(() => db.close())
  for (const cql of script) await db.execute(cql)
  return db
}

test('functions that never pause are stopped, and the next statement starts anew', async () => {
  const db = await opened('CREATE TABLE t (k int PRIMARY KEY, d decimal)')
  const update = (keys: number) => db.execute(`UPDATE t SET d = exp((decimal)2) WHERE k IN (${listed(keys)})`)
  let now = 0
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 1000))
  onTestFinished(() => clock.mockRestore())
  await expect(update(100)).rejects.toThrow('at most 10 seconds without a pause')
  await update(20)
  expect((await db.execute('SELECT k FROM t')).rows).toHaveLength(20)
})

test('a sleep of the machine does not count as computing', async () => {
  const db = await opened('CREATE TABLE t (k int PRIMARY KEY, d decimal)')
  let looks = 0
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (++looks > 10 ? 3_600_000 : 0))
  onTestFinished(() => clock.mockRestore())
  await db.execute(`UPDATE t SET d = abs((decimal)2) WHERE k IN (${listed(200)})`)
  expect(looks).toBeGreaterThan(40)
  expect((await db.execute('SELECT k FROM t')).rows).toHaveLength(200)
})

test('the fields that short values lack are counted over a row, and over a value', async () => {
  const size = 10_000
  const short = `{${listed(size, (at) => `${at}: {a: 1}`)}}`
  const db = await opened(
    'CREATE TYPE u (a int)',
    'CREATE TABLE t (k int PRIMARY KEY, m map<int, frozen<u>>)',
    `INSERT INTO t (k, m) VALUES (1, ${short})`,
    ...Array.from({ length: 10 }, (_, at) => `ALTER TYPE u ADD f${at} int`),
  )
  await expect(db.execute(`SELECT ${listed(21, (at) => `m AS c${at}`)} FROM t`)).rejects.toThrow(
    'at most 2,000,000 fields that its values lack',
  )
  expect((await db.execute('SELECT m FROM t')).rows[0].m).toHaveProperty('size', size)

  const wide = typeOf({
    kind: 'list',
    frozen: true,
    element: { kind: 'tuple', elements: Array(10_000).fill({ kind: 'int' }) },
  })
  const bytes = Buffer.from(`000003e8${'00000004ffffffff'.repeat(1000)}`, 'hex')
  expect(() => wide.decode(bytes, 0, bytes.length)).toThrow('fields that its values lack')
})

test('a schema may not spell out a large user type many times', async () => {
  const db = await opened(
    `CREATE TYPE a (${listed(200, (at) => `f${at} int`)})`,
    `CREATE TYPE b (${listed(200, (at) => `f${at} frozen<a>`)})`,
  )
  const create = `CREATE TABLE t (k int PRIMARY KEY, ${listed(40, (at) => `c${at} frozen<b>`)})`
  await expect(db.execute(create)).rejects.toThrow(
    'The schema, with each use of a user type spelled out, may have at most',
  )
})

test('a JSON string may have millions of escapes', () => {
  expect(fromJson(typeOf({ kind: 'text' }), `"${'\\n'.repeat(6_000_000)}"`).length).toBe(6_000_000)
})

test('deep text is no trouble to completion, to a plan file or to the settings', async () => {
  const deep = '['.repeat(19_000)
  expect(complete(`SELECT ${deep}`, 19_007, (await opened()).schema, 'ks').options).toEqual([])
  expect(() => readPlan('p.json', Buffer.from(`{"root": ${deep}`))).toThrow('nested more than 1000 deep')
  const folder = scratchFolder()
  const read = (text: string) => (writeFileSync(join(folder, 'sibyl.yaml'), text), readSettings(nodeFileSystem, folder))
  expect(() => read(`a: ${deep}`)).toThrow('is not valid YAML')
  expect(() => read('a: 1\na: 2')).toThrow('it has a twice')
  expect(() => read('file_cache_size: {toString: 1}')).toThrow('not {toString: 1}')
  expect(read('a: &size 2MiB\nfile_cache_size: *size').settings.cacheBytes).toBe(2 * 2 ** 20)
})

test('inputs that the fuzzers found faults with', async () => {
  const db = await opened()
  const position = { offset: 0, line: 1, column: 1 }
  expect((await db.ask('check', { statements: [{ text: ' ', position }] })).problems).toEqual([])
  await expect(db.execute("CREATE TABLE t (k int PRIMARY KEY) WITH comment = '\ud800'")).rejects.toThrow(
    'lone surrogate',
  )
  const { file, attempt } = await openImporter()
  const { rejected } = await attempt(file('{"k": 1, "n": 2}\n{"k": 2, "n": -2147483648NaN}\n', 'rows.jsonl'))
  expect(rejected).toMatchObject([{ line: 2, cause: expect.stringContaining('not valid JSON') }])
})
