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
  [['a\t=b', '1'], '"a\t=b",1'],
  [['say "a", b', '1'], '"say ""a"", b",1'],
])('%j is copied as %j', (row, line) => {
  expect(new CsvText(columns).records([row])).toBe(`'=name,n\n${line}`)
})
