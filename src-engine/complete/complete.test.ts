import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { Random } from '../../test/support/random.mjs'
import { build, change } from '../../test/support/schema-changes'
import { expectationAfter, parseStatement, tokenize } from '../cql'
import { AGGREGATES } from '../query/terms/aggregates'
import { COLLECTION_FUNCTIONS } from '../query/terms/collection-functions'
import { CONVERSIONS } from '../query/terms/conversions'
import { MASK_FUNCTIONS } from '../query/terms/mask-functions'
import { MATH_FUNCTIONS } from '../query/terms/math-functions'
import { TIME_FUNCTIONS } from '../query/terms/time-functions'
import { VECTOR_FUNCTIONS } from '../query/terms/vector-functions'
import { SASI_ANALYZERS, SASI_CLASS, SASI_OPTIONS } from '../schema'
import { complete, type CompletionKind } from '.'

const schema = build(
  'CREATE TYPE geo (lat double, "Lon" double)',
  'CREATE TYPE "text" (city text, spot frozen<geo>)',
  'CREATE TABLE users (id int, at timestamp, "Full ""Name""" text, "from" text, home "text", PRIMARY KEY (id, at))',
  'CREATE TABLE "Docs" (k int PRIMARY KEY, body text, v vector<float, 2>)',
  'CREATE INDEX by_body ON "Docs" (body)',
  'CREATE MATERIALIZED VIEW bodies AS SELECT k, body FROM "Docs" WHERE k IS NOT NULL AND body IS NOT NULL PRIMARY KEY (body, k)',
  "CREATE KEYSPACE \"Other\" WITH replication = {'class': 'SimpleStrategy'}",
  'CREATE TABLE "Other".users (uid int PRIMARY KEY)',
)
const USERS = ['id', 'at', '"Full ""Name"""', '"from"', 'home']
const DOCS = ['k', 'body', 'v']
const SASI = `CREATE CUSTOM INDEX ON "Docs" (body) USING '${SASI_CLASS}' WITH OPTIONS = `

/** A bar marks the cursor. */
function at(marked: string, keyspace: string | null = 'ks') {
  const text = marked.replace('|', '')
  const { from, to, options } = complete(text, marked.indexOf('|'), schema, keyspace ?? undefined)
  return {
    options,
    labels: (...kinds: CompletionKind[]) =>
      options.filter(({ kind }) => kinds.includes(kind)).map(({ label }) => label),
    pick: (label: string) =>
      text.slice(0, from) + options.find((option) => option.label === label)?.insert + text.slice(to),
  }
}

describe('keywords', () => {
  test.each([
    ['SELECT * FROM users |', 'WHERE, GROUP BY, ORDER BY, PER PARTITION LIMIT, LIMIT, ALLOW FILTERING'],
    ['SELECT |', 'JSON, DISTINCT, NULL'],
    ['SELECT * FROM users WHERE |', 'TOKEN'],
    ['SELECT * FROM users WHERE id |', 'IN, LIKE, CONTAINS, IS NOT NULL'],
    ['SELECT 1 FROM t; cre|', expect.stringMatching(/^SELECT, INSERT INTO, .*CREATE, .*REBUILD INDEX/)],
    ['CREATE |', 'KEYSPACE, TABLE, TYPE, MATERIALIZED VIEW, CUSTOM INDEX, INDEX'],
    ['CREATE TABLE t (a int |', 'STATIC, PRIMARY KEY'],
    ['CREATE INDEX ON users (|', 'KEYS, VALUES, ENTRIES, FULL'],
    ['ALTER TABLE users |', 'ADD, DROP, RENAME, WITH'],
    ['BEGIN BATCH DELETE FROM users WHERE id = 1; |', 'INSERT INTO, UPDATE, DELETE, APPLY BATCH'],
    ['DROP -- which?\n TABLE /* this */|', 'IF EXISTS'],
  ])('%s', (marked, expected) => expect(at(marked).labels('keyword').join(', ')).toEqual(expected))

  test('each keyword in the grammar’s examples is offered at its place', () => {
    const lines = readFileSync(new URL('../cql/testdata/grammar.txt', import.meta.url), 'utf8').split('\n')
    const missed = new Set<string>()
    let checked = 0
    for (const line of lines) {
      try {
        parseStatement(line)
      } catch {
        continue
      }
      for (const { start, end, kind } of tokenize(line)) {
        const word = line.slice(start, end).toUpperCase()
        if (kind !== 'keyword' || expectationAfter(line.slice(0, end)).steps.at(-1)?.key !== word.toLowerCase())
          continue
        const { options } = complete(line, start + 1, schema, 'ks')
        if (!options.some(({ label }) => label.toUpperCase().split(' ')[0] === word)) missed.add(word)
        checked++
      }
    }
    expect(checked).toBeGreaterThan(500)
    // An option's bare value, two synonyms, and the KEYSPACE of DESCRIBE ONLY KEYSPACE, where ONLY may be a name.
    expect([...missed].sort()).toEqual(['ALL', 'COLUMNFAMILY', 'DESC', 'KEYSPACE'])
  })
})

describe('names', () => {
  test.each([
    ['SELECT | FROM users', USERS],
    ['SELECT id, max(b|) AS m /* from x */ FROM ks."Docs";', DOCS],
    ['SELECT | FROM "Other".users', ['uid']],
    ['USE "Other"; SELECT * FROM users WHERE |', ['uid']],
    ['SELECT |; SELECT * FROM users', [...USERS, ...DOCS]],
    ['SELECT * FROM nowhere WHERE |', []],
    ['SELECT * FROM users WHERE id = |', []],
    ['EXPLAIN SELECT * FROM bodies ORDER BY |', ['body', 'k']],
    ['INSERT INTO "Docs" (k, |', ['body', 'v']],
    ['UPDATE "Docs" SET k = 1, |', ['body', 'v']],
    ['UPDATE "Docs" SET body = |', ['body']],
    ['UPDATE "Docs" SET v = null WHERE |', ['k']],
    ['UPDATE "Docs" SET v = null WHERE k = 1 IF |', ['body', 'v']],
    ['BEGIN BATCH DELETE FROM users WHERE id = 1; DELETE | FROM "Docs"', ['body', 'v']],
    ['CREATE INDEX ON "Docs" (|', DOCS],
    ['CREATE MATERIALIZED VIEW "Other".m AS SELECT | FROM users', ['uid']],
    ['CREATE TABLE users (a int, |', []],
    ['CREATE TABLE t (a int, "B" map<int, int>, PRIMARY KEY ((a, |', ['a', '"B"']],
    ['CREATE TABLE t (a int, b int, PRIMARY KEY (a, b)) WITH CLUSTERING ORDER BY (|', ['a', 'b']],
    ['ALTER TABLE "Docs" ADD |', []],
    ['ALTER TABLE "Docs" DROP |', ['body', 'v']],
    ['ALTER TABLE "Docs" RENAME |', ['k']],
    ['ALTER TABLE "Docs" RENAME k TO |', []],
    ['SELECT home.| FROM users', ['city', 'spot']],
    ['SELECT home.spot.| FROM users', ['lat', '"Lon"']],
    ['ALTER TYPE geo RENAME |', ['lat', '"Lon"']],
  ])('columns and fields: %s', (marked, expected) => {
    expect(at(marked).labels('column', 'field').sort()).toEqual([...expected].sort())
  })

  test.each([
    ['SELECT * FROM |', ['users', '"Docs"', 'bodies', 'ks', '"Other"']],
    ['SELECT  FROM "Other".|', ['users']],
    ['INSERT INTO ks.|', ['users', '"Docs"']],
    ['CREATE TABLE |', ['ks', '"Other"']],
    ['CREATE KEYSPACE |', []],
    ['USE |', ['ks', '"Other"']],
    ['DROP MATERIALIZED VIEW ks.|', ['bodies']],
    ['REBUILD INDEX ks.|', ['by_body']],
    ['CREATE INDEX |', []],
    ['DROP TYPE ks.|', ['geo', '"text"']],
    ['DESCRIBE TYPE ks.|', ['geo', '"text"']],
  ])('of the schema: %s', (marked, expected) => {
    expect(at(marked).labels('keyspace', 'table', 'view', 'index', 'type').sort()).toEqual([...expected].sort())
  })

  test('without a keyspace in use, tables come with theirs', () => {
    expect(at('TRUNCATE |', null).labels('table').sort()).toEqual(['"Other".users', 'ks."Docs"', 'ks.users'])
  })

  test('a column’s type is built in, or one of the table’s keyspace', () => {
    expect(at('CREATE TABLE t (a frozen<|').labels('type')).toEqual(expect.arrayContaining(['int', 'map', '"text"']))
    expect(at('CREATE TABLE "Other".t (a |').labels('type')).not.toContain('geo')
    expect(at('SELECT cast(id AS |').labels('type')).not.toContain('map')
  })

  test('a column says its type and its part in the key', () => {
    expect(at('SELECT | FROM users').options[0]).toMatchObject({ label: 'id', detail: 'int, partition key' })
  })
})

test.each([
  ['SELECT * FROM us|rs WHERE', 'users', 'SELECT * FROM users WHERE'],
  ['SELECT * FROM o|', '"Other"', 'SELECT * FROM "Other".'],
  ['SELECT * FROM "D|" WHERE', '"Docs"', 'SELECT * FROM "Docs" WHERE'],
  ['SELECT "b| FROM "Docs"', '"body"', 'SELECT "body" FROM "Docs"'],
  ['INSERT INTO users (id) VALUES (n|)', 'now', 'INSERT INTO users (id) VALUES (now())'],
  ['CREATE INDEX ON t (a) USING s|', 'sai', "CREATE INDEX ON t (a) USING 'sai'"],
  ["CREATE INDEX ON t (a) USING 's|a';", 'sai', "CREATE INDEX ON t (a) USING 'sai';"],
  ["CREATE INDEX ON t (a) USING 's|;\nUSE ks", 'sai', "CREATE INDEX ON t (a) USING 'sai';\nUSE ks"],
  [`${SASI}{'mo|: 'PREFIX'}`, 'mode', `${SASI}{'mode': 'PREFIX'}`],
])('what is replaced: %s', (marked, label, expected) => expect(at(marked).pick(label)).toBe(expected))

test.each([
  "SELECT * FROM users WHERE home = 'SELECT |'",
  "INSERT INTO users (id) VALUES ({'|",
  "ALTER TABLE users WITH comment = '|",
  'SELECT $$ | $$',
  'SELECT * FROM -- us|',
  'SELECT * FROM /* |',
  'SELECT * FROM /* | */',
  'SELECT * FROM users LIMIT 1|',
  'SELEKT * FROM |',
])('nothing is offered: %s', (marked) => expect(at(marked).options).toEqual([]))

describe('options', () => {
  test.each([
    ['CREATE KEYSPACE k WITH durable_writes = true AND |', ['replication']],
    ['ALTER KEYSPACE ks WITH durable_writes = |', ['true', 'false']],
    ["ALTER KEYSPACE ks WITH replication = {'class': |", ['SimpleStrategy', 'NetworkTopologyStrategy']],
    ["ALTER KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', '|", ['replication_factor']],
    ["ALTER TABLE users WITH caching = {'keys': '|'}", ['ALL', 'NONE']],
    ['ALTER TABLE users WITH |', expect.arrayContaining(['comment', 'compaction', 'default_time_to_live'])],
    [
      "CREATE TABLE t (a int PRIMARY KEY) WITH compaction = {'class': 'LeveledCompactionStrategy', |",
      expect.arrayContaining(['sstable_size_in_mb']),
    ],
    ["COPY users FROM 'a.csv' WITH |", expect.arrayContaining(['HEADER', 'SKIPROWS'])],
    ["CREATE CUSTOM INDEX ON t (a) USING '|", ['sai', SASI_CLASS]],
    ["CREATE INDEX ON t (a) USING 'sai' WITH |", ['options']],
    ['CREATE INDEX ON "Docs" (v) USING \'sai\' WITH OPTIONS = {|', ['similarity_function', 'optimize_for']],
    [`${SASI}{|`, Object.keys(SASI_OPTIONS)],
    [`${SASI}{'mode': '|`, ['PREFIX', 'CONTAINS', 'SPARSE']],
    [`${SASI}{'analyzer_class': '|`, Object.values(SASI_ANALYZERS).map(({ className }) => className)],
  ])('%s', (marked, expected) => expect(at(marked).labels('option', 'value')).toEqual(expected))

  test('a SASI analyzer narrows the options, and marks those that only Sibyl reads with it', () => {
    const { options } = at(`${SASI}{'analyzer_class': '${SASI_ANALYZERS.delimiter.className}', '|`)
    const details = Object.fromEntries(options.map(({ label, detail }) => [label, detail]))
    expect(details).not.toHaveProperty('case_sensitive')
    expect(details).not.toHaveProperty('analyzer_class')
    expect(details.delimiter).not.toContain('Sibyl only')
    expect(details.tokenization_enable_stemming).toContain('Sibyl only')
  })

  test.each([
    'CREATE INDEX ON users ("from") USING |',
    'CREATE CUSTOM INDEX ON users ("from") USING |',
    "ALTER KEYSPACE ks WITH replication = {'class': |}",
    "ALTER TABLE users WITH compaction = {'class': |}",
    "ALTER TABLE users WITH compression = {'class': |}",
    "CREATE INDEX ON \"Docs\" (v) USING 'sai' WITH OPTIONS = {'similarity_function': |}",
    `${SASI}{'mode': 'CONTAINS', 'analyzer_class': |}`,
  ])('the engine accepts each offer: %s', (marked) => {
    const { labels, pick } = at(marked)
    expect(labels('value').length).toBeGreaterThan(1)
    for (const label of labels('value')) expect(change(schema, pick(label)).schema).toBeDefined()
  })
})

test('the functions offered are the engine’s', () => {
  const [selected, values] = ['SELECT |', 'UPDATE users SET home = |'].map((marked) => at(marked).labels('function'))
  const known = [AGGREGATES, COLLECTION_FUNCTIONS, CONVERSIONS, MASK_FUNCTIONS, MATH_FUNCTIONS]
    .concat(TIME_FUNCTIONS, VECTOR_FUNCTIONS)
    .flatMap((definitions) => Object.keys(definitions))
    .filter((name) => !/^(cast_?as|count_?rows)/.test(name))
    .concat('token', 'cast', 'ttl', 'writetime', 'maxwritetime')
  const modern = known.filter((name) => !known.some((other) => other !== name && other.replaceAll('_', '') === name))
  expect([...new Set([...selected, ...values])].sort()).toEqual(modern.sort())
  expect(values).not.toContain('sum')
  expect(at('SELECT * FROM users WHERE |').labels('function')).toEqual([])
})

test('any text gives a range around the cursor', () => {
  const random = new Random(5)
  const starts = ['', 'SELECT ', 'SELECT home.', SASI, 'CREATE TABLE t (', 'ALTER TYPE ', 'USE ', 'COPY users FROM ']
  const pieces = [...`'"{}(),.:;= \n-é`, '$$', '/*', '--', 'users', ' FROM ', ' WITH ', "'mode'", '1', '\u{1F600}']
  for (let round = 0; round < 2000; round++) {
    const text = random.pick(starts) + Array.from({ length: random.integer(0, 8) }, () => random.pick(pieces)).join('')
    const offset = random.integer(Math.max(0, text.length - 12), text.length)
    const { from, to } = complete(text, offset, schema, random.pick(['ks', undefined]))
    expect([from <= offset, offset <= to, to <= text.length], `${text} at ${offset}`).toEqual([true, true, true])
  }
})
