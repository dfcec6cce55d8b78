import { expect, test } from 'vitest'
import type { Fix } from '../../src-engine/plan'
import type { Database } from '../../src-engine/query'
import { ANALYZERS, SASI } from '../support/scratch'
import { findingIds, load } from './explained'
import { openInKeyspace, repeat, run } from './open-table'

const STANDARD = `'analyzer_class': '${ANALYZERS}.StandardAnalyzer', 'tokenization_locale': 'en'`
const sai = (column: string) => `CREATE INDEX ${column.replace(/\W/g, '')}_i ON t (${column}) USING 'sai';`
const sasi = (options: string) => `CREATE CUSTOM INDEX bio_i ON t (bio) USING ${SASI} WITH OPTIONS = {${options}};`

async function people(setUp: string) {
  const db = await openInKeyspace()
  await db.execute(
    'CREATE TABLE t (k int, c int, "eMail" text, age int, city int, active boolean, bio text, PRIMARY KEY (k, c))',
  )
  await load(db, 't (k, c, "eMail", age, city, active, bio)', 1000, (i) => [
    ...[i % 10, i, `${i}@example.org`, i % 100, i % 3, i % 20 === 0],
    i % 100 ? 'Walks' : 'Sings the blues',
  ])
  await run(db, setUp)
  return db
}

/** Gives the query to run from then on. */
async function apply(db: Database, cql: string, { statements, query = cql }: Fix) {
  for (const statement of statements) {
    const { warnings } = await db.execute(statement)
    expect(
      warnings.filter((warning) => warning.startsWith('Portability')),
      statement,
    ).toEqual([])
  }
  return query
}

const CASES: [setUp: string, where: string, ids: string[], evidence: string][] = [
  ['', 'age = 7', ['needs-filtering', 'full-scan'], 'age = 7 is served neither by the primary key nor by an index'],
  ['', 'age = 7 ALLOW FILTERING', ['full-scan'], 'about 1,000 rows on 9 nodes'],
  ['', 'age > 7 ALLOW FILTERING', ['full-scan'], 'An index would not help'],
  [sai('age'), 'age > 7', ['low-selectivity'], 'about 920 of 1,000 rows'],
  [sai('city'), 'city = 1 AND age = 7 ALLOW FILTERING', ['post-filtering'], 'about 333 rows found through city_i'],
  ['CREATE INDEX ON t (city);', 'city = 1 AND age = 7 ALLOW FILTERING', ['post-filtering'], 'only then tests age = 7'],
  [
    sasi(STANDARD),
    "bio LIKE 'Walks' AND age = 7 ALLOW FILTERING",
    ['low-selectivity', 'post-filtering'],
    'searches bio_i',
  ],
  ['', 'k = 1 AND age = 1 ALLOW FILTERING', ['post-filtering'], 'about 100 rows of the named partitions'],
  [sai('active'), 'active = true', ['boolean-index'], 'matches 5% of the table'],
  [sai('"eMail"'), `"eMail" = '7@example.org'`, ['nearly-unique-index'], 'of its 1,000 values are distinct'],
  [
    `${sai('age')} CREATE INDEX old ON t (age);`,
    'age = 7',
    ['redundant-index'],
    'While old exists, Cassandra takes it',
  ],
  [sasi("'mode': 'CONTAINS'"), "bio LIKE '%BLUES'", ['like-case'], "it would match 'Sings the blues'"],
  [sasi(STANDARD), "bio LIKE 'sings'", ['like-case'], 'bio_i tells capitals from small letters'],
  [
    sasi(`${STANDARD}, 'tokenization_skip_stop_words': 'true'`),
    "bio LIKE 'the'",
    ['like-stop-word'],
    'leaves out stop words',
  ],
  [sai('age'), 'age >= 28 AND age < 20', ['contradictory-bounds'], 'both age >= 28 and age < 20'],
  ['', 'k = 1 AND c > 11 AND c < 11', ['contradictory-bounds'], 'both c > 11 and c < 11'],
  ['', 'token(k) > 9 AND token(k) < -9000000000000000000', ['contradictory-bounds'], 'token(k) > 9'],
]

test.each(CASES)(
  '%s WHERE %s has the findings %j, and the first fix ends the first',
  async (setUp, where, ids, evidence) => {
    const db = await people(setUp)
    const cql = `SELECT k, c FROM t WHERE ${where}`
    const plan = await db.explain(cql)
    expect(findingIds(plan)).toEqual(ids)
    const [first] = plan.findings
    expect(first.evidence).toContain(evidence)
    const query = await apply(db, cql, first.fixes[0])
    const after = (await db.explain(query)).findings.filter(({ title }) => title === first.title)
    expect([after, (await db.execute(query)).rows.length > 0]).toEqual([[], true])
  },
)

test('every fix of every finding runs, and so does its query', async () => {
  for (const [setUp, where] of CASES) {
    const cql = `SELECT k, c FROM t WHERE ${where}`
    const { findings } = await (await people(setUp)).explain(cql)
    for (const fix of findings.flatMap(({ fixes }) => fixes).slice(1)) {
      const db = await people(setUp)
      expect((await db.execute(await apply(db, cql, fix))).columns.length, fix.title).toBeGreaterThan(1)
    }
  }
})

test.each([
  [sai('age'), 'age = 7'],
  [sai('age'), 'k = 1 AND age > 7'],
  [sai('age') + sai('city'), 'age = 7 AND city < 2'],
  [sai('"eMail"'), `k = 7 AND "eMail" = '7@example.org'`],
  [sasi(STANDARD), "bio LIKE 'opera'"],
  [sasi(STANDARD), "k = 1 AND bio LIKE 'sings'"],
  ['', 'k = 1 AND c > 5'],
])('%s WHERE %s has no finding', async (setUp, where) => {
  expect(findingIds(await (await people(setUp)).explain(`SELECT k FROM t WHERE ${where}`))).toEqual([])
})

test('an index is unused once many queries have had no use for it', async () => {
  const db = await people(sai('age') + sai('city'))
  const cql = 'SELECT k FROM t WHERE age = 7'
  expect(findingIds(await db.explain(cql))).toEqual([])
  await run(
    db,
    repeat(20, () => `${cql};`),
  )
  expect((await db.explain(cql)).findings).toMatchObject([
    { id: 'unused-index', fixes: [{ statements: ['DROP INDEX ks.city_i'], destructive: true }] },
  ])
  // It counts as used also where the planner prefers to scan.
  await db.execute('SELECT k FROM t WHERE city >= 0')
  expect(findingIds(await db.explain(cql))).toEqual([])
})

test('tombstones are found in the partition that has them, in memory and on disk', async () => {
  const db = await people(repeat(1500, (i) => `DELETE FROM t WHERE k = 1 AND c = ${-1 - i};`))
  for (const upkeep of ['', 'FLUSH']) {
    await run(db, upkeep)
    expect((await db.explain('SELECT c FROM t WHERE k = 1 LIMIT 1')).findings).toMatchObject([
      { id: 'many-tombstones', title: 'About 1,500 tombstones lie in the way' },
    ])
    expect(findingIds(await db.explain('SELECT c FROM t WHERE k = 2'))).toEqual([])
    expect(findingIds(await db.explain('SELECT c FROM t WHERE k = 1 AND c > 0'))).toEqual([])
  }
})

test.each([
  ['counted', 6000],
  ['sampled', 150_000],
])('the rows of predicates that go together are %s, and not multiplied out', async (_, count) => {
  const db = await openInKeyspace()
  await db.execute('CREATE TABLE t (k int, c int, a int, b int, opposite int, PRIMARY KEY (k, c))')
  await load(db, 't (k, c, a, b, opposite)', count, (i) => [i % 1000, i, i % 2, i % 2, 1 - (i % 2)])
  await run(db, sai('a'))
  const explain = (where: string) => db.explain(`SELECT k FROM t WHERE a = 1 AND ${where} ALLOW FILTERING`)
  expect(findingIds(await explain('b = 1'))).toEqual([])
  expect(findingIds(await explain('opposite = 1'))).toEqual(['post-filtering'])

  await run(db, sai('b'))
  const { rowsRead, partitionsRead } = (await explain('b = 1')).cluster
  expect(rowsRead).toBe(count / 2)
  expect(partitionsRead / 500).toBeCloseTo(1, 1)
})

test('an aggregate that filters named partitions has a fix, though no index may serve it', async () => {
  const db = await people('')
  const fixesOf = async (cql: string) => (await db.explain(cql)).findings.flatMap(({ fixes }) => fixes)
  const rest = 'FROM t WHERE k IN (1, 2) AND age > 90'

  const count = `SELECT count(*) ${rest} ALLOW FILTERING`
  const [view] = await fixesOf(count)
  expect(view.statements).toEqual([expect.stringContaining('PRIMARY KEY (k, age, c)')])
  await run(db, view.statements[0])
  expect(view.query).not.toContain('ALLOW FILTERING')
  expect((await db.execute(view.query ?? '')).rows).toEqual((await db.execute(count)).rows)
  expect(await fixesOf(view.query ?? '')).toEqual([])

  expect(await fixesOf(`SELECT c, count(*) ${rest} GROUP BY k, c LIMIT 500 ALLOW FILTERING`)).toMatchObject([
    { statements: [], query: 'SELECT * FROM ks.t WHERE k IN (1, 2)' },
  ])
})
