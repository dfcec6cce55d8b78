import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { openDatabase, type Database, type EngineOptions } from '../../src-engine/query'
import { CREATE_KEYSPACE, SASI, scratchFolder } from '../support/scratch'
import { unsyncedFiles } from '../support/unsynced-files'

/** Opens a database that is closed when the test ends, with the keyspace `ks` in use. */
export async function openInKeyspace(directory = scratchFolder(), options: EngineOptions = {}) {
  const db = await openDatabase(directory, { files: unsyncedFiles, ...options })
  onTestFinished(() => db.close())
  if (db.schema.keyspaces.length === 0) await db.execute(CREATE_KEYSPACE)
  await db.execute('USE ks')
  return db
}

export async function run(db: Database, script: string) {
  return (await Array.fromAsync(db.script(script, { spelling: 'text' }))).map((step) => step.result)
}

export function sasiIndex(name: string, target: string, mode = 'PREFIX') {
  return `CREATE CUSTOM INDEX ${name} ON ${target} USING ${SASI} WITH OPTIONS = {'mode': '${mode}'};`
}

export function repeat(count: number, statement: (i: number) => string) {
  return Array.from({ length: count }, (_, i) => statement(i)).join('\n')
}

/** The first column of the result, sorted. */
export async function numbers(db: Database, cql: string, values: unknown[] = []) {
  const { rows } = await db.execute(cql, values)
  return rows.map((row) => Number(Object.values(row)[0])).sort((a, b) => a - b)
}

export function filesIn(db: Database, folder: string, ending = '') {
  const names = readdirSync(join(db.directory, folder)).filter((name) => name.endsWith(ending))
  return names.sort().map((name) => join(db.directory, folder, name))
}
