import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { outcomeOf } from '../../test/support/recorded-answers'
import { build, change, run } from '../../test/support/schema-changes'
import { findKeyspace, findTable, findUserType } from '.'

const uses = (fields) => [
  `CREATE TYPE p (${fields})`,
  'CREATE TYPE q (p frozen<p>, many list<frozen<p>>)',
  'CREATE TYPE apart (x int)',
  'CREATE TABLE t (k int, c frozen<p>, m map<frozen<p>, tuple<int, q>>, e vector<p, 2>, PRIMARY KEY (k, c))',
  'CREATE MATERIALIZED VIEW v AS SELECT * FROM t WHERE k IS NOT NULL AND c IS NOT NULL PRIMARY KEY (k, c)',
  'CREATE TABLE other (k int PRIMARY KEY, a apart)',
]

test('an altered type is the same everywhere as one that was created so', () => {
  const schema = build(...uses('x int'))
  const altered = run(schema, 'ALTER TYPE p ADD l list<int>', 'ALTER TYPE p RENAME x TO y')
  expect(altered).toEqual(build(...uses('y int, l list<int>')))
  expect(findTable(altered, 'ks', 'other')).toBe(findTable(schema, 'ks', 'other'))
  expect(findUserType(altered, 'ks', 'apart')).toBe(findUserType(schema, 'ks', 'apart'))
})

test.each([
  'CREATE TYPE IF NOT EXISTS p (z int)',
  'ALTER TYPE p ADD IF NOT EXISTS x int',
  'ALTER TYPE p RENAME IF EXISTS nope TO z',
  'DROP TYPE IF EXISTS nope',
])('%s changes nothing', (cql) => {
  const schema = build(...uses('x int'))
  expect(change(schema, cql).schema).toBe(schema)
})

test('all that lies in a frozen type is frozen', () => {
  const schema = build('CREATE TYPE p (l list<int>)', 'CREATE TABLE t (k frozen<p> PRIMARY KEY)')
  expect(findKeyspace(schema, 'ks').types[0].fields[0].type).toMatchObject({ frozen: false })
  expect(findTable(schema, 'ks', 't').columns[0].type).toMatchObject({ fields: [{ type: { frozen: true } }] })
})

test.each([
  ['wide', 20, (last) => `a frozen<${last}>, b frozen<${last}>`],
  ['deep', 120, (last) => `a frozen<${last}>`],
])('a type that is too %s when spelled out is refused', (_, count, fields) => {
  const chain = Array.from({ length: count }, (_, n) => `CREATE TYPE t${n + 1} (${fields(`t${n}`)})`)
  expect(outcomeOf(() => build('CREATE TYPE t0 (x int)', ...chain)).code).toBe('unsupported')
})

test('a dropped column is added again with the types that Cassandra allows', () => {
  const lines = readFileSync(new URL('testdata/successions.txt', import.meta.url), 'utf8').split(/\r?\n/)
  const cases = lines.filter((line) => line.includes('|') && !line.startsWith('#'))
  expect(cases.length).toBeGreaterThan(300)
  const start = build('CREATE TYPE a (x int)')
  for (const line of cases) {
    const [dropped, added, code] = line.split(' | ')
    const schema = run(start, `CREATE TABLE t (k int PRIMARY KEY, v ${dropped})`, 'ALTER TABLE t DROP v')
    expect.soft(outcomeOf(() => change(schema, `ALTER TABLE t ADD v ${added}`)).code, line).toBe(code)
  }
})
