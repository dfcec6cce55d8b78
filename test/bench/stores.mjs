// The files that several parts of a run share. With --keep, those that are not Sibyl's outlast the run.
import { hash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { inFreshProcess } from './fresh-process.mjs'

/** The code that decides what a kept file holds. When it changes, nothing is reused. */
const MAKERS = [
  '../support/random.mjs',
  'people.mjs',
  'changes.mjs',
  'schema.mjs',
  'sqlite.mjs',
  'cassandra.mjs',
  '../../scripts/cassandra/WritePeople.java',
]

/** Calls `make(path)` unless an earlier call ran to its end. Gives the `path`, that call's `value`, and `isReused`. */
async function madeOnce(path, make) {
  const record = `${path}.json`
  if (existsSync(record) && existsSync(path))
    return { path, isReused: true, ...JSON.parse(readFileSync(record, 'utf8')) }
  for (const stale of [record, path]) rmSync(stale, { recursive: true, force: true })
  const value = await make(path)
  writeFileSync(record, JSON.stringify({ value }))
  return { path, isReused: false, value }
}

function keptPath({ keep, folder, rowCount, seed }, name) {
  const code = hash('sha1', MAKERS.map((file) => readFileSync(new URL(file, import.meta.url), 'utf8')).join(''))
  const parent = join(keep ?? folder, `people-${rowCount}-${seed}-${code.slice(0, 8)}`)
  mkdirSync(parent, { recursive: true })
  return join(parent, name)
}

export function kept(run, name, make) {
  return madeOnce(keptPath(run, name), make)
}

export async function peopleCsv(run) {
  const { path } = await kept(run, 'people.csv', (csv) => {
    console.error('Making the rows')
    return inFreshProcess('people.mjs', 'writePeople', csv, run.rowCount, run.seed)
  })
  return path
}

/** Its `value` is the load's milliseconds. */
export function loadedSqlite(run) {
  return kept(run, 'sqlite', async (path) => {
    console.error('Loading SQLite')
    return (await inFreshProcess('sqlite.mjs', 'loadSqlite', path, run.rowCount, run.seed)).value
  })
}

/** Its `value` is the load's milliseconds. No part may write to it. */
export function loadedSibyl(run) {
  return madeOnce(join(run.folder, 'sibyl'), async (path) => {
    const csv = await peopleCsv(run)
    console.error('Loading Sibyl')
    return (await inFreshProcess('sibyl.mjs', 'loadSibyl', path, csv)).value
  })
}

/** The size of the files under `path` whose names have this ending. */
export function mebibytesIn(path, ending = '') {
  const names = readdirSync(path, { recursive: true }).filter((name) => name.endsWith(ending))
  const files = names.map((name) => statSync(join(path, name)))
  return files.reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0) / 2 ** 20
}
