import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { afterAll, expect, test } from 'vitest'
import { openSSTable } from '../../src-engine/cassandra-files'
import { openDatabase, type HostedDatabase } from '../../src-engine/query'
import type { SSTablesRequest } from '../../src-engine/query/calls/sstables-api'
import { nodeFileSystem } from '../../src-engine/storage'
import { askSibyl } from '../cassandra/pair'
import { Random } from '../support/random.mjs'
import { unsyncedFiles } from '../support/unsynced-files'
import { Coverage } from './coverage'
import { randomHistory, THEMES, type History } from './history'
import { COMPRESSIONS, dataFilesIn, GIVEN, WritingNode } from './writing-node'

const YEAR_2040 = Date.UTC(2040, 0, 1)
const nodes = await WritingNode.connectAll()
const coverage = new Coverage(nodes.flatMap(({ formats }) => formats))
const scratch = mkdtempSync(join(tmpdir(), 'sibyl-'))

afterAll(async () => {
  rmSync(scratch, { recursive: true })
  await Promise.all(nodes.map((node) => node.close()))
})

/** Imports each in turn into a new directory, which is on the node's clock. */
async function afterImport(node: WritingNode, imports: SSTablesRequest[], use: (db: HostedDatabase) => Promise<void>) {
  const folder = mkdtempSync(join(scratch, 'db-'))
  const db = await openDatabase(folder, { clock: { now: () => node.now }, files: unsyncedFiles })
  try {
    for (const request of imports) {
      const { plan, tables } = await db.ask('importSSTables', request)
      expect([...plan.problems, ...tables.flatMap(({ causes }) => causes)]).toEqual([])
      expect(tables.map(({ keyspace, name, state }) => `${keyspace}.${name} ${state}`)).toEqual(['ks.t loaded'])
      expect(tables[0].skipped.filter(({ kind }) => kind === 'index' || kind === 'view')).toEqual([])
      coverage.note('indexes and views built', tables[0].indexes.length + tables[0].views.length)
    }
    await db.execute('USE ks')
    await use(db)
  } finally {
    await db.close()
    rmSync(folder, { recursive: true })
  }
}

/** Two nodes' copies of the snapshot. Each has some of the SSTables, and both have the first. */
function split(snapshot: string, random: Random) {
  const root = mkdtempSync(join(scratch, 'nodes-'))
  const table = basename(dirname(dirname(snapshot)))
  const copies = ['a', 'b'].map((name) => join(root, name, 'ks', table, 'snapshots', basename(snapshot)))
  const prefixes = dataFilesIn(snapshot).map((path) => basename(path).replace(/Data.db$/, ''))
  const owners = prefixes.map((_, at) => (at === 0 ? copies : [random.pick(copies)]))
  for (const name of readdirSync(snapshot)) {
    for (const copy of owners[prefixes.findIndex((prefix) => name.startsWith(prefix))] ?? copies) {
      cpSync(join(snapshot, name), join(copy, name), { recursive: true })
    }
  }
  for (const copy of copies) {
    writeFileSync(
      join(copy, 'manifest.json'),
      JSON.stringify({ files: dataFilesIn(copy).map((path) => basename(path)) }),
    )
  }
  return { root, copies }
}

/** Whether schema.cql leaves out a user type that the SSTables may not have, or not in its last form. */
function lacksTypes(snapshot: string, { statements }: History) {
  const script = readFileSync(join(snapshot, 'schema.cql'), 'utf8')
  const lacking = script.match(/\bu\d+\b/g)?.filter((name) => !script.includes(`TYPE IF NOT EXISTS ks.${name} `)) ?? []
  const headers = dataFilesIn(snapshot).map((path) => openSSTable(nodeFileSystem, path).header)
  const stored = JSON.stringify(
    headers.map(({ partitionKey, clustering, columns }) => [partitionKey, clustering, columns]),
  )
  const isAltered = statements.some((cql) => cql.startsWith('ALTER TYPE'))
  return lacking.some((name) => isAltered || !stored.includes(`"${name}"`))
}

async function checkTable(node: WritingNode, format: string, seed: number) {
  const random = new Random(Math.imul(seed, 0x2545f491) + format.charCodeAt(0) + format.length)
  const theme = THEMES[(seed + 3 * node.formats.indexOf(format) + 7 * nodes.indexOf(node)) % THEMES.length]
  let history
  do history = randomHistory(random, theme, COMPRESSIONS[seed % COMPRESSIONS.length])
  while (node.isFour && history.creation.some((cql) => cql.includes('vector<')))

  await node.reset()
  await node.selectFormat(format)
  await node.must(...history.creation)
  for (const cql of history.statements) if ((await node.run(cql)).code === 'ok') coverage.note('statements')
  const snapshot = await node.snapshot('ks', 't', 'whole')
  await node.settle(seed % 4 === 0)
  for (const path of dataFilesIn(snapshot)) coverage.addFile(path, node.isFour ? ' of 4.1' : '')

  let query = await node.everything('ks', 't')
  let expected = await node.must(query)
  const compare = async (db: HostedDatabase, when: string) => {
    const { message, columns, rows } = await askSibyl(db, query)
    const spell = (row: string[]) => row.map((value, at) => `${expected.columns[at].name}: ${value.slice(0, 2000)}`)
    const context = `${when}, of\n${history.creation.join(';\n')}`
    expect(message, context).toBeUndefined()
    expect(expected.columns, context).toMatchObject(columns)
    const isSame = isDeepStrictEqual(rows, expected.rows)
    if (!isSame) expect(rows.map(spell), context).toEqual(expected.rows.map(spell))
    expect(isSame, context).toBe(true)
    coverage.note('comparisons')
    coverage.note('compared rows', rows.length)
  }

  await afterImport(node, [{ paths: [dirname(node.data)] }], (db) => compare(db, "From the node's folder"))
  const { root, copies } = split(snapshot, random)
  const schemaFile = join(root, 'described.cql')
  const { rows } = await node.must('DESCRIBE KEYSPACE ks WITH INTERNALS')
  writeFileSync(schemaFile, rows.map((row) => JSON.parse(row[row.length - 1])).join('\n'))
  const from = (path: string) => {
    const isGiven = random.chance(0.2) || lacksTypes(path === root ? snapshot : path, history)
    coverage.note(isGiven ? 'schemas from a file' : 'schemas from schema.cql')
    return { paths: [path], schemaFile: isGiven ? schemaFile : undefined }
  }
  await afterImport(node, [from(root)], (db) => compare(db, "From two nodes' snapshots"))
  // A counter's shards are added up by its import, so its nodes must come together.
  if (theme !== 'counter') {
    await afterImport(node, copies.map(from), async (db) => {
      await compare(db, 'From one node after the other')
      await db.execute('COMPACT')
      await compare(db, 'From one node after the other, compacted')
    })
  }
  await afterImport(node, [from(snapshot)], async (db) => {
    await compare(db, 'From the snapshot')
    await db.execute('COMPACT')
    await compare(db, 'After COMPACT')
    const written = []
    for (const cql of history.later) {
      if ((await node.run(cql)).code !== 'ok') continue
      expect((await askSibyl(db, cql)).message, cql).toBeUndefined()
      written.push(cql)
    }
    coverage.note('later writes', written.length)
    // Each engine chooses the write times of its counters.
    if (theme === 'counter') query = 'SELECT * FROM t'
    expected = await node.must(query)
    await compare(db, `After\n${written.join(';\n')}\n`)
  })
  rmSync(root, { recursive: true })
  coverage.note('tables')
}

test.concurrent.for(nodes)('what the $name node wrote is read as it reads it', async (node) => {
  const failures: Error[] = []
  for (let seed = GIVEN.seed; seed < GIVEN.seed + GIVEN.tables; seed++) {
    if (node.name === 'current' && seed - GIVEN.seed >= GIVEN.tables / 2 && node.now < YEAR_2040) {
      await node.must(`SLEEP ${Math.ceil((YEAR_2040 - node.now) / 1000)}`)
    }
    for (const format of node.formats) {
      await checkTable(node, format, seed).catch((error) => {
        error.message = `In ${format}, with --seed ${seed} --tables 1: ${error.message}`
        failures.push(error)
      })
    }
  }
  if (failures.length > 0) throw new AggregateError(failures, `${failures.length} tables differ`)
})

test('each format came with each compression', () => {
  console.log(`From seed ${GIVEN.seed}:\n${coverage}`)
  const missing = coverage.missingPairs().length
  expect(missing, coverage.missingPairs().join('; ')).toBe(
    Math.max(0, COMPRESSIONS.length - GIVEN.tables) * nodes.flatMap(({ formats }) => formats).length,
  )
})
