import { expect, test } from 'vitest'
import { createFormatter } from './formats'

const COLUMNS = [
  { name: 'city', type: 'text' },
  { name: 'n', type: 'int' },
]

test('a table aligns by width on the screen, and keeps its widths across pages', () => {
  const table = createFormatter('table', COLUMNS)
  const first = table.page(
    [
      ['東京都', '10'],
      ['Oslo', null],
    ],
    false,
  )
  expect(first + table.page([['Ys', '7']], true)).toBe(
    [
      ' city   |    n',
      '--------+------',
      ' 東京都 |   10',
      ' Oslo   | null',
      ' Ys     |    7',
      '',
      '(3 rows)',
      '',
    ].join('\n'),
  )
})

test('a long value is printed whole, and does not widen the other rows to match', () => {
  const lines = createFormatter('table', COLUMNS)
    .page(
      [
        ['x'.repeat(5000), '1'],
        ['y', '2'],
      ],
      true,
    )
    .split('\n')
  expect(lines[2]).toContain('x'.repeat(5000))
  expect(lines[3].length).toBeLessThan(80)
})

test('a table escapes what could drive a terminal, in names and in values', () => {
  const text = createFormatter('table', [{ name: '\x07', type: 'text' }]).page([['\x1b[2J\r\n\x9b\x7f\u202e']], true)
  expect(text.split('\n')[0]).toBe(' \\u0007')
  expect(text.split('\n')[2]).toBe(' \\u001b[2J\\r\\n\\u009b\\u007f\\u202e')
})

test('CSV has one header, and keeps null apart from empty text', () => {
  const csv = createFormatter('csv', COLUMNS)
  expect(csv.page([['', null]], false) + csv.page([['a,"b"\n', '-1']], true)).toBe('city,n\n"",\n"a,""b""\n",-1\n')
})

test('CSV keeps text from becoming a formula, and says so', () => {
  const csv = createFormatter('csv', COLUMNS)
  expect(csv.warning).toBeUndefined()
  expect(csv.page([['=1+1', '-1']], true)).toBe("city,n\n'=1+1,-1\n")
  expect(csv.warning).toMatch(/^1 cell was guarded.*--unguard/)
})

test("JSON keys are those of Cassandra's SELECT JSON", () => {
  const columns = ['Ab', 'a b', 'select'].map((name) => ({ name, type: 'int' }))
  expect(createFormatter('json', columns).page([['1', null, null]], true)).toBe(
    '{"\\"Ab\\"": 1, "a b": null, "select": null}\n',
  )
})
