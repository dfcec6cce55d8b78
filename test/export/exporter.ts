import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { openDatabase } from '../../src-engine/query'
import { fileFormatOf } from '../../src-engine/types'
import { CREATE_KEYSPACE, scratchFolder } from '../support/scratch'

/** A database in the folder `data` with the keyspace `ks` in use, and ways to write and read the files beside it. */
export async function exporter(...statements: string[]) {
  const folder = scratchFolder()
  const db = await openDatabase(join(folder, 'data'))
  onTestFinished(() => db.close())
  for (const cql of [CREATE_KEYSPACE, 'USE ks', ...statements]) await db.execute(cql)
  const path = (name: string) => join(folder, name)
  return {
    db,
    path,
    read: (name: string) => readFileSync(path(name), 'utf8'),
    files: () => readdirSync(folder).filter((name) => name !== 'data'),
    /** Writes the table `t`, in the format of the name's extension, unless `request` says otherwise. */
    write: (name: string, request = {}, control = {}) =>
      db.ask(
        'exportRows',
        { cql: 'SELECT * FROM t', keyspace: 'ks', path: path(name), format: fileFormatOf(name) ?? 'csv', ...request },
        control,
      ),
  }
}
