import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { runWithCassandra } from '../../scripts/cassandra/node.mjs'
import { contest, digest } from './contest.mjs'
import { CQLITE_VERSION, scanWithCqlite } from './cqlite.mjs'
import { comparison, counted, median, printHeader, printRow, round, timeOf } from './figures.mjs'
import { inFreshProcess } from './fresh-process.mjs'
import { COLUMNS, makePeople } from './people.mjs'
import { chooseQueries } from './queries.mjs'
import { INDEXES, PEOPLE_COLUMNS } from './schema.mjs'
import { openSibyl, withSibyl } from './sibyl.mjs'
import { kept, mebibytesIn, peopleCsv } from './stores.mjs'

const ROUNDS = 3
const CHECKED_RUNS = 20
const CREATE_TABLE = `CREATE TABLE bench.people ${PEOPLE_COLUMNS}`
const TABLE_FOLDER = join('bench', `people-${'0'.repeat(31)}1`)

/** A data directory with the one table. Its folder has what a snapshot has. */
function writtenByCassandra(run, csv) {
  return kept(run, 'sstables', async (path) => {
    console.error('Cassandra writes the SSTables')
    const folder = join(path, TABLE_FOLDER)
    mkdirSync(folder, { recursive: true })
    await runWithCassandra('WritePeople.java', [csv, folder, CREATE_TABLE])
    const files = readdirSync(folder).filter((name) => name.endsWith('-Data.db'))
    writeFileSync(join(folder, 'manifest.json'), JSON.stringify({ files }))
    writeFileSync(join(folder, 'schema.cql'), `${CREATE_TABLE};\n`)
    return files.length
  })
}

/** Gives the milliseconds taken. */
export function loadSnapshot(folder, snapshot, schemaFile) {
  return withSibyl(folder, (db) =>
    timeOf(async () => {
      const { plan, tables } = await db.ask('importSSTables', { paths: [snapshot], schemaFile })
      if (tables[0]?.state !== 'loaded' || tables[0].skipped.length > 0)
        throw new Error(`The import failed: ${JSON.stringify([plan.problems, tables])}`)
    }),
  )
}

/** Loads by turns, and leaves each side's last directory. Gives the CSV file's loads, and the snapshot's. */
async function loadBoth(folders, csv, snapshot, indexes, schemaFile) {
  writeFileSync(schemaFile, [CREATE_TABLE, 'USE bench', ...indexes].map((cql) => `${cql};\n`).join(''))
  const loads = [[], []]
  for (let turn = 0; turn < ROUNDS; turn++) {
    for (const folder of folders) rmSync(folder, { recursive: true, force: true })
    loads[0].push(await inFreshProcess('sibyl.mjs', 'loadSibyl', folders[0], csv, { indexes }))
    loads[1].push(await inFreshProcess('sstables-bench.mjs', 'loadSnapshot', folders[1], snapshot, schemaFile))
  }
  return loads
}

/** Every row in order, and some runs of each query. Gives the sum of the scores. */
async function requireSameRows(run, folders) {
  const sides = [await openSibyl(folders[0], 'The CSV file'), await openSibyl(folders[1], 'The snapshot')]
  const cursors = sides.map(({ db }) => db.cursor(`SELECT ${COLUMNS.join(', ')} FROM people`))
  const spelled = (page) => digest((page?.rows ?? []).map((row) => ({ ...row, joined: row.joined.getTime() })))
  let [rows, scores] = [0, 0]
  for (;;) {
    const [theirs, ours] = await Promise.all(cursors.map(async (cursor) => (await cursor.next()).value))
    if (spelled(theirs) !== spelled(ours)) throw new Error(`The two loads differ after ${rows} rows`)
    if (!ours) break
    rows += ours.rows.length
    for (const { score } of ours.rows) scores += score
  }
  if (rows !== run.rowCount) throw new Error(`Both loads have ${rows} rows, and not ${run.rowCount}`)
  for (const query of chooseQueries(makePeople(run.rowCount, run.seed), run)) {
    await contest(sides, query, query.runs.slice(0, CHECKED_RUNS))
  }
  await Promise.all(sides.map((side) => side.close()))
  return scores
}

function cqliteText(run, data, expected) {
  const { failure, seconds, rows, scores } = scanWithCqlite(data, join(data, TABLE_FOLDER, 'schema.cql'))
  if (failure) return `${failure}.`
  if (rows === run.rowCount && scores === expected) return `scanned the SSTables from Python in ${round(seconds)} s.`
  return `did not read the files rightly: in ${round(seconds)} s it gave ${counted(rows)} rows, whose scores add up to ${counted(scores)} and not ${counted(expected)}.`
}

/** Measures a load of Cassandra's files beside one of the same rows from CSV, and CQLite's scan of those files. */
export async function benchSSTables(run) {
  const csv = await peopleCsv(run)
  const { path: data, value: count } = await writtenByCassandra(run, csv)
  const snapshot = join(data, TABLE_FOLDER)
  const folders = ['from-csv', 'from-snapshot'].map((name) => join(run.folder, name))

  console.log(`${counted(run.rowCount)} rows, seed ${run.seed}, in ${count} SSTables of ${round(mebibytesIn(snapshot, '-Data.db'))} MiB.
Figures are medians of ${ROUNDS} loads, each in a fresh process. A ratio is the CSV file's figure over the snapshot's.
`)
  printHeader('Work', 'From CSV', 'Snapshot', 'Ratio', 'Reach now')
  for (const [work, indexes] of [
    ['Load', []],
    ['Load and build five indexes', INDEXES],
  ]) {
    const loads = await loadBoth(folders, csv, snapshot, indexes, join(run.folder, 'people.cql'))
    printRow(work, ...comparison('s', ...loads.map((all) => median(all.map(({ value }) => value)) / 1000)), '1x')
    printRow(
      '  Peak memory',
      ...comparison('MB', ...loads.map((all) => Math.max(...all.map(({ peakBytes }) => peakBytes)) / 1e6)),
      '',
    )
  }
  const scores = await requireSameRows(run, folders)
  console.log('\nBoth loads have the same rows, and gave the same answer to every query.')
  console.log(`CQLite ${CQLITE_VERSION} ${cqliteText(run, data, scores)}`)
}
