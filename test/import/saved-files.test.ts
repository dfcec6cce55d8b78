import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { nodeFileSystem } from '../../src-engine/storage'
import { detectLayout, openRecords } from '../../src-engine/transfer/import'
import { MemoryFileSystem } from '../support/memory-file-system'
import { openImporter, utf16, type Content } from './importing'

const CLEAN = 'id,name,price,day\n1,Zoë,1234.5,2024-01-31\n2,"a, ""b""\nc",0.25,2023-12-05\n3,,,\n'
const GERMAN = 'id;name;price;day\r\n1;Zoë;1.234,5;31.01.2024\r\n2;"a, ""b""\nc";0,25;05.12.2023\r\n3;;;\r\n'
const TABS = 'id\tname\tprice\tday\r\n1\tZoë\t1234.5\t1/31/2024\r\n2\t"a, ""b""\nc"\t0.25\t12/5/2023\r\n3\t\t\t\r\n'
const OBJECTS = [
  { id: 1, name: 'Zoë', price: 1234.5, day: '2024-01-31' },
  { id: 2, name: 'a, "b"\nc', price: 0.25, day: '2023-12-05' },
  { id: 3, name: null },
]
const LINES = OBJECTS.map((object) => JSON.stringify(object))
const ROWS = [
  ['1', 'Zoë', '1234.5', '2024-01-31'],
  ['2', 'a, "b"\nc', '0.25', '2023-12-05'],
  ['3', null, null, null],
]
const withLineEnd = (end: string) => CLEAN.replace(/\n(?!c)/g, end)

const SAVED: [string, Content, string?][] = [
  ['clean', CLEAN],
  ['byte order mark', `\ufeff${CLEAN}`],
  ['CRLF', withLineEnd('\r\n')],
  ['CR', withLineEnd('\r')],
  ['no last line end', CLEAN.trimEnd()],
  ['blank lines', `\n${withLineEnd('\n\n,,,\n  \n')}`],
  ['a delimiter at each end', withLineEnd(',\n')],
  ['header case', CLEAN.replace('id,name,price', 'ID, Name ,PRICE')],
  ['title', `Report\n${CLEAN}`],
  ['titles as a spreadsheet pads them', `"Sales, 2024",,,\nExported:,2024-02-01,,\n,,,\n${CLEAN}`],
  ['semicolons and decimal commas', GERMAN],
  ['title above semicolons', `Bericht\r\n${GERMAN}`],
  ['sep=', `sep=;\r\n${GERMAN}`],
  ['UTF-16 from Excel', utf16(TABS), 'rows.txt'],
  ['UTF-16, big-endian', utf16(CLEAN).swap16()],
  ['tabs', TABS, 'rows.tsv'],
  ['spaces after delimiters', CLEAN.replace(/,(?! )/g, ', ')],
  [
    'all in quotes',
    '"id","name","price","day"\n"1","Zoë","1234.5","2024-01-31"\n"2","a, ""b""\nc","0.25","2023-12-05"\n"3","","",""\n',
  ],
  ['two files joined', CLEAN.replace('\n3', '\nid,name,price,day\n3')],
  ['two files joined, each with its mark', `\ufeff${CLEAN.replace('\n3', '\n\ufeffid,name,price,day\n3')}`],
  ['JSON', JSON.stringify(OBJECTS), 'rows.json'],
  ['JSON, indented, in UTF-16', utf16(JSON.stringify(OBJECTS, null, 2)), 'rows.json'],
  ['JSON in a member', JSON.stringify({ count: 3, tags: ['a'], data: OBJECTS, next: null }), 'rows.json'],
  ['JSON Lines', `\ufeff${LINES.join('\r\n\r\n')}`, 'rows.ndjson'],
  ['JSON Lines under another name', LINES.join('\n'), 'rows.log'],
]

test('files as people save them give the same table as a clean one, new or existing', async () => {
  const { db, file, load } = await openImporter()
  await load(file(CLEAN), { table: 'existing' })
  for (const [how, content, name] of SAVED) {
    const path = file(content, name)
    const { columns, rows, outcome } = await load(path)
    expect.soft({ columns, rows, key: outcome.plan.key.partition }, how).toEqual({
      columns: ['id int', 'name text', 'price double', 'day date'],
      rows: ROWS,
      key: ['id'],
    })
    await db.execute('TRUNCATE ks.existing')
    expect.soft((await load(path, { table: 'existing' })).rows, how).toEqual(ROWS)
  }
})

test('one column whose values hold other delimiters stays one column', async () => {
  const { file, load } = await openImporter()
  expect((await load(file('tags\na|b\nc|d\ne|f\n'))).rows).toEqual([['a|b'], ['c|d'], ['e|f']])
})

test('no row is taken for a title or a header without a word', async () => {
  const { file, load } = await openImporter()
  expect((await load(file('a,,\nb,c,d\n'), { options: { header: false } })).rows).toHaveLength(2)
  const { rows, outcome } = await load(file('id,v\na,b\nid,v\n'))
  expect([rows.length, outcome.warnings[0].message]).toEqual([
    2,
    "Line 3 has the header's names, and was read as a row.",
  ])
})

test('a header is no title for a note beside the table, or for one malformed record', async () => {
  const { file, load, attempt } = await openImporter()
  for (const title of ['', 'People,,,\n']) {
    expect(await load(file(`${title}name,city,,\nAl,Rome,,\nBo,Oslo,,note\nCy,Bern,,\n`))).toMatchObject({
      columns: ['name text', 'city text', 'column_4 text'],
      rows: [
        ['Al', 'Rome', null],
        ['Bo', 'Oslo', 'note'],
        ['Cy', 'Bern', null],
      ],
    })
  }
  expect(await attempt(file('id,tags\n1,a|b\n2,c|d\n3,e|f,g\n4,h|i\n'))).toMatchObject({
    plan: { options: { delimiter: ',' } },
    rejected: [{ line: 4 }],
  })
})

test.each(['name,city\nAl,Rome,x,y\nBo,Oslo,x,y\n', 'name\nSmith, John\nDoe, Jane\n'])(
  'a title that may be a header with too few names is asked about: %j',
  async (content) => {
    const { file, load, attempt } = await openImporter()
    const path = file(content)
    const [{ message, choices }] = (await attempt(path)).plan.questions
    expect(message).toContain('Line 1 may be a title, or a header')
    expect((await load(path, { options: choices[0].options })).rows).toHaveLength(1)
    expect((await attempt(path, { options: choices[1].options })).rejected).toMatchObject([{ line: 2 }, { line: 3 }])
  },
)

test('of several JSON members with rows, only one named like the table is taken unasked', async () => {
  const { file, load, attempt } = await openImporter()
  const path = file('{"users": [{"id": 1}], "orders": [{"id": 2}]}', 'rows.json')
  expect((await attempt(path)).plan.questions).toMatchObject([
    { choices: [{ options: { sourceTable: 'users' } }, { options: { sourceTable: 'orders' } }] },
  ])
  expect((await load(path, { table: 'orders' })).rows).toEqual([['2']])
})

test('only the option takes a formula guard off, and a warning names it', async () => {
  const { file, load } = await openImporter()
  const path = file("id,v\n1,'=A1\n2,''@b\n3,'c\n")
  const kept = await load(path)
  expect(kept.rows.map(([, v]) => v)).toEqual(["'=A1", "''@b", "'c"])
  expect(kept.outcome.warnings).toMatchObject([{ choices: [{ options: { unguard: true } }] }])
  expect((await load(path, { options: { unguard: true } })).rows.map(([, v]) => v)).toEqual(['=A1', "'@b", "'c"])
})

test.each([
  ['id,v\n1,a\n2,"b\n3,c\n', 'rows.csv', 'A quote is opened on line 3 and never closed.'],
  ['[{"id": 1},\n{"id": 2}', 'rows.json', 'The JSON is cut short'],
  ['[{"id": 1},\n{"id": "2', 'rows.json', 'open on line 2'],
  ['{"id": 1}\n}', 'rows.json', "stray '}' on line 2"],
])('a broken file is not imported in part: %j', async (content, name, message) => {
  const { file, attempt } = await openImporter()
  expect(await attempt(file(content, name), { skipRejected: true })).toMatchObject({
    imported: false,
    plan: { questions: [{ message: expect.stringContaining(message) }] },
  })
})

test('what is no text file, or no file, is refused by name', async () => {
  const { db, folder, file, attempt } = await openImporter()
  await expect(attempt(file('PK\x03\x04rest', 'book.xlsx'))).rejects.toThrow('Save the sheet as CSV')
  await expect(attempt(file('text', 'rows.db'))).rejects.toThrow('as an SQLite file')
  await expect(attempt(`${folder}/absent.csv`)).rejects.toThrow('there is no such file')
  await expect(attempt(folder)).rejects.toThrow('not a regular file')
  const lock = nodeFileSystem.list(db.directory).find(({ name }) => /lock/i.test(name))
  await expect(attempt(`${db.directory}/${lock?.name}`)).rejects.toThrow('it is the lock of a data directory')
  await expect(attempt(file(CLEAN), { options: { encoding: 'klingon' } })).rejects.toThrow(
    'not the name of an encoding',
  )
})

/** Reads with at most `piece` bytes at a time, so that every place in a record comes to lie at the end of one. */
function recordsOf(text: string, format: 'csv' | 'json' | 'jsonl', piece: number) {
  const files = new MemoryFileSystem()
  files.openToWrite('/file').write(0, Buffer.from(text))
  const { layout } = detectLayout(
    files,
    '/file',
    { format, delimiter: ',', skipLines: 0, trim: false, emptyIsNull: false },
    { columns: [] },
  )
  const whole = files.openToRead('/file')
  files.openToRead = () => ({ ...whole, read: (position, length) => whole.read(position, Math.min(length, piece)) })
  const source = openRecords(files, layout)
  const records = []
  for (let record = source.next(); record; record = source.next())
    records.push({ line: record.line, values: record.values })
  return records
}

test('any text comes back from CSV and JSON, with its line, wherever the pieces of the file end', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'a ,"\\\r\n\t]}é😀\ufeff') })
  const rows = fc.array(fc.tuple(text, fc.option(text)), { minLength: 1 })
  const property = fc.property(
    rows,
    fc.constantFrom('\n', '\r\n', '\r'),
    fc.integer({ min: 1, max: 9 }),
    (rows, end, piece) => {
      const lines = rows.map((row) =>
        row.map((value) => (value === null ? '' : `"${value.replaceAll('"', '""')}"`)).join(','),
      )
      const lineOf = (at: number) => ['a,b', ...lines.slice(0, at), ''].join(end).split(/\r\n?|\n/).length
      expect(recordsOf(['a,b', ...lines].join(end), 'csv', piece)).toEqual(
        rows.map((values, at) => ({ line: lineOf(at), values })),
      )

      const objects = rows.map(([a, b]) => JSON.stringify({ a, b }))
      const expected = rows.map((values, at) => ({ line: at + 1, values }))
      expect(recordsOf(objects.join(end), 'jsonl', piece)).toEqual(expected)
      expect(recordsOf(`[${objects.join(`,${end}`)}]`, 'json', piece)).toEqual(expected)
    },
  )
  await fc.assert(property, { seed: 5, numRuns: 200 })
})
