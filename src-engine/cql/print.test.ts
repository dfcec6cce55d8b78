import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseStatement, printRelation, quoteName, quoteString } from '.'
import { RESERVED_WORDS, UNRESERVED_WORDS } from './words'

const relation = (cql) => parseStatement(`SELECT * FROM t WHERE ${cql}`).statement.where[0]

test.each([
  ['name_1', 'name_1'],
  ['key', 'key'],
  ['Name', '"Name"'],
  ['order', '"order"'],
  ['true', '"true"'],
  ['_a', '"_a"'],
  ['a\n', '"a\n"'],
  ['a"b', '"a""b"'],
])('the name %j', (name, quoted) => {
  expect(quoteName(name)).toBe(quoted)
})

test('any name and any text come back unchanged', async () => {
  const awkward = fc.string({ unit: fc.constantFrom(...`'"$&;-/*\\ aP1D\n`), minLength: 1 })
  const word = fc.constantFrom(...RESERVED_WORDS, ...UNRESERVED_WORDS, 'false', 'expr')
  const text = fc.oneof(awkward, word, fc.string({ unit: 'binary', minLength: 1 }))
  await fc.assert(
    fc.property(text, text, (name, value) => {
      expect(relation(`${quoteName(name)} = ${quoteString(value)}`)).toMatchObject({
        column: name,
        value: { text: value },
      })
    }),
    { seed: 19, numRuns: 2000 },
  )
})

test.each([
  ['"B"!=(INT) 1', '"B" != (int)1'],
  ['a = :x', 'a = ?'],
  ["a like $$it's%$$", "a LIKE 'it''s%'"],
  ['a contains key null', 'a CONTAINS KEY NULL'],
  ['a in (0xAb,1h,-nan)', 'a IN (0xAb, 1h, NaN)'],
  ['a = - now()', 'a = - now()'],
  ['a is not null', 'a IS NOT NULL'],
  ['a = (1+2)*- -3- -?', 'a = (1 + 2) * - -3 - -?'],
  ['a = {b:cast(1 as TEXT),"C":2}', 'a = {b: CAST(1 AS text), "C": 2}'],
  ['a = (frozen<map<k."json",tuple<vector<float,2>>>>)?', 'a = (frozen<map<k."json", tuple<vector<float, 2>>>>)?'],
  ['a in ?', 'a IN ?'],
  ['m[1]={1:[2,3],4:{}}', 'm[1] = {1: [2, 3], 4: {}}'],
  ['TOKEN(a,b)>TOKEN(1,System.NOW())', 'token(a, b) > token(1, system.now())'],
  ['(a,b)<=(1,?)', '(a, b) <= (1, ?)'],
  ['(a,b) in ((1,2),(3,4))', '(a, b) IN ((1, 2), (3, 4))'],
])('the relation %s', (cql, printed) => {
  expect(printRelation(relation(cql))).toBe(printed)
})
