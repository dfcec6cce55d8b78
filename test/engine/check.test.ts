import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { splitScript } from '../../src-engine/cql'
import type { Database } from '../../src-engine/query'
import type { Fix } from '../../src-engine/query/calls/check-api'
import { typeName } from '../../src-engine/types'
import { parseCase } from '../cases/case-file'
import { CREATE_KEYSPACE, SASI, scratchFolder } from '../support/scratch'
import { TestDatabase } from '../support/test-database'

const SCHEMA = `
  CREATE TYPE address (street text);
  CREATE TABLE users (id int PRIMARY KEY, name text, email text, age int, born date, tags set<text>, "Nick" text, users int);
  CREATE TABLE events (day int, at int, kind text, body text, PRIMARY KEY (day, at));
  CREATE CUSTOM INDEX by_kind ON events (kind) USING ${SASI};
  CREATE CUSTOM INDEX by_body ON events (body) USING ${SASI};`

async function opened(schema = SCHEMA) {
  const { db } = await TestDatabase.create(scratchFolder())
  onTestFinished(() => db.close())
  await Array.fromAsync(db.script(schema))
  return db
}

function check(db: Database, script: string, keyspace: string | null = 'ks', signal?: AbortSignal) {
  return db.ask('check', { keyspace: keyspace ?? undefined, statements: splitScript(script) }, { signal })
}

function fixed(script: string, fix: Fix) {
  if (fix.kind === 'index') return `wizard on ${fix.keyspace}.${fix.table}.${fix.column}`
  return fix.edits.reduceRight((text, { from, to, insert }) => text.slice(0, from) + insert + text.slice(to), script)
}

/** The one problem of a script is expected between « and ». */
async function expectProblem(db: Database, marked: string, message: string, fixes: string[], keyspace?: string | null) {
  const script = marked.replace(/[«»]/g, '')
  const { problems } = await check(db, script, keyspace)
  const shown = problems.map(({ from, to }) => `${script.slice(0, from)}«${script.slice(from, to)}»${script.slice(to)}`)
  expect.soft(shown).toEqual([marked])
  expect.soft(`${problems[0]?.severity}: ${problems[0]?.message}`, marked).toContain(message)
  expect
    .soft(
      problems[0]?.fixes.map((fix) => fixed(script, fix)),
      marked,
    )
    .toEqual(fixes)
}

test('an unknown name is underlined where it is used as such, with the names it could be', async () => {
  const db = await opened()
  for (const [marked, message, ...fixes] of [
    ['SELECT * FROM «usres»', 'error: table usres does not exist. Did you mean users?', 'SELECT * FROM users'],
    ['SELECT usres FROM «ks.usres»', 'Did you mean ks.users?', 'SELECT usres FROM ks.users'],
    ['SELECT * FROM «kz».users', 'keyspace kz does not exist', 'SELECT * FROM ks.users'],
    ['USE «kss»', 'Did you mean ks?', 'USE ks'],
    ['SELECT * FROM «nothing_like_it»', 'does not exist'],
    ["SELECT «emial» FROM users WHERE emial = 'emial'", 'emial', "SELECT email FROM users WHERE email = 'emial'"],
    ['SELECT «nick» FROM users', 'Did you mean "Nick"?', 'SELECT "Nick" FROM users'],
    ['SELECT «"Name"» FROM users', 'Did you mean name?', 'SELECT name FROM users'],
    ['SELECT * FROM events WHERE «events» = 1', 'Undefined column name events'],
    ['INSERT INTO users (id, «agee») VALUES (1, 2)', 'agee', 'INSERT INTO users (id, age) VALUES (1, 2)'],
    ['CREATE INDEX ON users («emial»)', 'emial', 'CREATE INDEX ON users (email)'],
    ['ALTER TABLE users DROP «nmae»', 'nmae', 'ALTER TABLE users DROP name'],
    ['ALTER TABLE users ADD home «adress»', 'Unknown type', 'ALTER TABLE users ADD home address'],
    ['CREATE TABLE t (a «txet» PRIMARY KEY)', 'Unknown type', 'CREATE TABLE t (a text PRIMARY KEY)'],
    ['CREATE TABLE t (abc int, PRIMARY KEY («abd»))', 'abd', 'CREATE TABLE t (abc int, PRIMARY KEY (abc))'],
    ['DROP TABLE «evnts»', "doesn't exist", 'DROP TABLE events'],
    ['DROP INDEX «by_knid»', 'Did you mean by_kind?', 'DROP INDEX by_kind'],
    ['SELECT «lenght»(name) FROM users', 'Unknown function'],
    ['SELECT * «FORM» users', 'Did you mean FROM?', 'SELECT * FROM users'],
    ['SELECT * FROM users; «/* open»', 'never ends'],
  ])
    await expectProblem(db, marked, message, fixes)
  await expectProblem(db, 'SELECT * FROM «users»', 'No keyspace', ['SELECT * FROM ks.users'], null)
  await expectProblem(db, '«CREATE TABLE» user (a int PRIMARY KEY)', 'No keyspace', [], null)
})

test('a value that does not fit is underlined, among others like it', async () => {
  const db = await opened()
  for (const [marked, message] of [
    ["INSERT INTO users (id, name, age, email) VALUES (1, '7', «'7'», '7')", 'for "age" of type int'],
    ["INSERT INTO users (id, tags, born) VALUES (1, {'a'}, «'yesterday'»)", 'yesterday'],
    ["UPDATE users SET name = 'a', tags = «{1, 2}» WHERE id = 1", 'Invalid set literal for tags'],
    ['UPDATE users SET age = «now()» WHERE id = 1', 'Type error'],
    ['SELECT name FROM users WHERE id IN (1, «99999999999», 3) LIMIT 1', '99999999999'],
    ['SELECT * FROM users WHERE id = ? AND age = «true» ALLOW FILTERING', 'BOOLEAN'],
    ["BEGIN BATCH DELETE FROM users WHERE id = 1; DELETE FROM users WHERE id = «'1'»; APPLY BATCH", 'STRING'],
    ['INSERT INTO users («id», age) VALUES (null, 1)', 'Invalid null value'],
    ['SELECT * FROM users «LIMIT» 0', 'strictly positive'],
    ['SELECT * FROM users WHERE «age» != 1', 'Unsupported "!="'],
    ['«INSERT» INTO events (day) VALUES (1)', 'Some clustering keys are missing: at'],
  ])
    await expectProblem(db, marked, message, [])
})

test('the verdict on ALLOW FILTERING comes with its fixes', async () => {
  const db = await opened()
  const query = "SELECT * FROM users WHERE id = 1 AND email = 'a and b' LIMIT 5"
  const twoIndexes = "SELECT * FROM events WHERE kind = 'a' AND body = 'b'"
  const table = 'CREATE TABLE t (k int PRIMARY KEY, v int);\n'
  for (const [marked, message, ...fixes] of [
    [
      "SELECT * FROM users WHERE id = 1 AND «email = 'a and b'» LIMIT 5 -- end\n;",
      'error: This query needs ALLOW FILTERING: neither the primary key nor an index serves its condition on email.',
      'wizard on ks.users.email',
      `${query} ALLOW FILTERING -- end\n;`,
    ],
    ["SELECT * FROM events WHERE «kind = 'a' AND body = 'b'»", 'no one index', `${twoIndexes} ALLOW FILTERING`],
    ['SELECT * FROM users WHERE age > 1 «ALLOW FILTERING»', 'Every partition is read', 'wizard on ks.users.age'],
    ['SELECT * FROM users «ALLOW FILTERING»;', 'info: This query does not need', 'SELECT * FROM users;'],
    ["SELECT * FROM users WHERE «name LIKE 'a%'»", 'properly indexed', 'wizard on ks.users.name'],
    ["SELECT * FROM events WHERE «body LIKE '%a%'»", "'mode': 'CONTAINS'", 'wizard on ks.events.body'],
    [
      `${table}SELECT * FROM t WHERE «v = 1»`,
      'needs ALLOW FILTERING',
      `${table}CREATE INDEX t_v_idx ON ks.t (v) USING 'sai';\nSELECT * FROM t WHERE v = 1`,
      `${table}SELECT * FROM t WHERE v = 1 ALLOW FILTERING`,
    ],
    ["SELECT * FROM events WHERE «kind» IN ('a', 'b')", 'warning: Portability: Cassandra does not serve IN'],
  ])
    await expectProblem(db, marked, message, fixes)
  expect((await check(db, `EXPLAIN ${query}`)).problems).toEqual([])
})

test('a statement is checked as the ones above leave things, and nothing changes', async () => {
  const db = await opened()
  const { schema } = db
  const script = `
    ${CREATE_KEYSPACE.replace('ks', 'shop')}; USE shop;
    CREATE TABLE items (id int PRIMARY KEY); ALTER TABLE items ADD name text; CREATE INDEX ON items (name);
    INSERT INTO items (id, name) VALUES (1, 'a'); SELECT * FROM items WHERE name = 'a'; DESCRIBE TABLE items;
    INSERT INTO ks.users (id) VALUES (1); SELECT * FROM system_schema.tables; DROP TABLE ks.events;`
  expect((await check(db, script)).problems).toEqual([])
  expect([db.schema === schema, db.keyspace, (await db.execute('SELECT * FROM users')).rows]).toEqual([true, 'ks', []])

  const made = 'CREATE TABLE t (k int PRIMARY KEY)'
  for (const [marked, message, ...fixes] of [
    ['CREATE TABLE t (k int PRIMARY «KYE»); SELECT * FROM t', 'KEY', `${made}; SELECT * FROM t`],
    ['DROP TABLE users; SELECT * FROM «users»', 'warning: It runs alone, but not after the statements above'],
    ['«CREATE TYPE» address (a int)', 'info: This is done already', 'CREATE TYPE IF NOT EXISTS address (a int)'],
    ['«ALTER TABLE» users ADD age int', 'info: ', 'ALTER TABLE users ADD IF NOT EXISTS age int'],
    [
      `${made}; «CREATE TABLE» t (k int PRIMARY KEY)`,
      'error: ',
      `${made}; ${made.replace(' t ', ' IF NOT EXISTS t ')}`,
    ],
  ])
    await expectProblem(db, marked, message, fixes)
})

test('each marker has the type of what it is given to', async () => {
  const db = await opened()
  const script = `
    UPDATE users USING TTL ? SET tags = tags + :more, born = ? WHERE id IN ?;
    SELECT * FROM users WHERE tags CONTAINS :"A b" LIMIT ?;
    SELECT * FROM missing WHERE id = ?`
  const { markers } = await check(db, script)
  expect(markers.map((one) => [script.slice(one.from, one.to), one.receiver, typeName(one.type), one.many])).toEqual([
    ['?', '[ttl]', 'int', false],
    [':more', 'tags', 'set<text>', false],
    ['?', 'born', 'date', false],
    ['?', 'id', 'int', true],
    [':"A b"', 'value(tags)', 'text', false],
    ['?', '[limit]', 'int', false],
  ])
})

test('a long script gives way, and can be cancelled', async () => {
  const db = await opened()
  const script = "INSERT INTO users (id, name) VALUES (1, 'a');\n".repeat(20_000)
  const stop = new AbortController()
  const checking = check(db, script, 'ks', stop.signal)
  setImmediate(() => stop.abort())
  await expect(checking).rejects.toMatchObject({ code: 'cancelled' })
})

/** Refusals that only the code that reads rows gives. */
const FOUND_AMONG_ROWS =
  /list index|a list which is null|^Invalid comparison with|inside sets|to add to|ANN OF in|null value for column e$/i

describe.each([
  'statements',
  'terms',
  'indexes-and-views',
  'user-types',
  'transactions',
  'sasi-rules',
  'tuples-and-groups',
])('the recorded cases of %s', (name) =>
  test('are refused by the checker just where they are when run', async () => {
    const db = await opened('')
    const steps = parseCase(readFileSync(resolve(import.meta.dirname, `../cases/recorded-${name}.cqltest`), 'utf8'))
    for (const { cql } of steps.filter((step) => !step.cql.startsWith('SLEEP'))) {
      const { problems } = await check(db, cql, db.keyspace)
      const refusal = await db.execute(cql).then(
        () => undefined,
        (error: Error) => error.message,
      )
      const foresees = problems.some(({ severity, fixes }) => severity === 'error' || /EXISTS/.test(fixes[0]?.label))
      if (!FOUND_AMONG_ROWS.test(refusal ?? '')) expect.soft(foresees, `${cql} ${refusal}`).toBe(refusal !== undefined)
      for (const { from, to } of problems) expect(from >= 0 && from < to && to <= cql.length, cql).toBe(true)
    }
  }),
)
