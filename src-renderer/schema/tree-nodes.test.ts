import { expect, test } from 'vitest'
import { findTable } from '../../src-engine/schema'
import type { Capabilities } from '../../src-main/workbench/api'
import { build, change } from '../../test/support/schema-changes'
import { treeNodes } from './tree-nodes'

const schema = build(
  'CREATE TYPE p (x int)',
  `CREATE TABLE t (k int, j int, c text, v text, b blob, d duration, u p, e vector<float, 2>, s set<text>,
    m map<text, blob>, f frozen<list<int>>, "a b" int, PRIMARY KEY ((k, j), c))`,
  'CREATE MATERIALIZED VIEW w AS SELECT * FROM t WHERE v IS NOT NULL PRIMARY KEY (v, k, j, c)',
)
const [table, view, type] = treeNodes(schema, { copyFromFile: true } as Capabilities)[0].children

test.each([
  ['k', 'sai simple, legacy simple'],
  ['c', 'sai simple, sasi simple, legacy simple'],
  ['v', 'sai simple, sasi simple, legacy simple'],
  ['b', 'sasi simple, legacy simple'],
  ['d', ''],
  ['u', ''],
  ['e', 'sai simple'],
  ['s', 'sai values, legacy values'],
  ['m', 'sai keys, legacy values, legacy keys, legacy entries'],
  ['f', 'sai full, sasi full, legacy full'],
  ['a b', 'legacy simple'],
])('the drafts of column %s run, and make: %s', (name, expected) => {
  const made = table.children
    .find((node) => node.name === name)
    ?.actions.map(({ draft }) => {
      const result = change(schema, draft.text, { defaultIndex: 'sai' })
      expect(result.warnings.join()).not.toContain('Portability')
      const index = findTable(result.schema, 'ks', 't')?.indexes[0]
      return `${index?.kind} ${index?.target}`
    })
  expect(made?.join(', ')).toBe(expected)
})

test('a view offers only reads, and a type lists its fields', () => {
  expect(view).toMatchObject({ kind: 'view', detail: 'view', tooltip: expect.stringContaining('view of t') })
  const actions = [view, ...view.children].flatMap((node) => node.actions)
  expect(actions.map(({ draft }) => draft.text.split(' ')[0])).toEqual(['SELECT', 'SELECT', 'DESCRIBE'])
  expect(type).toMatchObject({ kind: 'type', name: 'p', children: [{ name: 'x', detail: 'int' }] })
})
