import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { scratchFolder } from '../../../test/support/scratch'
import { History, onOneLine } from './history'

test.each([
  ['  SELECT  1 -- kept\n', 'SELECT  1 -- kept'],
  ['SELECT a, -- first\n\tb // second\nFROM t;\n', 'SELECT a, b FROM t;'],
  ['SELECT /* x\ny */ \'--\n\', "a\nb"\nFROM t;', 'SELECT /* x y */ \'--\u2424\', "a\u2424b" FROM t;'],
])('on one line: %j', (text, expected) => expect(onOneLine(text)).toBe(expected))

test('two prompts share the file, and a repeat is kept once', () => {
  const home = scratchFolder()
  const [first, second] = [new History(home, expect.fail), new History(home, expect.fail)]
  first.add('a;')
  second.add('b;')
  second.add('b;')
  first.add('c;')
  expect(new History(home, expect.fail).entries).toEqual(['c;', 'b;', 'a;'])
})

test('a long file is cut to the newest entries, and stays private', () => {
  const path = join(scratchFolder(), 'cql-history')
  writeFileSync(path, Array.from({ length: 2500 }, (_, at) => `${at};\n`).join(''), { mode: 0o644 })
  const { entries } = new History(join(path, '..'), expect.fail)
  expect([entries.length, entries[0]]).toEqual([1000, '2499;'])
  expect(readFileSync(path, 'utf8')).toMatch(/^1500;\n/)
  expect(statSync(path).mode & 0o777).toBe(0o600)
})

test('without a usable home it warns once, and remembers for this run', () => {
  const file = join(scratchFolder(), 'file')
  writeFileSync(file, '')
  const warn = vi.fn()
  const history = new History(file, warn)
  history.add('a;')
  expect(history.entries).toEqual(['a;'])
  expect(warn.mock.calls).toEqual([[expect.stringContaining('The history cannot be kept')]])
})
