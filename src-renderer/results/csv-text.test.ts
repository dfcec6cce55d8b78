import { expect, test } from 'vitest'
import { csvText } from './csv-text'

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
  expect(csvText(columns, [row])).toBe(`'=name,n\n${line}`)
})
