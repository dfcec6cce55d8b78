import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { planIds } from '../support/every-plan'
import { TestDatabase } from '../support/test-database'
import { CSV_FILE, type Action, type Statement } from './script'

export interface Disagreement {
  /** Which action. */
  readonly at: number
  /** The same for two disagreements of one kind, so that shrinking keeps to the fault that it began with. */
  readonly kind: string
  readonly detail: string
}

/** More rows than any history's table holds, which ends paging that goes in a circle. */
const MOST_ROWS = 1000

/** The kinds of plan that were forced, and gave the model's rows. */
export const PLANS_RUN = new Set<string>()

function plain(value: unknown) {
  if (typeof value === 'bigint') return Number(value)
  return value instanceof Set || value instanceof Map ? [...value] : value
}

async function rowsOf(
  database: TestDatabase,
  cql: string,
  { pageSize, interruption }: Partial<Statement['query']> = {},
  plan?: string,
) {
  const rows = []
  let pagingState: string | undefined
  do {
    const page = await database.db.execute(cql, [], { pageSize, pagingState, plan })
    if (page.rows.length > (pageSize ?? Infinity)) throw new Error('A page is too long')
    if (pagingState && page.rows.length === 0) throw new Error('A page promised more rows, and there were none')
    if (!pagingState && interruption)
      await (interruption === 'reopen' ? database.reopen() : database.db.execute(interruption))
    rows.push(...page.rows)
    pagingState = page.pagingState
  } while (pagingState && rows.length < MOST_ROWS)
  return rows.map((row) => Object.fromEntries(Object.entries(row).map(([name, value]) => [name, plain(value)])))
}

async function perform(database: TestDatabase, action: Action, folder: string) {
  if ('sleep' in action) return database.sleep(action.sleep)
  if ('reopen' in action) return database.reopen()
  const file = join(folder, CSV_FILE)
  if (action.csv) writeFileSync(file, action.csv)
  const rows = await rowsOf(database, action.cql.replace(CSV_FILE, file), action.query)
  if (action.error) return { kind: 'no error', detail: `The model expects an error with "${action.error}"` }
  if (!action.rows) return
  if (!isDeepStrictEqual(rows, action.rows)) return disagreement(action.rows, rows, 'The engine')
  const plans = await planIds(database.db, action.cql)
  for (const plan of plans.length > 1 ? plans : []) {
    const forced = await rowsOf(database, action.cql, { pageSize: action.query?.pageSize }, plan)
    if (!isDeepStrictEqual(forced, action.rows)) return disagreement(action.rows, forced, `The plan ${plan}`)
    PLANS_RUN.add(plan.startsWith('scan') ? plan : plan.includes('+') ? 'intersection' : 'index')
  }
}

function disagreement(expected: object[], rows: object[], who: string) {
  const print = (all: object[]) =>
    all.map((row) => `\n  ${JSON.stringify(row, (_, value) => value ?? undefined)}`).join('') || ' no rows'
  return {
    kind: 'rows',
    detail: `With nulls left out, the model gives:${print(expected)}\n${who} gives:${print(rows)}`,
  }
}

/** Runs the actions on a new database, up to the first on which the engine and the model disagree. */
export async function replay(actions: Action[], settings: object): Promise<Disagreement | undefined> {
  const folder = mkdtempSync(join(tmpdir(), 'sibyl-model-'))
  const database = await TestDatabase.create(join(folder, 'data'), settings)
  try {
    for (const [at, action] of actions.entries()) {
      const found = await perform(database, action, folder).catch((error: Error) => {
        if ('error' in action && error.message.includes(action.error as string)) return
        return { kind: error.message.replace(/\S*[\d/]\S*/g, ''), detail: `The engine fails: ${error.stack}` }
      })
      if (found) return { at, ...found }
    }
  } finally {
    await database.db.close()
    rmSync(folder, { recursive: true })
  }
}
