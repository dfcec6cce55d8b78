import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { SibylError } from '../../src-engine/errors'
import { openDatabase, type Database } from '../../src-engine/query'
import { unsyncedFiles } from '../support/unsynced-files'
import { CREATE_KEYSPACE } from '../support/scratch'
import { MOST_PAGES, refusal, type Answer } from './answer'
import type { CassandraNode } from './cassandra-node'
import { withoutFrozen } from './result-columns'

export interface Answers {
  readonly cassandra: Answer
  readonly sibyl: Answer
}

export type Run = (cql: string, pageSize?: number) => Promise<Answers>

export async function askSibyl(db: Database, cql: string, pageSize?: number): Promise<Answer> {
  const [rows, warnings]: [string[][], string[]] = [[], []]
  if (cql.startsWith('SLEEP')) return { code: 'ok', columns: [], rows, warnings }
  try {
    for (let pages = 0, pagingState; pages < MOST_PAGES; pages += 1) {
      const page = await db.executeSpelled(cql, [], { spelling: 'json', pageSize, pagingState })
      rows.push(...page.rows.map((row) => row.map((value) => value ?? 'null')))
      warnings.push(...page.warnings)
      pagingState = page.pagingState
      if (pagingState !== undefined) continue
      const columns = page.columns.map(({ name, type }) => ({ name, type: withoutFrozen(type) }))
      return { code: 'ok', columns, rows, warnings }
    }
    return refusal('internal', 'The pages never end')
  } catch (error) {
    return refusal(error instanceof SibylError ? error.code : 'internal', (error as Error).message)
  }
}

/** Gives `use` a way to run statements on both engines, each with an empty keyspace and on Cassandra's clock. */
export async function onBoth<Result>(
  node: CassandraNode,
  settings: object,
  use: (run: Run, db: Database) => Promise<Result>,
) {
  await node.reset()
  const folder = mkdtempSync(join(tmpdir(), 'sibyl-'))
  const db = await openDatabase(folder, {
    files: unsyncedFiles,
    clock: { now: () => node.now },
    settings: { syncPeriod: 60_000, ...settings },
  })
  try {
    await db.execute(CREATE_KEYSPACE)
    await db.execute('USE ks')
    return await use(
      async (cql, pageSize) => ({
        cassandra: await node.run(cql, pageSize),
        sibyl: await askSibyl(db, cql, pageSize),
      }),
      db,
    )
  } finally {
    await db.close()
    rmSync(folder, { recursive: true })
  }
}
