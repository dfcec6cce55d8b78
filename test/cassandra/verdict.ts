import { isDeepStrictEqual } from 'node:util'
import { notesOf, type Answer } from './answer'
import { FAULTS, type Fault } from './faults'
import { NEAREST } from './generator/queries'
import { textOf, type Statement } from './generator/statement'
import { OPTIONS } from './options'
import type { Answers, Run } from './pair'

export const NOTED = 'Sibyl gave a portability note'

export interface Step extends Answers {
  readonly statement: Statement
  readonly cql: string
}

export interface Verdict {
  /** How the answers differ, in words that hold no data. Absent if they agree. */
  readonly difference?: string
  /** Why the difference is allowed. */
  readonly excuse?: string
}

/** How many of the `wanted` neighbours are `found`. One that ties with the last one found counts. */
export function recalled(wanted: Answer, found: Answer) {
  const keys = new Set(found.rows.map(String))
  const last = found.rows.at(-1)?.at(-1)
  return wanted.rows.filter((row) => keys.has(String(row)) || row.at(-1) === last).length
}

export function sameText({ cassandra, sibyl }: Answers) {
  return cassandra.code === 'syntax' || (sibyl.message ?? '').startsWith(cassandra.message?.trim() ?? '')
}

function gist(message = '') {
  return message.replace(/'[^']*'|"[^"]*"|\(.*\)|\S*[\d<]\S*/g, '_').slice(0, 70)
}

/** Within one millisecond of the clock, which stands in the 2030s, each engine counts write times in its own way. */
function toMilliseconds({ rows }: Answer) {
  return rows.map((row) => row.map((value) => value.replace(/\b(1[89]\d{11})\d{3}\b/g, (_, time) => `${time}000`)))
}

function differenceOf(step: Step) {
  const { statement, cassandra, sibyl } = step
  if (cassandra.code !== sibyl.code) {
    return `Cassandra: ${cassandra.code}, Sibyl: ${sibyl.code} (${gist(cassandra.message ?? sibyl.message)})`
  }
  if (OPTIONS.texts && !sameText(step)) return `the error's text (${gist(cassandra.message)})`
  if (!isDeepStrictEqual(...([cassandra, sibyl].map(({ columns }) => columns.map(({ name }) => name)) as [[], []]))) {
    return 'the names of the columns'
  }
  if (cassandra.columns.some(({ type }, at) => type !== sibyl.columns[at].type)) return 'the types of the columns'
  if (isDeepStrictEqual(toMilliseconds(cassandra), toMilliseconds(sibyl))) return undefined
  if (statement.features.includes(NEAREST)) {
    const scores = sibyl.rows.map((row) => Number(row.at(-1)))
    if (scores.some((score, at) => score > scores[at - 1])) return 'the order of the neighbours'
    const isSame = sibyl.rows.length === cassandra.rows.length && recalled(cassandra, sibyl) === cassandra.rows.length
    return isSame ? undefined : 'the neighbours'
  }
  const [theirs, ours] = [cassandra, sibyl].map(({ rows }) => rows.map(String).sort())
  if (isDeepStrictEqual(theirs, ours)) return 'the order of the rows'
  return theirs.length === ours.length
    ? 'the values'
    : `Sibyl gives ${theirs.length > ours.length ? 'fewer' : 'more'} rows`
}

export function stepOf(statement: Statement, answers: Answers): Step {
  return { statement, cql: textOf(statement), ...answers }
}

export async function judge(step: Step, earlier: readonly Step[], run: Run): Promise<Verdict> {
  const difference = differenceOf(step)
  if (!difference) return {}
  // The note on paging says nothing about the rows, which are compared where Cassandra gives them.
  const refusesToPage = step.cassandra.message?.startsWith('Cannot page')
  if (notesOf(step.sibyl).some((note) => refusesToPage || !note.includes('only with paging turned off'))) {
    return { difference, excuse: NOTED }
  }
  if (step.sibyl.code === 'internal') return { difference }
  const before = earlier.filter(({ cassandra }) => cassandra.code === 'ok').map(({ cql }) => cql)
  for (const fault of FAULTS) {
    if (fault.explains(step, before) && (await isConfirmed(fault, step, before, run)))
      return { difference, excuse: fault.name }
  }
  return { difference }
}

/** Cassandra must come round to Sibyl's answer, which must not move. */
async function isConfirmed({ witness, proves, ofPaging }: Fault, step: Step, before: string[], run: Run) {
  if (!witness) return true
  const statements = witness(step, before)
  let answers: Answers = step
  for (const cql of statements) answers = await run(cql, ofPaging ? undefined : step.statement.pageSize)
  if (proves) return proves(answers, step)
  const first = answers.sibyl.rows.map((row) => row.slice(0, step.sibyl.columns.length))
  // A witness that selects more has other JSON.
  const isWider = step.cql.startsWith('SELECT JSON') && statements.at(-1) !== step.cql
  const stands = isWider ? first.length === step.sibyl.rows.length : isDeepStrictEqual(first, step.sibyl.rows)
  return answers.sibyl.code === 'ok' && stands && !differenceOf({ ...step, ...answers })
}
