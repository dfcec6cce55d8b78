import { expect } from 'vitest'
import { SibylError } from '../../src-engine/errors'
import { planIds } from '../support/every-plan'
import { scratchFolder } from '../support/scratch'
import { TestDatabase } from '../support/test-database'
import { parseCase, type CaseStep } from './case-file'

function inFixedOrder(rows: unknown[]) {
  const key = (row: unknown) => JSON.stringify(Object.entries(row as object).sort())
  return rows.toSorted((a, b) => (key(a) < key(b) ? -1 : 1))
}

async function check(database: TestDatabase, step: CaseStep, plan?: string) {
  const where = `line ${step.line}${plan ? ` by the plan ${plan}` : ''}: ${step.cql}`
  const outcome = await database.db
    .executeSpelled(step.cql, [], { spelling: 'json', plan })
    .catch((error: Error) => error)
  if (step.error !== undefined) {
    expect(outcome, where).toBeInstanceOf(SibylError)
    expect((outcome as SibylError).code, where).not.toBe('internal')
    expect((outcome as SibylError).message, where).toContain(step.error)
    return
  }
  if (outcome instanceof Error) throw new Error(`${where} failed: ${outcome.message}`, { cause: outcome })
  for (const text of step.warnings) expect(outcome.warnings, where).toContainEqual(expect.stringContaining(text))
  if (!step.rows) return
  const rows = outcome.rows.map((row) =>
    Object.fromEntries(outcome.columns.map(({ name }, at) => [name, JSON.parse(row[at] ?? 'null')])),
  )
  if (step.ordered) expect(rows, where).toEqual(step.rows)
  else expect(inFixedOrder(rows), where).toEqual(inFixedOrder(step.rows))
}

/** Rejects at the first statement that does not give what the case says, by the chosen plan and then by every other. */
export async function runCase(text: string, { reopen = false } = {}) {
  const steps = parseCase(text)
  const database = await TestDatabase.create(scratchFolder())
  try {
    for (const step of steps) {
      const sleep = /^SLEEP (\d+);$/.exec(step.cql)
      if (sleep) database.sleep(Number(sleep[1]))
      else await check(database, step)
      for (const plan of step.rows ? await planIds(database.db, step.cql) : []) await check(database, step, plan)
      if (reopen) await database.reopen()
    }
  } finally {
    await database.db.close()
  }
}
