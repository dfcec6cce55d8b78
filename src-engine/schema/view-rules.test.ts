import { expect, test } from 'vitest'
import { build, change, run } from '../../test/support/schema-changes'
import { printRelation } from '../cql'
import { baseOf, findTable, viewsOf } from '.'

const schema = build(
  'CREATE TABLE t (k int, c int, d int, v int, w int, PRIMARY KEY (k, c, d)) WITH CLUSTERING ORDER BY (c DESC, d DESC)',
  'CREATE MATERIALIZED VIEW whole AS SELECT * FROM t WHERE k = 1 AND (c, d) > (1, 2) AND v IS NOT NULL ' +
    'PRIMARY KEY ((v, d), c, k)',
  'CREATE MATERIALIZED VIEW part AS SELECT k, c, d FROM t WHERE k IS NOT NULL AND c > 0 AND d > 0 ' +
    'PRIMARY KEY (d, c, k) WITH CLUSTERING ORDER BY (c ASC, k DESC)',
)
const named = (from, name) => findTable(from, 'ks', name)
const columns = (table) => table.columns.map((c) => `${c.id} ${c.name} ${c.kind}${c.descending ? ' DESC' : ''}`)
const where = (table) => table.view.where.map(printRelation).join(' AND ')

test("a view has its own key and ids, and without CLUSTERING ORDER its base table's directions", () => {
  const [whole, part] = viewsOf(schema, named(schema, 't'))
  expect(columns(whole)).toEqual([
    '0 v partition',
    '1 d partition',
    '2 c clustering DESC',
    '3 k clustering',
    '4 w regular',
  ])
  expect(columns(part)).toEqual(['0 d partition', '1 c clustering', '2 k clustering DESC'])
  expect(baseOf(schema, part)).toBe(named(schema, 't'))
})

test('ADD reaches only a view of all columns, and a static column reaches none', () => {
  const altered = run(schema, 'ALTER TABLE t ADD (a int, s int STATIC)')
  expect(columns(named(altered, 'whole')).slice(4)).toEqual(['5 a regular', '4 w regular'])
  expect(named(altered, 'whole').nextColumnId).toBe(6)
  expect(named(altered, 'part')).toBe(named(schema, 'part'))
})

test("RENAME reaches a view's columns and its WHERE", () => {
  const whole = named(run(schema, 'ALTER TABLE t RENAME c TO c2 AND k TO k2'), 'whole')
  expect(whole.columns.map(({ name }) => name)).toEqual(['v', 'd', 'c2', 'k2', 'w'])
  expect(where(whole)).toBe('k2 = 1 AND (c2, d) > (1, 2) AND v IS NOT NULL')
})

test('options of the base table leave its views as they are', () => {
  expect(named(run(schema, "ALTER TABLE t WITH comment = 'a'"), 'whole')).toBe(named(schema, 'whole'))
})

test('a base key column that is not restricted gets IS NOT NULL, and a note', () => {
  const create =
    'CREATE MATERIALIZED VIEW lax AS SELECT * FROM t WHERE v IS NOT NULL AND d > 1 PRIMARY KEY (v, k, c, d)'
  const result = change(schema, create)
  expect(where(named(result.schema, 'lax'))).toBe('v IS NOT NULL AND d > 1 AND k IS NOT NULL AND c IS NOT NULL')
  expect(result.warnings).toEqual([
    expect.stringMatching(/^Portability: .*Add k IS NOT NULL AND c IS NOT NULL/),
    expect.stringMatching(/^Materialized views are experimental.*materialized_views_enabled/),
  ])
  expect(() => change(schema, create, { viewsEnabled: false })).toThrow('Materialized views are disabled.')
})
