import { isDeepStrictEqual } from 'node:util'
import { notesOf } from './answer'
import type { Answers } from './pair'
import type { Step } from './verdict'

export interface Fault {
  /** As docs/compatibility.md lists it. */
  readonly name: string
  /** `before` holds the earlier statements that Cassandra accepted. */
  readonly explains: (step: Step, before: readonly string[]) => boolean
  /** Statements that get round the fault. It is an excuse only if both engines then agree on the last of them. */
  readonly witness?: (step: Step, before: readonly string[]) => string[]
  /** Takes the place of that agreement, given the answers to the last of them. */
  readonly proves?: (answers: Answers, step: Step) => boolean
  /** Whether the witness runs without paging. */
  readonly ofPaging?: boolean
}

/** Cassandra breaks down with this message, on a statement of this form, and Sibyl gives one of these codes. */
function breakdown(name: string, message: RegExp, form: RegExp, codes = ['ok']): Fault {
  const explains = ({ cassandra, sibyl, cql }: Step) =>
    cassandra.code === 'server' && message.test(cassandra.message ?? '') && form.test(cql) && codes.includes(sibyl.code)
  return { name, explains }
}

/** A breakdown that goes away without paging. */
function inPages({ name, explains }: Fault): Fault {
  return {
    name,
    explains: (step, before) => step.statement.pageSize !== undefined && explains(step, before),
    witness: ({ cql }) => [cql],
    ofPaging: true,
  }
}

/** The creations of the legacy indexes on clustering columns that the query restricts, and that still stand. */
function clusteringIndexes({ cql }: Step, before: readonly string[]) {
  return before.filter((each) => {
    const [, name, column] = /^CREATE INDEX (\w+) ON t \((?:FULL\()?(c\d)\)+$/.exec(each) ?? []
    return name && cql.split(' WHERE ')[1]?.includes(column) && !before.includes(`DROP INDEX ${name}`)
  })
}

const rebuilds = new Map<string, number>()

/** Under a new name, since Cassandra would open the files of the old index while it is still deleting them. */
function builtAgain(creation: string) {
  const name = creation.split(' ')[2]
  const count = rebuilds.get(name) ?? 0
  rebuilds.set(name, count + 1)
  const drops = [name, `${name}_${count}`].map((one) => `DROP INDEX IF EXISTS ${one}`)
  return [...drops, creation.replace(name, `${name}_${count + 1}`)]
}

/** Whether Sibyl's neighbours are the best of all the rows that Cassandra has, by the scores in the last column. */
function areNearest({ cassandra }: Answers, { sibyl, cql }: Step) {
  const all = cassandra.rows.filter((row) => row.at(-1) !== 'null')
  const scores = (rows: string[][]) => rows.map((row) => Number(row.at(-1)))
  const best = scores(all)
    .sort((a, b) => b - a)
    .slice(0, Number(/ LIMIT (\d+)/.exec(cql)?.[1]))
  const stored = new Set(all.map(String))
  return (
    cassandra.code === 'ok' &&
    isDeepStrictEqual(scores(sibyl.rows), best) &&
    sibyl.rows.every((row) => stored.has(String(row)))
  )
}

function bothAccept({ cassandra, sibyl }: Step) {
  return cassandra.code === 'ok' && sibyl.code === 'ok'
}

function occurInOrder(before: readonly string[], ...forms: RegExp[]) {
  return before.reduce((found, cql) => found + Number(forms[found]?.test(cql) ?? false), 0) === forms.length
}

/** The columns outside the key that a script has given to its table, or that a view's creation selects. */
function regularColumns({ cql }: Step, before: readonly string[]) {
  const name = /FROM (\w+)/.exec(cql)?.[1]
  const view = before.find((each) => each.startsWith(`CREATE MATERIALIZED VIEW ${name} `) && !each.includes('SELECT *'))
  const definitions = view ?? before.filter((each) => /^(CREATE TABLE|ALTER TABLE t ADD)/.test(each)).join()
  return [...new Set(definitions.match(/\b[vn]\d\b/g))]
}

/** Differences from Cassandra 5.0.9 that Sibyl gives no note for. */
export const FAULTS: Fault[] = [
  breakdown('{} for a map in DESC order', /MapType cannot be cast to .*SetType/, /\{\}/, ['ok', 'invalid']),
  breakdown('a collection given to token()', /cannot be cast to .*(Map|Set|List)Type/, /token\([^)]*[{[]/, ['invalid']),
  breakdown('a change that reads a list, with an empty IN', /Index 0 out of bounds for length 0/, /IN \(\)/),
  breakdown('a number that no decimal can hold', /(Arithmetic|NumberFormat)Exception/, /\b(log|log10|exp|CAST)\(/, [
    'invalid',
  ]),
  inPages(breakdown('paging a GROUP BY', /paging state|Server failure during read/, /GROUP BY/)),
  inPages(breakdown('paging past an empty key of a view', /because "key" is null/, /FROM w/)),
  breakdown(
    'a computed list that holds null',
    /because "(value|buffer)" is null/,
    /(JSON |min\(|max\().*(ttl\(|writetime\(|\[\w+, \w+\]).* FROM /,
  ),
  breakdown('CONTAINS on a column with a SASI index', /unknown operator: CONTAINS/, /CONTAINS/),
  {
    name: 'CONTAINS on a static collection of small integers',
    explains: ({ cassandra, sibyl, cql }, before) => {
      const column = /\b(s\d) CONTAINS (?!KEY)/.exec(cql)?.[1]
      const definition = new RegExp(`${column} (list<|map<(?:(?!STATIC).)*, )(tiny|small)int> STATIC`)
      const fails = cassandra.message?.startsWith('Server failure during read') ?? false
      return fails && sibyl.code === 'ok' && before.some((each) => definition.test(each))
    },
  },
  {
    name: 'a vector that SAI cannot index',
    explains: ({ cassandra, sibyl }) =>
      /^Server failure/.test(cassandra.message ?? '') && /value at vector\[|^Zero vectors/.test(sibyl.message ?? ''),
  },
  {
    name: 'a constant is taken for a tuple, unchecked',
    explains: ({ cassandra, sibyl }) =>
      cassandra.code === 'ok' &&
      /^Invalid (\w+ constant .*|\w+ literal for \w+: (key|value) [^({[]* is not) of type frozen<tuple</.test(
        sibyl.message ?? '',
      ),
  },
  {
    name: 'null is taken for a bound on a clustering column',
    explains: ({ cassandra, sibyl, cql }) =>
      cassandra.code === 'ok' &&
      cql.startsWith('SELECT') &&
      /[<>]=? (\([^()]*)?null/.test(cql) &&
      /^Invalid null value in condition/.test(sibyl.message ?? ''),
  },
  {
    name: 'a function fails in a query that Cassandra does not run',
    explains: ({ cassandra, sibyl, cql }) =>
      cql.startsWith('SELECT') &&
      /^(Cannot page|Server failure during read)/.test(cassandra.message ?? '') &&
      sibyl.code !== 'ok',
    witness: ({ cql }) => [cql.replace(/^SELECT .* FROM /, 'SELECT * FROM ')],
    proves: ({ cassandra, sibyl }, step) => cassandra.message === step.cassandra.message && notesOf(sibyl).length > 0,
  },
  {
    name: 'conditions are tested in no fixed order',
    explains: ({ cassandra, sibyl, cql }) =>
      / IF .*( AND | IF )/.test(cql) &&
      [cassandra, sibyl].some(({ message }) => message?.startsWith('Invalid comparison with')) &&
      [cassandra, sibyl].some(({ rows }) => rows[0]?.[0] === 'false'),
  },
  {
    name: "a heading has a literal's fields in no fixed order",
    explains: (step) => bothAccept(step) && step.cassandra.columns.some(({ name }) => /\[.*\{.*, |\[json/.test(name)),
    witness: ({ cql }) => [cql.replace(/\](?=, \w|  ?FROM)(?=.* FROM )/g, (_, at) => `] AS y${at}`)],
  },
  {
    name: 'an expired INSERT hides cells that are not selected',
    explains: (step, before) =>
      bothAccept(step) &&
      /^SELECT (?!(JSON )?(\*|DISTINCT))/.test(step.cql) &&
      occurInOrder(before, /INSERT .*TTL|default_time_to_live/, /^SLEEP/),
    witness: (step, before) => [
      step.cql.replace(
        ' FROM ',
        regularColumns(step, before)
          .map((name) => `, ${name} AS also_${name}`)
          .join('') + ' FROM ',
      ),
    ],
  },
  {
    name: 'an expired INSERT hides its row from a legacy index on a clustering column',
    explains: (step, before) =>
      bothAccept(step) &&
      clusteringIndexes(step, before).length > 0 &&
      occurInOrder(before, /TTL|default_time_to_live/, /^SLEEP/),
    witness: (step, before) => [...clusteringIndexes(step, before).flatMap(builtAgain), step.cql],
  },
  {
    name: 'a later SAI index misses rows',
    explains: (step, before) =>
      bothAccept(step) &&
      / WHERE | ANN OF /.test(step.cql) &&
      (occurInOrder(before, /STATIC/, /USING 'sai'/, /USING 'sai'/) ||
        occurInOrder(before, /USING 'sai'/, /^SLEEP/, /USING 'sai'/)),
    witness: ({ cql }) => ['COMPACT', cql],
  },
  {
    name: 'the search misses a neighbour',
    explains: (step) => bothAccept(step) && step.cql.includes(' ANN OF '),
    witness: ({ cql }) => [cql.replace(/ ORDER BY .*/, ' ALLOW FILTERING')],
    proves: areNearest,
  },
]
