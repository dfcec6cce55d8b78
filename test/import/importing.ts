import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { openDatabase, type EngineOptions } from '../../src-engine/query'
import type { ImportRequest } from '../../src-engine/query/calls/import-api'
import { scratchFolder } from '../support/scratch'

export type Content = string | Uint8Array

/** An empty database, and files beside it. Each import makes a table of its own, unless the request names one. */
export async function openImporter(options: EngineOptions = {}) {
  const folder = scratchFolder()
  const db = await openDatabase(join(folder, 'data'), options)
  onTestFinished(() => db.close())
  let count = 0

  function file(content: Content, name = 'rows.csv') {
    const path = join(folder, `${++count}-${name}`)
    writeFileSync(path, content)
    return path
  }
  const requestFor = (path: string, more: Partial<ImportRequest>) => ({
    path,
    keyspace: 'ks',
    table: `t${++count}`,
    ...more,
  })
  const survey = (path: string, more: Partial<ImportRequest> = {}) => db.ask('surveyImport', requestFor(path, more))
  const attempt = (path: string, more: Partial<ImportRequest> = {}) => db.ask('importFile', requestFor(path, more))

  /** The rows as text, in the order of their first values. */
  async function select(table: string, columns = '*') {
    const { rows } = await db.executeSpelled(`SELECT ${columns} FROM ks.${table}`, [], { spelling: 'text' })
    return rows.sort((a, b) => String(a[0]).localeCompare(String(b[0]), 'en', { numeric: true }))
  }

  /** Imports a file that must load, and gives its columns as `name type` and its rows, both in the file's order. */
  async function load(path: string, more: Partial<ImportRequest> = {}) {
    const outcome = await attempt(path, more)
    const { plan } = outcome
    expect([...plan.questions, ...plan.problems, ...(more.skipRejected ? [] : outcome.rejected)]).toEqual([])
    expect(outcome.imported).toBe(true)
    const loaded = plan.fields.filter(({ column }) => column !== null)
    const rows = await select(plan.table, loaded.map(({ column }) => `"${column}"`).join(', '))
    return { outcome, columns: loaded.map(({ column, type }) => `${column} ${type}`), rows }
  }
  return { db, folder, file, survey, attempt, load, select }
}

/** A file with the columns id and v. */
export function columnOf(values: readonly string[], delimiter = ',') {
  return [`id${delimiter}v`, ...values.map((value, at) => `${at + 1}${delimiter}${value}`)].join('\n')
}

export function utf16(text: string) {
  return Buffer.from(`\ufeff${text}`, 'utf16le')
}
