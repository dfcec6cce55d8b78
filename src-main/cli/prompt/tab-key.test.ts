import { expect, test } from 'vitest'
import { complete } from '../../../src-engine/complete'
import { SASI_CLASS } from '../../../src-engine/schema'
import { build } from '../../../test/support/schema-changes'
import { withCommands } from './commands'
import { inColumns, tabAction } from './tab-key'

const schema = build('CREATE TABLE zips (zip int PRIMARY KEY, "City" text, "County" text, "z\x1b[2J" int)')

test.each([
  ['sel|', 'SELECT '],
  ['exp|', ['EXPLAIN', 'EXPAND']],
  ['expand o|', ['ON', 'OFF']],
  ['SELECT * FROM z|', 'SELECT * FROM ks.zips'],
  ['SELECT * FROM ks.zips al|', 'SELECT * FROM ks.zips ALLOW FILTERING '],
  ['SELECT ci| FROM ks.zips', 'SELECT "City" FROM ks.zips'],
  ['SELECT z| FROM ks.zips', 'SELECT zip FROM ks.zips'],
  ['SELECT | FROM ks.zips', ['zip', '"City"', '"County"', 'JSON', 'DISTINCT', 'NULL']],
  ['SELECT * FROM ks.zips WHERE c|', 'SELECT * FROM ks.zips WHERE "C'],
  ['SELECT simil|', 'SELECT similarity_'],
  ["CREATE CUSTOM INDEX ON t (a) USING 'sasi|", `CREATE CUSTOM INDEX ON t (a) USING '${SASI_CLASS}'`],
  ["INSERT INTO t (a) VALUES ('sel|", []],
])('Tab at %s', (marked, expected) => {
  const [text, cursor] = [marked.replace('|', ''), marked.indexOf('|')]
  const action = tabAction(text, cursor, withCommands(text, complete(text, cursor, schema, undefined)))
  const outcome = 'list' in action ? action.list : text.slice(0, action.from) + action.insert + text.slice(action.to)
  expect(outcome).toEqual(expected)
})

test('choices are listed down columns that fit the screen', () => {
  expect(inColumns(['a', '東京', 'c', 'd', 'e'], 19)).toEqual(['a     c     e', '東京  d'])
  expect(inColumns(['long', 'longer'], 3)).toEqual(['long', 'longer'])
})
