import type { Step } from './verdict'

interface Fault {
  /** As docs/compatibility.md lists it. */
  readonly name: string
  /** `before` holds the earlier statements that Cassandra accepted. */
  readonly explains: (step: Step, before: readonly string[]) => boolean
  /** Statements that get round the fault. It is an excuse only if both engines then agree on the last of them. */
  readonly witness?: (step: Step, before: readonly string[]) => string[]
}

/** Cassandra breaks down with this message, on a statement of this form. */
function breakdown(name: string, message: RegExp, form: RegExp, { paged = false } = {}): Fault {
  const explains = ({ cassandra, cql, statement }: Step) =>
    cassandra.code === 'server' &&
    message.test(cassandra.message ?? '') &&
    form.test(cql) &&
    (!paged || statement.pageSize !== undefined)
  return { name, explains }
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

/** Faults of Cassandra 5.0.9 that Sibyl does not copy, and gives no note for. */
export const FAULTS: Fault[] = [
  breakdown('{} for a map in DESC order', /MapType cannot be cast to .*SetType/, /\{\}/),
  breakdown('a change that reads a list, with an empty IN', /Index 0 out of bounds for length 0/, /IN \(\)/),
  breakdown('a number that no decimal can hold', /(Arithmetic|NumberFormat)Exception/, /\b(log|log10|exp|CAST)\(/),
  breakdown('paging a GROUP BY', /paging state|Server failure during read/, /GROUP BY/, { paged: true }),
  breakdown('paging past an empty key of a view', /because "key" is null/, /FROM w/, { paged: true }),
  breakdown('a computed list that holds null', /because "value" is null/, /(JSON |min\(|max\().*(ttl\(|\[)/),
  breakdown('a tuple column bounded in both notations', /IndexOutOfBounds/, /\((c\d)\) [<>]=? .* AND \1 <=/),
  breakdown('CONTAINS on a column with a SASI index', /unknown operator: CONTAINS/, /CONTAINS/),
  {
    name: 'a constant is taken for a tuple, unchecked',
    explains: ({ cassandra, sibyl }) =>
      cassandra.code === 'ok' && /^Invalid \w+ constant .* of type frozen<tuple</.test(sibyl.message ?? ''),
  },
  {
    name: 'a collection function refuses a column in DESC order',
    explains: ({ cassandra, sibyl }, before) => {
      const column = /^Function .* requires .* found argument (c\d) of type frozen</.exec(cassandra.message ?? '')?.[1]
      return sibyl.code === 'ok' && before.some((cql) => cql.startsWith('CREATE') && cql.includes(`${column} DESC`))
    },
  },
  {
    name: 'a function fails in a query that Cassandra will not page',
    explains: ({ cassandra, sibyl }) =>
      /^Cannot page/.test(cassandra.message ?? '') && sibyl.code === 'function-failure',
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
    name: 'a later SAI index on a table with static columns misses rows',
    explains: (step, before) =>
      bothAccept(step) && step.cql.includes(' WHERE ') && occurInOrder(before, /STATIC/, /USING 'sai'/, /USING 'sai'/),
    witness: ({ cql }) => ['COMPACT', cql],
  },
]
