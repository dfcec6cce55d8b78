import { hash } from 'node:crypto'
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs'
import { availableParallelism, cpus, tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { Random } from '../support/random.mjs'
import { makePeople, writeCsv } from './people.mjs'
import { chooseQueries } from './queries.mjs'
import { loadSibyl, openSibyl } from './sibyl.mjs'
import { loadSqlite, openSqlite } from './sqlite.mjs'

const { values: options } = parseArgs({
  options: { rows: { type: 'string', default: '1000000' }, seed: { type: 'string', default: '1' } },
})
const [rowCount, seed] = [Number(options.rows), Number(options.seed)]
if (!Number.isInteger(rowCount) || rowCount < 1000 || !Number.isInteger(seed)) {
  console.error('Usage: npm run bench -- [--rows N] [--seed N], with at least 1000 rows')
  process.exit(2)
}

const folder = mkdtempSync(join(tmpdir(), 'sibyl-bench-'))
process.on('exit', () => rmSync(folder, { recursive: true, force: true })).on('SIGINT', () => process.exit(1))
const [csv, sqliteFolder, sibylFolder] = ['people.csv', 'sqlite', 'sibyl'].map((name) => join(folder, name))

/** The rows stay inside this function, so that they are garbage before Sibyl starts. */
async function prepare() {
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

function medianAfterWarmUp(numbers) {
  const measured = numbers.slice(numbers.length >> 1).sort((a, b) => a - b)
  return measured[measured.length >> 1]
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

function printRow(work, size, sqlite, sibyl, ratio) {
  console.log(`| ${work.padEnd(36)} | ${[size, sqlite, sibyl, ratio].map((cell) => cell.padStart(11)).join(' | ')} |`)
}

function printFigures(work, unit, sqlite, sibyl, size = '') {
  const round = (figure) => Number(figure.toPrecision(3))
  printRow(work, String(size), `${round(sqlite)} ${unit}`, `${round(sibyl)} ${unit}`, `${(sqlite / sibyl).toFixed(2)}x`)
}

const { queries, sqliteLoad } = await prepare()
console.error('Loading Sibyl')
const sibylLoad = await loadSibyl(sibylFolder, csv)
const sizes = [sqliteFolder, sibylFolder].map(mebibytesIn)
const [sqlite, sibyl] = [openSqlite(sqliteFolder), await openSibyl(sibylFolder)]

console.log(`${rowCount.toLocaleString('en')} rows, seed ${seed}, ${(statSync(csv).size / 1e6).toFixed(1)} MB as CSV.
Node ${process.versions.node}, SQLite ${sqlite.version}, ${availableParallelism()} cores of ${cpus()[0].model}.
Sibyl has no SAI yet: country, age and joined have SASI indexes (joined SPARSE), so queries on two need ALLOW FILTERING.
Query figures are medians, after a warm-up of the same length. A ratio is SQLite's figure over Sibyl's.
`)
printRow('Work', 'Matches', 'SQLite', 'Sibyl', 'Ratio')
printRow('-'.repeat(36), ...Array(4).fill(`${'-'.repeat(10)}:`))
printFigures('Load and build five indexes', 's', sqliteLoad / 1000, sibylLoad / 1000)
printFigures('Size on disk', 'MiB', ...sizes)
for (const query of queries) {
  const [theirs, ours] = [await measure(sqlite, query.sqlite), await measure(sibyl, query.sibyl)]
  const differing = theirs.answers.findIndex((answer, at) => answer !== ours.answers[at])
  if (differing >= 0) throw new Error(`The answers differ for ${query.sibyl.text} with ${query.sibyl.runs[differing]}`)
  printFigures(query.name, 'ms', theirs.time, ours.time, ours.size)
}
console.log('\nBoth sides gave the same answer to every query.')
sqlite.close()
await sibyl.close()
