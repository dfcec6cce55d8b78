import { expect, test } from 'vitest'
import type { ImportOutcome, ImportPlan } from '../../src-engine/query/calls/import-api'
import { EMPTY_SCHEMA } from '../../src-engine/schema'
import { build } from '../../test/support/schema-changes'
import { destinationProblem, firstDestination, fitted, keyText, newForm, requestOf } from './import-form'
import { nameCaution, withDestination, withField, withoutUnmatched, withRole } from './import-form'
import { headline, remedies, reportOf } from './import-report'
import { readingControls } from './reading-options'

const schema = build('CREATE TABLE towns (id int PRIMARY KEY)')
const form = newForm(firstDestination(schema), '/towns.csv')

function planOf(fields: string[], more: Partial<ImportPlan> = {}) {
  return {
    keyspace: 'ks',
    table: 'Towns',
    complete: true,
    tableExists: false,
    fields: fields.map((field) => ({ field, column: field.toLowerCase() })),
    key: { partition: ['id'], clustering: [] },
    ...more,
  } as ImportPlan
}
const plan = planOf(['ID', 'State', 'City'])

test('a file goes to a new table unless an existing one is named, and to a new keyspace where there is none', () => {
  expect(firstDestination(EMPTY_SCHEMA)).toEqual({ keyspace: 'data', newKeyspace: true, newTable: true })
  expect(firstDestination(schema)).toEqual({ keyspace: 'ks', newKeyspace: false, newTable: true })
  expect(firstDestination(schema, 'ks', 'towns')).toMatchObject({ table: 'towns', newTable: false })
})

test('a key starts from the proposed one, keeps the order of choosing, and follows a new name', () => {
  let chosen = withRole(form, plan, 'City', 'clustering')
  chosen = withRole(withRole(chosen, plan, 'State', 'partition'), plan, 'ID', 'clustering')
  expect(requestOf(chosen)?.key).toEqual({ partition: ['state'], clustering: ['city', 'id'] })
  chosen = withField(withField(chosen, { field: 'State', column: 'region' }), { field: 'City', column: null })
  expect(requestOf(chosen)?.key).toEqual({ partition: ['region'], clustering: ['id'] })
})

test('a chosen partition column replaces the proposed one, and a second joins it', () => {
  const first = withRole(form, plan, 'State', 'partition')
  expect(requestOf(first)?.key).toEqual({ partition: ['state'], clustering: [] })
  expect(requestOf(withRole(first, plan, 'ID', 'partition'))?.key).toMatchObject({ partition: ['state', 'id'] })
})

test('a row number takes the place of the last key column, and gives way to the first', () => {
  const numbered = withRole(form, plan, 'ID', 'regular')
  expect(numbered.key).toBe('row-number')
  expect(requestOf(withRole(numbered, plan, 'City', 'partition'))?.key).toEqual({ partition: ['city'], clustering: [] })
})

test('choices go with their field, once the whole file is known to lack it', () => {
  const chosen = withField(withRole(form, plan, 'City', 'clustering'), { field: 'State', type: 'ascii' })
  expect(fitted(chosen, plan)).toBe(chosen)
  expect(fitted(chosen, planOf(['State'], { complete: false }))).toBe(chosen)
  expect(fitted(chosen, planOf(['State']))).toEqual({ ...form, fields: [{ field: 'State', type: 'ascii' }] })
})

test('choices outlast a new table’s name, but not a move to an existing table', () => {
  const chosen = withRole(form, plan, 'City', 'clustering')
  expect(withDestination(chosen, { ...form.destination, table: 'other' }).key).toEqual(chosen.key)
  expect(withDestination(chosen, firstDestination(schema, 'ks', 'towns'))).toMatchObject({ fields: [], key: undefined })
})

test('a new table never turns into one that exists, nor the reverse', () => {
  expect(destinationProblem(form.destination, plan)).toBeUndefined()
  expect(destinationProblem(form.destination, { ...plan, tableExists: true })).toContain('ks."Towns" exists')
  expect(destinationProblem({ ...form.destination, newTable: false }, plan)).toContain('no longer exists')
})

test('a missing name is asked for', () => {
  expect(destinationProblem({ ...form.destination, keyspace: '' }, plan)).toBe('Name the new keyspace.')
  expect(destinationProblem({ ...form.destination, table: '' }, plan)).toBe('Name the new table.')
})

test('the fields that match no column are left out together', () => {
  expect(withoutUnmatched(form, { ...plan, unmatched: ['State', 'City'] }).fields).toEqual([
    { field: 'State', column: null },
    { field: 'City', column: null },
  ])
})

test('a new column whose name no attached index takes is pointed out', () => {
  const odd = planOf(['ID', 'Größe', 'x'.repeat(48), 'x'.repeat(49)])
  expect(nameCaution(odd)).toContain(`cannot index "größe" and ${'x'.repeat(49)}. `)
  expect(nameCaution(planOf(['é', 'è', 'ê', 'ë']))).toContain('cannot index "é", "è" and 2 more. ')
  expect([plan, { ...odd, tableExists: true }].map(nameCaution)).toEqual([undefined, undefined])
})

test('a key is spelled as in CQL', () => {
  expect(keyText(plan)).toBe('(id)')
  expect(keyText({ ...plan, key: { partition: ['a', 'B'], clustering: ['c'] } })).toBe('((a, "B"), c)')
})

test('each format has its own options, and a value in force is always listed', () => {
  const options = (...args: Parameters<typeof readingControls>) => readingControls(...args).map(({ option }) => option)
  expect(options('csv', [], {})).toEqual(expect.arrayContaining(['encoding', 'delimiter', 'unguard']))
  expect(options('json', [], {})).not.toContain('delimiter')
  expect(options('sqlite', ['a'], {}).slice(0, 3)).toEqual(['format', 'sourceTable', 'dateOrder'])
  expect(readingControls('csv', [], { delimiter: '^' })[2].choices?.at(-1)).toEqual(['^', '^'])
})

test('a report says what happened, and offers each remedy once', () => {
  const choices = (nullText: string) => [{ label: nullText, options: { nullText } }]
  const rejected = ['NA', '-', 'NA'].map((text, at) => ({ line: at + 2, cause: '', choices: choices(text) }))
  const outcome = {
    plan: { ...plan, records: 1199, malformedRecords: 1 },
    rows: 1197,
    rejected,
    rejectedCount: 3,
  } as unknown as ImportOutcome
  expect(headline(reportOf({ ...outcome, imported: true }, 1))).toBe('Imported 1,197 rows into ks."Towns"')
  expect(headline(reportOf(outcome, 1))).toBe('Nothing was imported: 3 rows of 1,200 cannot be stored')
  expect(remedies(rejected).map(({ label }) => label)).toEqual(['NA', '-'])
})
