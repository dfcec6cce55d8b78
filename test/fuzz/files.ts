import Sqlite from 'better-sqlite3'
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { quoteString } from '../../src-engine/cql'
import { invalid } from '../../src-engine/errors'
import { readPlan } from '../../src-engine/plan/plan-file'
import { comparePlans, PLAN_FORMATS, spellPlan } from '../../src-engine/plan/show'
import { nodeFileSystem } from '../../src-engine/storage'
import { readSettings } from '../../src-engine/store/settings'
import { csvOptions, readCsv } from '../../src-engine/transfer'
import { ByteWriter, typeOf } from '../../src-engine/types'
import { EVERY_TYPE, fill, USER_TYPES, Values } from '../export/every-type'
import { mutateBytes, mutateText, overwriteBytes, randomBytes } from '../support/mutate'
import type { Random } from '../support/random.mjs'
import { CREATE_KEYSPACE, scratchFolder } from '../support/scratch'
import { NUMBERS } from './corpus'
import { openQuickly, readEverything } from './cql'
import { Fuzzing, mustWork } from './fuzzing'

const WORDS = [
  ...[
    ...NUMBERS,
    ...',;\t|"\'\\\r\n\0 {}[]():-+.TZé\ufeff\u00a0\u{1f600}',
    '""',
    '\r\n',
    '\n\n',
    'null',
    'NULL',
    'true',
  ],
  ...['"__proto__"', '"constructor"', '"\\ud800"', '[]', '{}', '+1', '007', '1,234', '31/12/2024', '2024-02-30', '0x0'],
]

const PEOPLE = `id,name,code,big,joined
1,Ana,a1,10,2024-01-31 13:05:00
2,"Bo, Jr",b2,-9007199254740991,2024-02-29 00:00:00.123+0100
3,José,,0,2024-03-01T23:59:59Z
-4, padded ,"d",,1999-12-31 23:59:59.999
5,"",e5,999999999999999,2024-03-01T00:00:00+05:30
6,Zoë,f6,-0,2024-12-01
`

function mutateFile(random: Random, original: Buffer) {
  return random.weighted(
    [12, () => Buffer.from(mutateText(random, original.toString(), WORDS))],
    [7, () => mutateBytes(random, original)],
    [1, () => randomBytes(random, random.integer(0, 200))],
  )
}

async function readPeople(file: Buffer, given: Record<string, string>, pieceBytes: number) {
  async function* pieces() {
    for (let at = 0; at < file.length; at += pieceBytes) yield file.subarray(at, at + pieceBytes)
  }
  const kinds = Object.entries({ id: 'int', name: 'text', code: 'ascii', big: 'bigint', joined: 'timestamp' })
  const columns = kinds.map(([name, kind]) => ({ name, type: typeOf({ kind }), key: name === 'id' }))
  const out = new ByteWriter()
  const values = []
  const finishValue = (isPresent) => values.push(isPresent ? Buffer.from(out.take()).toString('hex') : null)
  const sink = { values: { out, finishValue }, row() {} }
  return { ...(await readCsv(pieces(), 'f.csv', columns, csvOptions(given).options, sink)), values }
}

/** COPY splits whole lines in their bytes, and gives a line that lies across pieces to papaparse. Both must agree. */
export async function fuzzCsvPaths(share: number) {
  const fuzzing = new Fuzzing('CSV on both paths', share)
  const { random } = fuzzing
  const choices = [
    { null: 'NULL' },
    { null: '0' },
    { maxrows: '4' },
    { skiprows: '2' },
    { escape: '"' },
    { quote: "'" },
  ]
  while (fuzzing.goesOn) {
    const file = mutateFile(random, Buffer.from(random.chance(0.3) ? PEOPLE.replaceAll('\n', '\r\n') : PEOPLE))
    const options = Object.assign({ header: 'true' }, ...random.sample(choices, random.integer(0, 1)))
    await fuzzing.try(`${JSON.stringify(options)} ${file.toString('latin1')}`, async () => {
      const [whole, split] = await Promise.allSettled([Infinity, 1].map((size) => readPeople(file, options, size)))
      // A fault further on may be met first, or lie beyond MAXROWS.
      if (whole.status === 'rejected' && (split.status === 'rejected' || 'maxrows' in options)) throw whole.reason
      expect(whole).toEqual(split)
    })
  }
  fuzzing.finish()
}

function sqliteFile(path: string) {
  const database = new Sqlite(path)
  database.exec(`PRAGMA page_size = 512;
    CREATE TABLE people (id INTEGER PRIMARY KEY, name VARCHAR(9), at DATETIME, cost REAL, photo BLOB, twice AS (id * 2));
    INSERT INTO people VALUES (1, 'Ana', '2024-01-31 13:05', 1.5, x'00ff'), (2, NULL, NULL, 2, zeroblob(700))`)
  database.close()
  return readFileSync(path)
}

/** Damaged files of each format, into new tables, and into one that has every type. */
export async function fuzzImports(share: number) {
  const fuzzing = new Fuzzing('Imported files', share)
  const { random } = fuzzing
  const folder = scratchFolder()
  const db = await openQuickly(join(folder, 'data'))
  onTestFinished(() => db.close())
  for (const cql of [CREATE_KEYSPACE, 'USE ks', ...USER_TYPES, `CREATE TABLE t ${EVERY_TYPE}`]) await db.execute(cql)
  await fill(db, 't', new Values(random.integer(0, 2 ** 30)), 2)
  const samples = [{ format: 'sqlite', bytes: sqliteFile(join(folder, 'people.sqlite')) }]
  for (const format of ['csv', 'json', 'jsonl']) {
    const path = join(folder, `every.${format}`)
    await db.execute(`COPY t TO ${quoteString(path)}${format === 'csv' ? ' WITH HEADER = true' : ''}`)
    samples.push({ format, bytes: readFileSync(path), table: 't' })
  }
  const lines =
    '{"id": 1, "tags": ["a"], "at": "2024-01-31", "p": {"x": 1.5}}\n{"id": 2, "tags": [], "at": null, "n": NaN}\n'
  samples.push({ format: 'csv', bytes: Buffer.from(PEOPLE) }, { format: 'jsonl', bytes: Buffer.from(lines) })
  samples.push({ format: 'json', bytes: Buffer.from(`{"rows": [${lines.replace('\n', ',')}]}`) })

  for (let number = 0; fuzzing.goesOn; number++) {
    const { format, bytes, table } = random.pick(samples)
    const file = format === 'sqlite' ? overwriteBytes(random, bytes) : mutateFile(random, bytes)
    const path = join(folder, `${number}.${format}`)
    writeFileSync(path, file)
    const request = { path, keyspace: 'ks', table: table && random.chance(0.7) ? table : 'made', overwrite: true }
    const copy = `COPY t FROM ${quoteString(path)}${format === 'csv' ? ' WITH HEADER = true' : ''}`
    const copies = table && random.chance(0.4)
    const input = `${copies ? 'COPY' : request.table} ${format} ${file.toString(format === 'sqlite' ? 'hex' : 'latin1')}`
    await fuzzing.try(input, async () => {
      if (copies) return db.execute(copy)
      if (!(await db.ask('importFile', { ...request, skipRejected: random.chance(0.5) })).imported) throw invalid('')
      if (request.table !== 'made') return
      await mustWork(db.execute('SELECT JSON * FROM made').finally(() => db.execute('DROP TABLE made')))
    })
    if (number % 50 === 0) await fuzzing.also(input, () => mustWork(readEverything(db)))
    rmSync(path)
  }
  fuzzing.finish()
}

export async function fuzzSettings(share: number) {
  const fuzzing = new Fuzzing('sibyl.yaml', share)
  const { random } = fuzzing
  const folder = scratchFolder()
  const valid = `# Sizes\nmemtable_heap_space: &size 8MiB\nfile_cache_size: *size\ncommitlog_sync: periodic
commitlog_sync_period: '10s'\nsasi_indexes_enabled: true\nseed_provider:\n  - class_name: a\n    parameters: [{seeds: b}]\n`
  const marks = [
    ...WORDS,
    '&a ',
    '*a',
    '*size',
    '!!binary ',
    '!!set ',
    '<<: ',
    '? ',
    '---\n',
    '|\n',
    'toString',
    '%YAML 1.1\n',
  ]
  while (fuzzing.goesOn) {
    const file = random.chance(0.7)
      ? Buffer.from(mutateText(random, valid, marks))
      : mutateBytes(random, Buffer.from(valid))
    writeFileSync(join(folder, 'sibyl.yaml'), file)
    await fuzzing.try(file.toString('latin1'), () => readSettings(nodeFileSystem, folder))
  }
  fuzzing.finish()
}

/** A plan that opens must also be drawn. */
export async function fuzzPlans(share: number) {
  const fuzzing = new Fuzzing('Plan files', share, ['invalid', 'corrupt', 'newer-format'])
  const { random } = fuzzing
  const db = await openQuickly(scratchFolder())
  const script = [
    CREATE_KEYSPACE,
    'USE ks',
    'CREATE TABLE t (k int PRIMARY KEY, a text, b int)',
    "CREATE INDEX ON t (a) USING 'sai'",
  ]
  for (const cql of [...script, "INSERT INTO t (k, a, b) VALUES (1, 'a', 1)", 'FLUSH']) await db.execute(cql)
  const plan = await db.explain("SELECT k FROM t WHERE a = 'a' AND b > 0 LIMIT 5 ALLOW FILTERING", [], {
    analyze: true,
  })
  await db.close()
  const valid = JSON.stringify(plan, (key, value) => (key === 'milliseconds' ? 1 : value))
  const otherValue = (found: string) =>
    random.chance(0.05)
      ? `:${found[1] === '"' ? JSON.stringify(mutateText(random, found, WORDS)) : random.pick(NUMBERS)}`
      : found
  while (fuzzing.goesOn) {
    const file = random.chance(0.5)
      ? mutateFile(random, Buffer.from(valid))
      : Buffer.from(valid.replace(/:(\d+|"[^"]*")(?=[,}])/g, otherValue))
    await fuzzing.try(file.toString('latin1'), () => {
      const opened = readPlan('plan.json', file)
      comparePlans(plan, opened)
      for (const format of PLAN_FORMATS) spellPlan(opened, format)
    })
  }
  fuzzing.finish()
}
