import { expect, test } from 'vitest'
import { runCase } from './run-case'

const TWO_ROWS = `
CREATE TABLE t (p int, c int, PRIMARY KEY (p, c));
INSERT INTO t (p, c) VALUES (1, 1);
INSERT INTO t (p, c) VALUES (1, 2);
`

test('rows match in any order unless the case says ordered', () =>
  runCase(`${TWO_ROWS}SELECT c FROM t;\n= {"c": 2}\n= {"c": 1}`))

test.each([
  ['a row too many', 'SELECT c FROM t;\n= {"c": 1}'],
  ['rows where none are expected', 'SELECT c FROM t;\n= none'],
  ['a row that should come twice', 'SELECT p FROM t WHERE p = 1 AND c = 1;\n= {"p": 1}\n= {"p": 1}'],
  ['the wrong order', 'SELECT c FROM t;\nordered\n= {"c": 2}\n= {"c": 1}'],
  ['a missing error', 'SELECT c FROM t;\n!'],
  ['another error', 'SELECT nothing FROM t;\n! ALLOW FILTERING'],
  ['an unexpected error', 'SELECT nothing FROM t;\n= none'],
  ['a missing warning', 'SELECT c FROM t;\n~ Portability'],
])('a case fails on %s', async (_, ending) => {
  await expect(runCase(TWO_ROWS + ending)).rejects.toThrow('line 5')
})

test('a case that expects nothing is refused', async () => {
  await expect(runCase(TWO_ROWS)).rejects.toThrow('expects nothing')
})
