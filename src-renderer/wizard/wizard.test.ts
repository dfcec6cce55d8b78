import { expect, test } from 'vitest'
import { build, run } from '../../test/support/schema-changes'
import { searchSummary } from './search-summary'
import { piecesOf, stageRows } from './stage-rows'
import { lossOf, newForm, placeOf } from './wizard-form'

test('each stage tells what it changed and dropped, and spaces at the ends of a token can be seen', () => {
  const tokens = [
    { start: 0, end: 3, forms: ['The', 'the', null, null] },
    { start: 4, end: 9, forms: [' runs', ' runs', ' runs', ' run'] },
  ]
  const rows = stageRows(
    { text: 'The, runs', isCut: false, steps: ['letterCase', 'stopWords', 'stemmer'], tokens },
    'lower',
  )
  expect(
    rows.map(({ title, effect, cells }) => [title, effect, ...cells.map(({ text, fate }) => `${fate} ${text}`)]),
  ).toEqual([
    ['Lowercase', '1 changed', 'changed the', 'same ␣runs'],
    ['Stop words', '1 dropped', 'dropped the', 'same ␣runs'],
    ['Stem', '1 changed', 'gone ', 'changed ␣run'],
  ])
})

test('a text is cut at its marks', () => {
  expect(
    piecesOf('ab\ncd!', [
      [0, 2],
      [3, 5],
    ]).map(({ text, isMarked }) => (isMarked ? `[${text}]` : text)),
  ).toEqual(['[ab]', '\\n', '[cd]', '!'])
})

test('a search says how much of the table it read', () => {
  const row = { key: [], value: 'a', marks: [] }
  const trial = { cql: '', keyColumns: [], warnings: [], rows: [row], matches: 1, rowsRead: 50_000, isWhole: false }
  expect(searchSummary(trial)).toBe('1 match in the first 50,000 rows')
  expect(searchSummary({ ...trial, rows: [], matches: 0, isWhole: true })).toBe('No match in 50,000 rows')
  expect(searchSummary({ ...trial, rows: [row, row], matches: 9 })).toBe(
    '9 matches in the first 50,000 rows; 2 are shown',
  )
  expect(searchSummary({ ...trial, rows: [{ ...row, score: 1 }] })).toBe('The 1 nearest of the first 50,000 rows')
})

test('an index to change decides the place, which outlasts the index but not the column', () => {
  const schema = build(
    'CREATE TABLE t (k int PRIMARY KEY, m map<int, int>)',
    "CREATE INDEX i ON t (KEYS(m)) USING 'sai'",
  )
  const { place, step, wishes } = newForm(schema, { keyspace: 'ks', index: 'i' })
  expect({ place, step, wishes }).toMatchObject({
    place: { table: 't', column: 'm' },
    step: 1,
    wishes: { goal: 'element', target: 'keys' },
  })
  expect(placeOf(schema, place, true)?.replaces?.name).toBe('i')
  expect(placeOf(run(schema, 'DROP INDEX i'), place, true)).toMatchObject({
    column: { name: 'm' },
    replaces: undefined,
  })
  expect(placeOf(run(schema, 'DROP INDEX i', 'ALTER TABLE t DROP m'), place, true)).toBeUndefined()
})

test('the wizard says which of its table, column and index has gone', () => {
  const schema = build('CREATE TABLE t (k int PRIMARY KEY, v int)', 'CREATE INDEX i ON t (v)')
  const form = newForm(schema, { keyspace: 'ks', index: 'i' })
  const done = { ...form, built: { name: 'i', statements: [], warnings: [] } }
  const bare = run(schema, 'DROP INDEX i')
  expect([form, done, newForm(schema, {})].map((one) => lossOf(schema, one))).toEqual([undefined, undefined, undefined])
  expect(lossOf(bare, form)).toBe('The index i no longer exists, so this creates a new one.')
  expect(lossOf(bare, done)).toBe('The index i has been dropped.')
  expect(lossOf(run(bare, 'ALTER TABLE t DROP v'), form)).toMatch(/^The table no longer has the column v/)
  expect(lossOf(run(schema, 'DROP TABLE t'), form)).toMatch(/^The table ks.t no longer exists/)
})
