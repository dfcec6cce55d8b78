import { expect, test } from 'vitest'
import { columnOf, openImporter } from './importing'

type Case = [values: string[], type: string, stored?: (string | null)[]]

const UUID = '50554d6e-29bb-11e5-b345-feff819cdc9f'

const CSV: Case[] = [
  [['1', '-2147483648', ''], 'int', ['1', '-2147483648', null]],
  [['1', '2147483648'], 'bigint'],
  [['9223372036854775807', '-9223372036854775808'], 'bigint'],
  [['1', '9223372036854775808'], 'varint'],
  [['10001', '00501'], 'text'],
  [['15551234567', '+15551234567'], 'text'],
  [['555 123 456', '555 987 654'], 'text'],
  [['192.168.100.200', '192.168.100.201'], 'text'],
  [['7', '2310009E13'], 'text'],
  [['0.1', '7', '0.30000000000000004'], 'double', ['0.1', '7.0', '0.30000000000000004']],
  [['1.234', '-0.0', 'NaN', '-Infinity'], 'double'],
  [['19.90', '5'], 'decimal'],
  [['0.1234567890123456789', '1'], 'decimal'],
  [['0.5', '9007199254740993'], 'decimal'],
  [['1e400', '1e-400'], 'decimal', ['1E+400', '1E-400']],
  [['0.1234567890123456789', 'NaN'], 'text'],
  [['nan', 'inf'], 'text'],
  [['"1,234.5"', '"1,000"', '" 12 "', '""'], 'double', ['1234.5', '1000.0', '12.0', null]],
  [['TRUE', 'false'], 'boolean', ['true', 'false']],
  [['yes', 'no'], 'text'],
  [[UUID], 'uuid'],
  [['0xcafe'], 'text'],
  [['13:05:09'], 'time', ['13:05:09.000000000']],
  [['2024-01-31', '1850-02-03'], 'date'],
  [['2024-01-31', '2024-02-30'], 'text'],
  [
    ['2024/1/5', 'Jun 12 1998', '"Monday, 3rd March 2025"', '04-Sep-2001'],
    'date',
    ['2024-01-05', '1998-06-12', '2025-03-03', '2001-09-04'],
  ],
  [['03/04/2025', '25/04/2025'], 'date', ['2025-04-03', '2025-04-25']],
  [['03/04/2025', '04/25/2025'], 'date', ['2025-03-04', '2025-04-25']],
  [['03.04.2025'], 'date', ['2025-04-03']],
  [['25/04/2025', '04/25/2025'], 'text'],
  [['Monica 3 May 2024', 'Sunset May 4 2024'], 'text'],
  [['1.2.10', '10-11-12'], 'text'],
  [
    ['2024-01-31', '1/31/2024 12:05 AM', '2024-01-31T13:05:09.123+02:00'],
    'timestamp',
    ['2024-01-31 00:00:00.000Z', '2024-01-31 00:05:00.000Z', '2024-01-31 11:05:09.123Z'],
  ],
  [['2024-01-31 13:05:09.123456'], 'text'],
  [['""', '', ' a '], 'text', ['', null, ' a ']],
]

const JSON_CASES: Case[] = [
  [['1776', '"Up"', 'true', 'null'], 'text', ['1776', 'Up', 'true', null]],
  [['"12"', '"13"'], 'text', ['12', '13']],
  [['1', '""'], 'text', ['1', '']],
  [['12345678901234567890123', '1'], 'varint'],
  [['9007199254740993'], 'bigint'],
  [['1e400', '0.10000000000000000001'], 'decimal', ['1E+400', '0.10000000000000000001']],
  [['1.5', '"NaN"', 'Infinity', '-0.0'], 'double', ['1.5', 'NaN', 'Infinity', '-0.0']],
  [['true', 'false'], 'boolean'],
  [['"Jun 12 1998"'], 'date', ['1998-06-12']],
  [['["a\'b", "2024-01-31"]', '["null"]'], 'list<text>', ["['a''b', '2024-01-31']", "['null']"]],
  [['[1, 9007199254740993]', '[]'], 'frozen<list<bigint>>'],
  [['[1, "a"]', '[null]'], 'text', ['[1,"a"]', '[null]']],
  [['{"a": {"b": [1e400, "\\u00e9 \\" ]"]}}'], 'text', ['{"a":{"b":[1e400,"é \\" ]"]}}']],
]

test.each([
  ['CSV', CSV, (values: string[]) => columnOf(values), 'rows.csv'],
  ['JSON', JSON_CASES, (values: string[]) => `[${values.map((v, at) => `{"id": ${at}, "v": ${v}}`)}]`, 'rows.json'],
])('the type proposed for a column of %s keeps each of its values', async (_, cases, spell, name) => {
  const { file, load } = await openImporter()
  for (const [values, type, stored = values] of cases) {
    const { columns, rows } = await load(file(spell(values), name))
    expect.soft([columns[1], rows.map(([, v]) => v)], values.join(' ')).toEqual([`v ${type}`, stored])
  }
})

test('a value late in the file decides the type, and a warning names it', async () => {
  const { db, file, load } = await openImporter()
  const path = file(columnOf([...Array.from({ length: 3000 }, (_, at) => `${at}`), 'N/A']))
  const request = { path, keyspace: 'ks', table: 't' }
  expect(await db.ask('previewImport', request)).toMatchObject({
    complete: false,
    records: 1000,
    fields: [{}, { type: 'int' }],
  })

  const { outcome, rows } = await load(path)
  expect(rows.at(-1)).toEqual(['3001', 'N/A'])
  expect(outcome.warnings).toEqual([
    {
      message: "v is text, though it holds numbers: 'N/A' on line 3002 is not one of them.",
      field: 'v',
      choices: [{ label: 'N/A means no value', options: { nullText: 'N/A' } }],
    },
  ])
  expect(await db.ask('previewImport', request)).toMatchObject({
    complete: true,
    records: 3001,
    fields: [{}, { type: 'text' }],
  })
  const withNulls = await load(path, { options: { nullText: 'N/A' } })
  expect([withNulls.columns[1], withNulls.rows.at(-1)]).toEqual(['v int', ['3001', null]])
})

test.each([
  [columnOf(['01/01/2025', '03/04/2025']), "'03/04/2025' on line 3 in v", ['2025-04-03', '2025-03-04']],
  [columnOf(['5', '1.234'], ';'), "'1.234' on line 3 in v", ['1.234', '1234']],
  [columnOf(['5', '"1,234"']), "'1,234' on line 3 in v", ['1234', '1.234']],
  [columnOf(['5', '"1,5"']), "'1,5' on line 3 in v", ['1,5', '1.5']],
  [columnOf(['12-Jun-98', '12-Jun-30']), "'12-Jun-98' on line 2 in v", ['2030-06-12', '1930-06-12', '2030-06-12']],
  ['1,5\n2,6\n', "Line 1 may not be a header: '1'", ['6', '6']],
  [Buffer.from('id,v\n1,a\n2,Jos\xe9', 'latin1'), "not valid UTF-8 on line 3, after '2,Jos'", ['José', 'José', 'Josй']],
  [Buffer.from('id,v\n1,é\n', 'utf16le'), 'Line 1 has NUL bytes', ['é']],
])('an ambiguous file stops, and each choice settles it: %#', async (content, message, lastValues) => {
  const { db, file, attempt, load } = await openImporter()
  const path = file(content)
  const { imported, plan } = await attempt(path)
  expect([imported, plan.problems, db.schema.keyspaces]).toEqual([false, [], []])
  expect(plan.questions.map((question) => question.message)).toEqual([expect.stringContaining(message)])
  for (const [at, value] of lastValues.entries()) {
    const { rows } = await load(path, { options: plan.questions[0].choices[at].options })
    expect(rows.at(-1)?.[1]).toBe(value)
  }
})

test('a question lapses where its field is text or left out, and other fields can answer it', async () => {
  const { file, load } = await openImporter()
  const path = file(columnOf(['03/04/2025']))
  expect((await load(path, { fields: [{ field: 'v', type: 'text' }] })).rows).toEqual([['1', '03/04/2025']])
  expect((await load(path, { fields: [{ field: 'v', column: null }] })).rows).toEqual([['1']])
  const { rows, outcome } = await load(file('id;a;b;c;d\n1;03/04/2025;04/25/2025;1.234;0,5\n'))
  expect(rows).toEqual([['1', '2025-03-04', '2025-04-25', '1234', '0.5']])
  expect(outcome.warnings.map(({ field }) => field)).toEqual(['a', 'c'])
  const compact = await load(file('id,v\n1,20250403\n199911,20251231\n'), { options: { dateFormat: '%Y%m%d' } })
  expect([compact.columns, compact.rows[0]]).toEqual([
    ['id int', 'v date'],
    ['1', '2025-04-03'],
  ])
})

test('empty text among numbers becomes null with a warning, unless the file quotes all text', async () => {
  const { file, load } = await openImporter()
  expect((await load(file('id,v\n1,5\n2,""\n'))).outcome.warnings).toMatchObject([
    { message: 'v has empty text, which became null, first on line 3.' },
  ])
  expect((await load(file('"id","v"\n1,5\n2,""\n'))).outcome.warnings).toEqual([])
})

test('names become plain and distinct, and reach CQL only in quotes', async () => {
  const { file, load } = await openImporter()
  const path = file('ID,US Gross ($),us gross,,order,Größe,"a"" int); DROP TABLE t"\n1,2,3,4,5,6,7\n')
  const { columns } = await load(path)
  expect(columns.map((column) => column.replace(/ int$/, ''))).toEqual([
    'id',
    'us_gross',
    'us_gross_2',
    'column_4',
    'order',
    'größe',
    'a_int_drop_table_t',
  ])
})
