import { isDeepStrictEqual } from 'node:util'
import { hasNote, type Answer } from './answer'
import { FAULTS } from './faults'
import { NEAREST } from './generator/queries'
import { textOf, type Statement } from './generator/statement'
import { OPTIONS } from './options'
import type { Answers } from './pair'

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
  if (isDeepStrictEqual(cassandra.rows, sibyl.rows)) return undefined
  if (statement.features.includes(NEAREST)) {
    const scores = sibyl.rows.map((row) => Number(row.at(-1)))
    if (scores.some((score, at) => score > scores[at - 1])) return 'the order of the neighbours'
    return recalled(cassandra, sibyl) < cassandra.rows.length ? 'the neighbours' : undefined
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

/** Judges the last step. */
export function judge(step: Step, earlier: readonly Step[]): Verdict {
  const difference = differenceOf(step)
  if (!difference) return {}
  if (hasNote(step.sibyl)) return { difference, excuse: NOTED }
  if (step.sibyl.code === 'internal') return { difference }
  const accepted = earlier.filter(({ cassandra }) => cassandra.code === 'ok').map(({ cql }) => cql)
  return { difference, excuse: FAULTS.find(({ explains }) => explains(step, accepted))?.name }
}
