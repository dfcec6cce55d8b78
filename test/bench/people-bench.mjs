import { hash } from 'node:crypto'
import { mkdirSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { Random } from '../support/random.mjs'
import { comparison, medianAfterWarmUp, printHeader, printRow } from './figures.mjs'
import { makePeople, writeCsv } from './people.mjs'
import { chooseQueries } from './queries.mjs'
import { loadSibyl, openSibyl } from './sibyl.mjs'
import { loadSqlite, openSqlite } from './sqlite.mjs'

/** The rows stay inside this function, so that they are garbage before Sibyl starts. */
async function prepare(rowCount, seed, csv, sqliteFolder) {
  console.error('Making the rows')
  const people = makePeople(rowCount, seed)
  await writeCsv(people, csv)
  const queries = chooseQueries(people, new Random(seed + 1))
  console.error('Loading SQLite')
  mkdirSync(sqliteFolder)
  return { queries, sqliteLoad: loadSqlite(sqliteFolder, people) }
}

function mebibytesIn(path) {
  const files = readdirSync(path, { recursive: true }).map((name) => statSync(join(path, name)))
  return files.reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0) / 2 ** 20
}

async function measure(side, { text, runs }) {
  const run = side.timer(text)
  const [times, sizes, answers] = [[], [], []]
  for (const values of runs) {
    const { elapsed, rows } = await run(values)
    times.push(elapsed)
    sizes.push(Number(rows[0]?.count ?? rows.length))
    answers.push(hash('sha1', String(rows.map((row) => Object.values(row).join('\t')).sort())))
  }
  return { time: medianAfterWarmUp(times), size: medianAfterWarmUp(sizes), answers }
}

function printFigures(work, unit, sqlite, sibyl, size = '') {
  printRow(work, size, ...comparison(unit, sqlite, sibyl))
}

/** Measures a load and nine queries beside SQLite, with its files in `folder`. */
export async function benchPeople(folder, rowCount, seed) {
  const [csv, sqliteFolder, sibylFolder] = ['people.csv', 'sqlite', 'sibyl'].map((name) => join(folder, name))
  const { queries, sqliteLoad } = await prepare(rowCount, seed, csv, sqliteFolder)
  console.error('Loading Sibyl')
  const sibylLoad = await loadSibyl(sibylFolder, csv)
  const sizes = [sqliteFolder, sibylFolder].map(mebibytesIn)
  const [sqlite, sibyl] = [openSqlite(sqliteFolder), await openSibyl(sibylFolder)]

  console.log(`${rowCount.toLocaleString('en')} rows, seed ${seed}, ${(statSync(csv).size / 1e6).toFixed(1)} MB as CSV.
SQLite ${sqlite.version}. In Sibyl, name and bio have SASI indexes, and country, age and joined have SAI.
Query figures are medians, after a warm-up of the same length. A ratio is SQLite's figure over Sibyl's.
`)
  printHeader('Work', 'Matches', 'SQLite', 'Sibyl', 'Ratio')
  printFigures('Load and build five indexes', 's', sqliteLoad / 1000, sibylLoad / 1000)
  printFigures('Size on disk', 'MiB', ...sizes)
  for (const query of queries) {
    const [theirs, ours] = [await measure(sqlite, query.sqlite), await measure(sibyl, query.sibyl)]
    const differing = theirs.answers.findIndex((answer, at) => answer !== ours.answers[at])
    if (differing >= 0)
      throw new Error(`The answers differ for ${query.sibyl.text} with ${query.sibyl.runs[differing]}`)
    printFigures(query.name, 'ms', theirs.time, ours.time, ours.size)
  }
  console.log('\nBoth sides gave the same answer to every query.')
  sqlite.close()
  await sibyl.close()
}
