import { expect, test } from 'vitest'
import { parseStatement } from '../../src-engine/cql'
import { SibylError } from '../../src-engine/errors'
import type { Database } from '../../src-engine/query'
import { NEAREST } from '../cassandra/generator/queries'
import { randomScript } from '../cassandra/generator/script'
import { textOf, type Statement } from '../cassandra/generator/statement'
import { planIds } from '../support/every-plan'
import { scratchFolder } from '../support/scratch'
import { TestDatabase } from '../support/test-database'
import { nodesOf } from './explained'

// The scripts are those on which Sibyl is compared with Cassandra, so they have every type and clause.

const SCRIPTS = Number(process.env.SIBYL_MODEL_RUNS ?? 12)
const FIRST = Number(process.env.SIBYL_MODEL_SEED ?? 1)

async function outcome<T>(attempt: Promise<T>) {
  try {
    return await attempt
  } catch (error) {
    if (!(error instanceof SibylError) || error.code === 'internal') throw error
    return undefined
  }
}

async function pages(db: Database, { pageSize }: Statement, cql: string, plan?: string) {
  const [rows, warnings] = [[] as unknown[], new Set<string>()]
  let pagingState: string | undefined
  do {
    const page = await db.executeSpelled(cql, [], { spelling: 'json', pageSize, pagingState, plan })
    rows.push(...page.rows)
    for (const warning of page.warnings) warnings.add(warning)
    pagingState = page.pagingState
  } while (pagingState)
  return { rows, warnings }
}

/** Gives how many plans were forced. */
async function checkQuery(db: Database, statement: Statement, cql: string) {
  const expected = await outcome(pages(db, statement, cql))
  const plan = await outcome(db.explain(cql, [], { analyze: true }))
  for (const { statements, query } of plan?.findings.flatMap(({ fixes }) => fixes) ?? [])
    for (const text of [...statements, query ?? cql]) parseStatement(text)
  if (!expected) return 0

  expect(plan?.root.actual?.rows, cql).toBe(expected.rows.length)
  const figures = plan
    ? [...nodesOf(plan.root).map((node) => node.estimatedRows), plan.cluster.rowsRead, plan.chosen?.cost]
    : []
  expect(
    figures.filter((figure) => !(Number.isFinite(figure) && Number(figure) >= 0)),
    cql,
  ).toEqual([])
  expect(
    plan?.findings.filter(({ fixes }) => fixes.length === 0),
    cql,
  ).toEqual([])
  const ids = await planIds(db, cql)
  if (ids.length === 1 || statement.features.includes(NEAREST)) return 0
  for (const id of ids) expect(await pages(db, statement, cql, id), `${cql} by ${id}`).toEqual(expected)
  return ids.length
}

test('every plan of a generated query gives the same rows and notes, and ANALYZE counts them', async () => {
  let forced = 0
  for (let seed = FIRST; seed < FIRST + SCRIPTS; seed++) {
    const database = await TestDatabase.create(scratchFolder(), {
      syncPeriod: 60_000,
      ...(seed % 2 && { blockBytes: 32 }),
    })
    for (const statement of randomScript(seed)) {
      const cql = textOf(statement)
      const { db } = database
      const fail = (error: Error) =>
        expect.fail(`Seed ${seed}: ${cql}\n${(error.cause as Error)?.stack ?? error.stack}`)
      if (cql.startsWith('SLEEP')) database.sleep(Number(cql.split(' ')[1]))
      else if (cql.startsWith('SELECT')) forced += await checkQuery(db, statement, cql).catch(fail)
      else {
        await outcome(db.explain(cql)).catch(fail)
        await outcome(db.execute(cql))
      }
    }
    await database.db.close()
  }
  expect(forced).toBeGreaterThan(10 * SCRIPTS)
})
