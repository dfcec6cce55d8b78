import { expect, test } from 'vitest'
import { parseStatement, splitScript } from '../../../src-engine/cql'
import { blanksBefore, statementAt, toCheck } from './statement-range'

test.each([
  ['|a; b;', 'a;'],
  ['a;| b;', 'a;'],
  ['a; |b;', 'b;'],
  ['a;  |\nb;', 'a;'],
  ['a;\n|b;', 'b;'],
  ['a;\n|\nb;', 'a;'],
  ['a;\n\n-- about| b\nb;', 'b;'],
  ['a;\n-- about| a\n\nb;', 'a;'],
  ["a 'x;|y' z; b;", "a 'x;y' z;"],
  ['-- first|\n\na;', 'a;'],
  ['a; b\n\n|', 'b'],
  ['-- only| this', undefined],
])('the cursor in %j means %j', (marked, expected) => {
  const script = marked.replace('|', '')
  const range = statementAt(script, splitScript(script), marked.indexOf('|'))
  expect(range && script.slice(range.from, range.to)).toBe(expected)
})

test("an error in a part of a script has the script's line and column", () => {
  const script = 'USE a;\n\nUSE b; SELECT * FORM t;'
  const from = script.indexOf('SELECT')
  const part = blanksBefore(script, from) + script.slice(from)
  expect(() => parseStatement(part)).toThrow('line 3, column 17')
})

test('a statement is checked with only those before it that change the schema or the keyspace', () => {
  const statements = splitScript('use a; INSERT 1; /* c */ Create b; SELECT 1; users; SELECT 2; DROP c;')
  const picked = toCheck(statements, ({ text }) => text.startsWith('SELECT'))
  expect(picked.map(({ text, quiet }) => (quiet ? `(${text})` : text)).join(' ')).toBe(
    '(use a;) (Create b;) SELECT 1; SELECT 2;',
  )
})
