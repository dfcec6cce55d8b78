import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openDatabase, type Database } from '../../src-engine/query'
import { MemoryFileSystem } from '../support/memory-file-system'
import { Random } from '../support/random.mjs'
import { CREATE_KEYSPACE, scratchFolder } from '../support/scratch'
import { numbers, sasiIndex } from './open-table'

const settings = { memtableBytes: 6000, logSegmentBytes: 300 }
const CSV = '/rows.csv'

/** Each statement, with what it does to the values by key. A value is written to two tables, in one batch. */
function* history(random: Random): Generator<[string, (rows: Map<number, number>) => void]> {
  const both = (statement: (table: string) => string) =>
    `BEGIN BATCH ${statement('ks.a')}; ${statement('ks.b')} APPLY BATCH`
  for (let step = 0; step < 40; step++) {
    const [k, v] = [random.integer(0, 11), step]
    const choice = random.integer(0, 11)
    if (choice < 7) yield [both((t) => `INSERT INTO ${t} (k, v) VALUES (${k}, ${v})`), (rows) => rows.set(k, v)]
    else if (choice < 9) yield [both((t) => `DELETE FROM ${t} WHERE k = ${k}`), (rows) => rows.delete(k)]
    else
      yield [
        random.pick(['FLUSH', 'FLUSH ks.a', 'COMPACT', 'REBUILD INDEX ks.by_v', 'REBUILD INDEX ks.legacy']),
        () => undefined,
      ]
  }
  yield [`COPY ks.loaded FROM '${CSV}'`, (rows) => rows.set(-1, 3)]
  yield ['TRUNCATE ks.loaded', (rows) => rows.delete(-1)]
}

async function stateOf(db: Database) {
  const { rows } = await db.execute('SELECT k, v FROM ks.a')
  expect((await db.execute('SELECT k, v FROM ks.b')).rows).toEqual(rows)
  expect((await db.execute('SELECT k, v FROM ks.a WHERE v >= 0')).rows).toEqual(rows)
  const byKey = (list: typeof rows) => list.toSorted((a, b) => Number(a.k) - Number(b.k))
  expect(byKey((await db.execute('SELECT k, v FROM ks.a_view')).rows)).toEqual(byKey(rows))
  for (const row of rows) expect((await db.execute('SELECT k, v FROM ks.b WHERE v = ?', [row.v])).rows).toEqual([row])
  const state = new Map(rows.map(({ k, v }) => [k, v]))
  const [loaded] = await numbers(db, 'SELECT count(*) FROM ks.loaded')
  expect(await numbers(db, 'SELECT count(*) FROM ks.loaded_view')).toEqual([loaded])
  return loaded > 0 ? state.set(-1, loaded) : state
}

async function setUp(directory: string) {
  const files = new MemoryFileSystem()
  const csv = files.openToWrite(CSV)
  csv.write(0, Buffer.from('1,1\n2,2\n3,3\n'))
  csv.close()
  const db = await openDatabase(directory, { files, settings })
  await db.execute(CREATE_KEYSPACE)
  for (const name of ['a', 'b', 'loaded']) {
    await db.execute(`CREATE TABLE ks.${name} (k int PRIMARY KEY, v int) WITH gc_grace_seconds = 1`)
  }
  await db.execute(sasiIndex('by_v', 'ks.a (v)'))
  await db.execute('CREATE INDEX legacy ON ks.b (v)')
  for (const name of ['a', 'loaded']) {
    await db.execute(
      `CREATE MATERIALIZED VIEW ks.${name}_view AS SELECT * FROM ks.${name} WHERE k IS NOT NULL AND v IS NOT NULL PRIMARY KEY (v, k)`,
    )
  }
  return { files, db }
}

test.each([1, 2])('a power cut before any change of a file loses nothing acknowledged (seed %i)', async (seed) => {
  const random = new Random(seed)
  const directory = scratchFolder()
  const { files, db } = await setUp(directory)
  const cuts: { files: MemoryFileSystem; allowed: Map<number, number>[] }[] = []
  let allowed = [new Map<number, number>()]
  files.beforeChange = () => void cuts.push({ files: files.afterPowerCut(random), allowed })
  for (const [cql, change] of history(new Random(seed))) {
    const after = new Map(allowed[0])
    change(after)
    allowed = [allowed[0], after]
    await db.execute(cql)
    allowed = [after]
  }
  await db.close()
  expect(files.openFiles).toBe(0)
  expect(cuts.length).toBeGreaterThan(300)

  for (const cut of cuts) {
    const recovered = await openDatabase(directory, { files: cut.files, settings })
    const state = await stateOf(recovered)
    expect(cut.allowed).toContainEqual(state)
    await recovered.execute('BEGIN BATCH DELETE FROM ks.a WHERE k = 0; DELETE FROM ks.b WHERE k = 0 APPLY BATCH')
    await recovered.close()
    const again = await openDatabase(directory, { files: cut.files.afterPowerCut(random), settings })
    state.delete(0)
    expect(await stateOf(again)).toEqual(state)
    await again.close()
  }
})

test.each([1, 2, 3, 4, 5, 6])(
  'a statement that fails on I/O changes nothing, and later ones work (seed %i)',
  async (seed) => {
    const random = new Random(seed)
    const directory = scratchFolder()
    const { files, db } = await setUp(directory)
    const expected = new Map<number, number>()
    let failures = 0
    files.beforeChange = (operation, path) => {
      if (random.chance(0.1)) throw Object.assign(new Error(`ENOSPC: ${operation} ${path}`), { syscall: operation })
    }
    for (const [cql, change] of history(new Random(seed))) {
      const failure = await db.execute(cql).then(
        () => void change(expected),
        (error) => error,
      )
      if (failure) failures++
      expect(failure?.code ?? 'io').toBe('io')
      expect(await stateOf(db)).toEqual(expected)
    }
    expect(failures).toBeGreaterThan(2)

    files.beforeChange = () => undefined
    await db.execute('FLUSH')
    await db.execute('CREATE TABLE ks.later (k int PRIMARY KEY)')
    await db.execute('INSERT INTO ks.later (k) VALUES (1)')
    await db.close()
    expect(files.openFiles).toBe(0)
    const reopened = await openDatabase(directory, { files: files.afterPowerCut(random), settings })
    expect(await stateOf(reopened)).toEqual(expected)
    await reopened.close()
  },
)

const INDEX_KINDS = {
  sasi: sasiIndex('by_v', 'ks.t (v)'),
  sai: "CREATE INDEX by_v ON ks.t (v) USING 'sai'",
  legacy: 'CREATE INDEX by_v ON ks.t (v)',
}

test.each([
  ['sasi', 'sai'],
  ['sai', 'legacy'],
  ['legacy', 'legacy'],
  ['legacy', 'sasi'],
] as const)('a power cut while a %s index gives way to a %s one leaves one of them whole', async (from, to) => {
  const directory = scratchFolder()
  const files = new MemoryFileSystem()
  const db = await openDatabase(directory, { files })
  const insert = (into: Database, k: number) => into.execute('INSERT INTO ks.t (k, v) VALUES (?, 7)', [k])
  const indexIds = ({ schema }: Database) => schema.keyspaces[0].tables[0].indexes.map(({ id }) => id)
  for (const cql of [CREATE_KEYSPACE, 'CREATE TABLE ks.t (k int PRIMARY KEY, v int)', INDEX_KINDS[from]])
    await db.execute(cql)
  await insert(db, 1)
  await db.execute('FLUSH')
  await insert(db, 2)
  const before = indexIds(db)
  const random = new Random(3)
  const cuts: MemoryFileSystem[] = []
  files.beforeChange = () => void cuts.push(files.afterPowerCut(random))
  await db.ask('buildIndex', { cql: INDEX_KINDS[to], replaces: 'by_v' })
  cuts.push(files.afterPowerCut(random))
  const after = indexIds(db)
  files.beforeChange = () => undefined
  await db.close()

  const states: number[][] = []
  for (const cut of cuts) {
    const recovered = await openDatabase(directory, { files: cut })
    states.push(indexIds(recovered))
    await insert(recovered, 3)
    await recovered.execute('FLUSH')
    expect(await numbers(recovered, 'SELECT k FROM ks.t WHERE v = 7')).toEqual([1, 2, 3])
    await recovered.close()
  }
  expect([...new Set(states.map(String))]).toEqual([String(before), String(after)])
  expect(states.at(-1)).toEqual(after)
})

test('a DROP that fails at its last step has not happened, and later writes to the table are kept', async () => {
  const directory = scratchFolder()
  const { files, db } = await setUp(directory)
  let renamed = false
  files.beforeChange = (operation) => {
    if (renamed) throw Object.assign(new Error('EIO'), { syscall: operation })
    renamed = operation === 'rename'
  }
  await expect(db.execute('DROP KEYSPACE ks')).rejects.toMatchObject({ code: 'io' })
  files.beforeChange = () => undefined
  await db.execute('INSERT INTO ks.loaded (k) VALUES (1)')
  const cuts = [1, 2, 3, 4, 5, 6].map((seed) => files.afterPowerCut(new Random(seed)))
  await db.close()
  for (const cut of cuts) {
    const recovered = await openDatabase(directory, { files: cut })
    expect(await numbers(recovered, 'SELECT k FROM ks.loaded')).toEqual([1])
    await recovered.close()
  }
})

test('with periodic syncs, a power cut after a flush does not make later writes vanish', async () => {
  const directory = scratchFolder()
  const options = { files: new MemoryFileSystem(), settings: { syncPeriod: 3_600_000 } }
  const db = await openDatabase(directory, options)
  await db.execute(CREATE_KEYSPACE)
  for (const name of ['a', 'b']) await db.execute(`CREATE TABLE ks.${name} (k int PRIMARY KEY)`)
  await db.execute('INSERT INTO ks.b (k) VALUES (0)')
  for (const k of [1, 2, 3]) await db.execute('INSERT INTO ks.a (k) VALUES (?)', [k])
  await db.execute('FLUSH ks.a')
  const cuts = [1, 2, 3, 4].map((seed) => options.files.afterPowerCut(new Random(seed)))
  await db.close()
  for (const files of cuts) {
    const recovered = await openDatabase(directory, { ...options, files })
    await recovered.execute('INSERT INTO ks.a (k) VALUES (4)')
    expect(await numbers(recovered, 'SELECT k FROM ks.a')).toEqual([1, 2, 3, 4])
    await recovered.close()
  }
})

test('writes that arrive together, or in one script, share a sync', async () => {
  const directory = scratchFolder()
  const files = new MemoryFileSystem()
  const db = await openDatabase(directory, { files })
  await db.execute(CREATE_KEYSPACE)
  await db.execute('CREATE TABLE ks.t (k int PRIMARY KEY)')
  await db.execute('INSERT INTO ks.t (k) VALUES (-1)')
  let syncs = 0
  files.beforeChange = (operation, path) =>
    void (syncs += Number(operation === 'sync' && path.startsWith(join(directory, 'commitlog'))))
  const inserts = Array.from({ length: 64 }, (_, k) => `INSERT INTO ks.t (k) VALUES (${k});`)

  await Promise.all(inserts.map((cql) => db.execute(cql)))
  expect(syncs).toBe(1)
  await Array.fromAsync(db.script(inserts.join(''), { spelling: 'text' }))
  expect(syncs).toBe(2)
  for (const cql of inserts) await db.execute(cql)
  expect(syncs).toBe(66)
  await db.close()
})
