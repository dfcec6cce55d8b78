import { expect, test } from 'vitest'
import { CsvText } from './csv-text'

const columns = [
  { name: '=name', type: 'text' },
  { name: 'n', type: 'int' },
]

test.each([
  [[null, null], ','],
  [['', '-1'], '"",-1'],
  [['-1', '1'], "'-1,1"],
  [['@a\nb', '1'], `"'@a\nb",1`],
  [["'=a", '1'], "''=a,1"],
  [["'a", ''], `'a,""`],
  [['\ra\\', '1'], `"'\ra\\",1`],
  [['\u00a0a', '1'], '"\u00a0a",1'],
  [['a\t=b', '1'], '"a\t=b",1'],
  [['say "a", b', '1'], '"say ""a"", b",1'],
])('%j is copied as %j', (row, line) => {
  expect(new CsvText(columns).records([row])).toBe(`'=name,n\n${line}`)
})

test('the guard counts names and values, and can be left off', () => {
  const guarded = new CsvText(columns)
  guarded.records([['+1', '-1']])
  expect(guarded.warning).toMatch(/^2 cells were guarded.*--unguard/)
  const plain = new CsvText(columns, { delimiter: '\t', guard: false })
  expect(plain.records([['+1', '-1']])).toBe('=name\tn\n+1\t-1')
  expect(plain.warning).toBeUndefined()
})
