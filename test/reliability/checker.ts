import assert from 'node:assert/strict'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Database } from '../../src-engine/query'
import { viewFilter } from '../../src-engine/query/where/view-filter'
import { liveFileNumbers, readManifest, type Clock, type FileSystem } from '../../src-engine/storage'
import { checkDirectory } from '../../src-engine/store/recovery'
import { DIGIT, ELEMENTS, LOADED_TABLES, VALUES } from './steps'
import { LANES, WRITER_LANES, type Expectation, type States } from './workload'

type Row = Record<string, unknown>

/** Fails unless the database agrees with itself and holds a state that is expected. Gives that state. */
export async function check(db: Database, expected: Expectation): Promise<States> {
  const states = await observe(db)
  for (const lane of LANES) {
    if (expected[lane].some((state) => isDeepStrictEqual(state, states[lane]))) continue
    assert.deepEqual({ [lane]: states[lane] }, { [lane]: expected[lane][0] })
  }
  return states
}

/** For a directory that has been opened and closed. */
export function checkNoStrayFiles(files: FileSystem, directory: string) {
  const namesIn = (folder: string) => files.list(join(directory, folder)).map(({ name }) => name)
  const numbersIn = (folder: string) => namesIn(folder).map((name) => parseInt(name))
  const manifest = readManifest(files, directory)
  assert.deepEqual(new Set(numbersIn('sstables')), liveFileNumbers(manifest), 'The table files are not those listed')
  const spent = numbersIn('commitlog').filter((first) => first < manifest.logStart)
  assert.ok(spent.length <= 1, `The log keeps the spent segments ${spent}`)
  const others = namesIn('').filter(
    (name) => !/^(commitlog|sstables|sibyl\.(manifest(\.spare)?|lock|reserve|yaml))$/.test(name),
  )
  assert.deepEqual(others, [])
}

/** What a crash leaves must not look like damage to `sibyl check`. */
export async function checkNoDamage(files: FileSystem, directory: string, clock: Clock) {
  const { findings } = await checkDirectory({ files, viewFilter, clock, tick: () => undefined }, directory)
  assert.deepEqual(
    findings.filter(({ severity }) => severity !== 'note'),
    [],
  )
}

function assertSameRows(actual: Row[], wanted: Row[], columns: string[], what: string) {
  const spelled = (rows: Row[]) => rows.map((row) => `${what}: ${columns.map((name) => row[name]).join('|')}`).sort()
  assert.deepEqual(spelled(actual), spelled(wanted))
}

function describeSchema({ schema }: Database) {
  const kinds: Record<string, string> = {}
  for (const keyspace of schema.keyspaces) {
    kinds[keyspace.name] = 'keyspace'
    for (const { name, view, indexes, columns } of keyspace.tables) {
      kinds[`${keyspace.name}.${name}`] = view ? 'view' : 'table'
      for (const index of indexes) kinds[`${keyspace.name}.${index.name}`] = index.kind
      if (columns.some((column) => column.name === 'extra')) kinds[`${keyspace.name}.${name}.extra`] = 'column'
    }
  }
  return kinds
}

async function observe(db: Database): Promise<States> {
  const kinds = describeSchema(db)
  const select = async (columns: string, table: string): Promise<Row[]> =>
    kinds[table] ? (await db.execute(`SELECT ${columns} FROM ${table}`)).rows : []
  const states = Object.fromEntries(LANES.map((lane): [string, Row] => [lane, {}]))
  const writers = WRITER_LANES.map((lane) => states[lane])

  const stored = await select('k, c, s, t, v, e, ttl(t) AS ttl', 'ks.items')
  const items = stored.filter(({ c }) => c !== null)
  for (const { k, c, s, t, v, e, ttl } of stored) {
    const state = writers[Number(k) >> 1]
    if (s !== null) state[`static ${k}`] = s
    if (c !== null) state[`row ${k} ${c}`] = { t, v, e: e && Array.from(e as number[]), expires: ttl !== null }
  }
  const mirror = await select('k, c, t, v, e', 'ks.mirror')
  assertSameRows(mirror, items, ['k', 'c', 't', 'v', 'e'], "a batch's two tables")

  const [first, second] = await select('n', 'ks.tally')
  assert.deepEqual(first, second, 'A batch of counters is not whole')
  const ledger = await select('k, n, l', 'ks.ledger')
  const elements = (ledger.find(({ k }) => k === -1)?.l ?? []) as number[]
  writers.forEach((state, writer) => {
    const count = Math.floor(Number(first?.n ?? 0) / DIGIT ** writer) % DIGIT
    const list = elements.filter((element) => Math.floor(element / ELEMENTS) === writer)
    const version = ledger.find(({ k }) => k === writer)?.n
    Object.assign(state, count > 0 && { count }, list.length > 0 && { list }, version && { version })
  })

  const tables: Record<string, Row[]> = { items, mirror }
  for (const name of LOADED_TABLES.filter((one) => kinds[one])) {
    const rows = (tables[name.replace('ks.', '')] = await select('k, v', name))
    if (name !== 'ks.loaded' || rows.length > 0) states.loads[name] = Object.fromEntries(rows.map(({ k, v }) => [k, v]))
  }
  for (const [name, kind] of Object.entries(kinds)) {
    if (name === 'imported') states.loads[name] = kind
    else if (!LOADED_TABLES.slice(1).includes(name)) states.schema[name] = kind
    const [, table, column] = /^ks\.([a-z]+)_([a-z]+)$/.exec(name) ?? []
    if (table) await checkDerived(db, kind, table, column, tables[table])
  }
  return states
}

/** An index is named for its table and column, and a view for its table. */
async function checkDerived(db: Database, kind: string, table: string, column: string, rows: Row[]) {
  const name = `${table}_${column}`
  const columns = table === 'loaded' ? ['k', 'v'] : ['k', 'c', 't', 'v']
  const compare = async (source: string, value: unknown[], matches: (row: Row) => boolean, plan?: string) => {
    const found = await db.execute(`SELECT ${columns} FROM ks.${source}`, value, { plan })
    assertSameRows(found.rows, rows.filter(matches), columns, name)
  }
  const search = (where: string, value: unknown, matches: (row: Row) => boolean) =>
    compare(`${table} WHERE ${where}`, [value], matches, `index:${name}`)

  if (kind === 'view') await compare(name, [], ({ v }) => v !== null)
  else if (column === 'e') await compare(`${table} ORDER BY e ANN OF [1, 1] LIMIT 100`, [], ({ e }) => e !== null)
  else if (column === 'v' && kind !== 'legacy') await search('v >= ?', 0, ({ v }) => v !== null)
  else if (column === 'v') for (const value of VALUES) await search('v = ?', value, ({ v }) => v === value)
  else if (kind === 'sasi') await search('t LIKE ?', '%ext%', () => true)
  else for (const row of rows.slice(0, 2)) await search('t = ?', row.t, ({ t }) => t === row.t)
}
