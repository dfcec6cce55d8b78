import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { csvOptions, readCsv } from '.'
import { invalid } from '../errors'
import { ByteWriter, typeOf } from '../types'
import { CsvRecords } from './csv-records'
import { LONGEST_RECORD, MOST_MARKS } from './record-limits'

async function* chunked(file, size) {
  const bytes = Buffer.from(file)
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size)
}

/** `table` is "id int, name text": the first column is the key, and "int[]" is a list. */
async function read(source, given, table, onRow = () => {}) {
  const columns = table.split(', ').map((column, at) => {
    const [name, kind, isList] = column.split(/[ []/)
    return { name, type: typeOf(isList ? { kind: 'list', element: { kind }, frozen: false } : { kind }), key: at === 0 }
  })
  const rows = []
  const skipped = csvOptions(given).options.skipColumns
  const out = new ByteWriter()
  const values = []
  const sink = {
    values: { out, finishValue: (isPresent) => values.push(isPresent ? out.take() : null) },
    row() {
      onRow(rows.length)
      const row = columns.map(({ name }) => (skipped.includes(name) ? null : values.shift()))
      rows.push(row.map((value, at) => value && columns[at].type.format(value)))
    },
  }
  const result = await readCsv(source, 'f.csv', columns, csvOptions(given).options, sink)
  expect(result.rows).toBe(rows.length)
  return { rows, warnings: result.warnings }
}

/** The outcome, which must not depend on where the chunks end. */
async function load(file, given = {}, table = 'id int, name text') {
  const outcome = (size) => read(chunked(file, size), given, table).catch((error) => ({ error: error.message }))
  const whole = await outcome(Infinity)
  for (const size of [1, 2, 7]) expect(await outcome(size)).toEqual(whole)
  return whole
}

const HEADER = { header: 'true' }
const CLEAN = [
  ['1', 'José'],
  ['2', 'a, b'],
]

describe('gives the rows of a clean file', () => {
  test.each([
    ['LF', '1,José\n2,"a, b"\n', {}],
    ['no last line break', '1,José\n2,"a, b"', {}],
    ['a BOM and CRLF', '\ufeff1,José\r\n2,"a, b"\r\n', {}],
    ['CR', '1,José\r2,"a, b"\r', {}],
    ['mixed line ends and blank lines', 'id,name\r\n\n1,José\r\r\n2,"a, b"\n\n', HEADER],
    ['spaces around numbers', ' 1 ,José\n" 2","a, b"\n', {}],
    ['semicolons', '1;José\n2;a, b\n', { delimiter: ';' }],
    ['tabs', '1\tJosé\n2\ta, b\n', { delimiter: '\\t' }],
    ['another quote', "1,José\n2,'a, b'\n", { quote: "'" }],
    ['a title', 'People\n\nid,name\n1,José\n2,"a, b"\n', { ...HEADER, skiprows: '2' }],
    ['a tail past MAXROWS', '0,x\n1,José\n2,"a, b"\nTotal,"\n', { skiprows: '1', maxrows: '3' }],
    ['Windows-1252', Buffer.from('1,José\n2,"a, b"\n', 'latin1'), { encoding: 'cp1252' }],
    ['UTF-16', Buffer.from('\ufeff1,José\r\n2,"a, b"\r\n', 'utf16le'), { encoding: 'utf-16' }],
  ])('with %s', async (_, file, given) => {
    expect(await load(file, given)).toEqual({ rows: CLEAN, warnings: [] })
  })

  test.each([
    ['empty rows', '1,José\n,\n \n2,"a, b"\n', {}, 'were skipped: 2'],
    ['a blank line over the header', '\nid,name\n1,José\n2,"a, b"\n', HEADER, 'Portability: cqlsh takes line 1'],
    ['a reordered header', 'NAME, Id\nJosé,1\n"a, b",2\n', HEADER, 'the column list (name, id)'],
    ['one under a title', 'T\nname,id\nJosé,1\n"a, b",2\n', { ...HEADER, skiprows: '1' }, 'list (name, id)'],
    ['a header that half fits', 'name,other\n1,José\n2,"a, b"\n', HEADER, 'name came from field 2'],
    ['an escaped delimiter', '1,José\n2,a\\, b\n', {}, 'read as escapes and removed, as cqlsh does, first on line 2'],
  ])('and a warning with %s', async (_, file, given, warning) => {
    expect(await load(file, given)).toEqual({ rows: CLEAN, warnings: [expect.stringContaining(warning)] })
  })
})

test.each(
  [
    ['text', '', {}, null],
    ['text', '', { null: 'NULL' }, ''],
    ['text', 'NULL', { null: 'NULL' }, null],
    ['int', '', { null: 'NULL' }, null],
    ['text', '5" nail', {}, '5" nail'],
    ['text', '"a\nb"', {}, 'a\nb'],
    ['text', '"a\r\nb\rc"', {}, 'a\nb\nc', 'became LF'],
    ['text', ' a ', {}, ' a ', 'keeps a leading space'],
    ['text', '"a""b"', {}, 'a"b', 'Portability: A doubled quote'],
    ['text', '"a""b\\"', { escape: '"' }, 'a"b\\'],
    ['text', '"x\\"y\\\\z\\,\\\\"', { escape: '\\' }, 'x"y\\z,\\'],
    ['text', '𐀀\\\r\n𐀁', { escape: '\\' }, '𐀀\n𐀁'],
    ['text', 'a^^b^,', { escape: '^' }, 'a^b,'],
    ['text', 'C:\\temp', {}, 'C:\\temp', 'Portability: '],
    ['boolean', 'TRUE', {}, 'true'],
    ['boolean', 'No', { boolstyle: 'yes, no' }, 'false'],
    ['double', '"1.234,5"', { decimalsep: ',', thousandssep: '.' }, '1234.5'],
    ['bigint', '"-12,34,567"', { thousandssep: ',' }, '-1234567'],
    ['int[]', '"[1.000, 2]"', { decimalsep: ',', thousandssep: '.' }, '[1000, 2]'],
    ['timestamp', '2020-01-02T03:04:05Z', {}, '2020-01-02 03:04:05.000Z', 'Portability: cqlsh silently drops'],
    ['timestamp', '2/1/2020 12:05 AM', { datetimeformat: '%d/%m/%Y %I:%M %p' }, '2020-01-02 00:05:00.000Z'],
    ['timestamp', '3 May 69 1.5+0100', { datetimeformat: '%d %b %y %S.%f%z' }, '1969-05-02 23:00:01.500Z'],
    ['timestamp', '2020-01-02', { datetimeformat: '%d/%m/%Y' }, '2020-01-02 00:00:00.000Z'],
    ['date', '02.01.2020', { datetimeformat: '%d.%m.%Y' }, '2020-01-02', 'Portability: cqlsh does not apply'],
  ].map(([kind, field, given, value, warning]) => [kind, field, given, value, warning]),
)('reads the %s %j with %j', async (kind, field, given, value, warning) => {
  expect(await load(`1,${field}\n`, given, `id int, v ${kind}`)).toEqual({
    rows: [['1', value]],
    warnings: warning ? [expect.stringContaining(warning)] : [],
  })
})

test('leaves out the fields that SKIPCOLS names', async () => {
  const { rows } = await load('1,x,a\n', { skipcols: 'junk' }, 'id int, junk int, name text')
  expect(rows).toEqual([['1', null, 'a']])
  expect((await load('1,a\n', { skipcols: 'id' })).error).toContain('primary key column id')
})

describe('fails with the line and the remedy', () => {
  test('for a bad value', async () => {
    expect(await load('1,"a\nb"\n\n2,c\\\nd\r\n3x,e\n')).toEqual({
      error: "f.csv, line 6, column id (int), value '3x': Unable to make int from '3x'.",
    })
  })

  test.each([
    ['id,name\n1,a\n', {}, 1, 'HEADER = true'],
    ['key,label\n1,a\n', {}, 1, 'HEADER = true'],
    ['People\nid,name\n1,a\n', {}, 1, 'SKIPROWS = 1'],
    ['People\n\nid,name\n1,a\n', HEADER, 3, 'SKIPROWS = 2'],
    ['1;a\n', {}, 1, "DELIMITER = ';'"],
    ['"1";"a"\n', {}, 1, "DELIMITER = ';'"],
    ['1\ta\n', {}, 1, "DELIMITER = '\\t'"],
    ['1,a\n2,b,c\n', {}, 2, 'Found 3 fields for the 2'],
    ['1,a\n2\n', {}, 2, 'Found 1 field for the 2'],
    ['1,a\n,b\n', {}, 2, "null value for primary key column 'id'"],
    ['1,a\n2,"b\n3,c\n', {}, 2, 'never closed'],
    ['1,a\n2,"b\n3,"c"\n', {}, 2, 'not closed'],
    ['1,a\n2,"b"c\n', {}, 2, 'after its closing quote'],
    ['1,"dir\\"\n', {}, 1, `ESCAPE = '"'`],
    ['1,a\\', {}, 1, `ESCAPE = '"'`],
    ['1,\\\\server\\share\n', {}, 1, `ESCAPE = '"'`],
    [Buffer.from([...Buffer.from('1,é\ufffd\r\n2,"é\n'), 0xe9, ...Buffer.from('"\n3,a\n')]), {}, 3, 'ENCODING'],
    [Buffer.from([...Buffer.from('1,a\n2,'), 0xc3]), {}, 2, 'not valid UTF-8'],
    [Buffer.from('\ufeff1,a\n', 'utf16le'), {}, 1, 'utf-16le'],
    [Buffer.from('1,a\n', 'utf16le'), {}, 1, 'utf-16le'],
  ])('for %j', async (file, given, line, remedy) => {
    const { error } = await load(file, given)
    expect(error).toMatch(new RegExp(`^f.csv, line ${line}\\b`))
    expect(error).toContain(remedy)
  })

  test.each([
    ['double', '"1,5"', {}, "DECIMALSEP = ','"],
    ['int', '"1,500"', {}, "THOUSANDSSEP = ','"],
    ['double', '"1.500,25"', {}, "THOUSANDSSEP = '.' AND DECIMALSEP = ','"],
    ['double', '"1,5"', { thousandssep: ',' }, 'does not group thousands'],
    ['double', '1.500', { decimalsep: ',' }, "The decimal mark is ','"],
    ['int', 'N/A', {}, "NULL = 'N/A'"],
    ['boolean', 'yes', {}, 'BOOLSTYLE'],
    ['timestamp', '01/02/2020', {}, 'DATETIMEFORMAT'],
    ['timestamp', '30/02/2020', { datetimeformat: '%d/%m/%Y' }, 'Unable to parse'],
    ['timestamp', '20201301', { datetimeformat: '%Y%m%d' }, 'does not follow'],
    ['date', '1.2.2020 9', { datetimeformat: '%d.%m.%Y %H' }, 'time of day'],
  ])('for the %s %s with %j', async (kind, field, given, remedy) => {
    expect((await load(`1,${field}\n`, given, `id int, v ${kind}`)).error).toContain(remedy)
  })

  test('for a header that would load as text, unless HEADER is false', async () => {
    expect((await load('a,b\n', {}, 'a text, b text')).error).toContain('HEADER = true')
    expect((await load('a,b\n', { header: 'false' }, 'a text, b text')).rows).toEqual([['a', 'b']])
  })

  test('for a record that the sink refuses', async () => {
    const refuseSecond = (row) => {
      if (row === 1) throw invalid('Key too long')
    }
    const loading = read(chunked('1,"a\n"\n2,b\n', 64), {}, 'id int, name text', refuseSecond)
    await expect(loading).rejects.toThrow('f.csv, line 3: Key too long.')
  })

  test.each([
    ['x', LONGEST_RECORD, 'is longer than'],
    ['x\n', MOST_MARKS * 2, 'has over'],
    [',', MOST_MARKS, 'has over'],
  ])('for an endless record of %j, without reading far past the limit', async (filler, most, cause) => {
    let sent = 0
    async function* endless() {
      yield Buffer.from('1,a\n2,"')
      for (; ; sent += 50_000) yield Buffer.alloc(50_000, filler)
    }
    await expect(read(endless(), {}, 'id int, name text')).rejects.toThrow(`line 2: The record ${cause}`)
    expect(sent).toBeLessThanOrEqual(most)
  })
})

test.each(['\n', '\r\n', '\r'])('the limit on marks is exact, wherever the pieces fall, with %j', async (end) => {
  const file = (marks: number) => `1,${'a'.repeat(50_001)}${end}2,${'\\\\'.repeat(marks - 1)}${end}`
  const load = (marks: number) => read(chunked(file(marks), 1 << 20), {}, 'id int, name text')
  expect((await load(MOST_MARKS)).rows[1][1]).toHaveLength(MOST_MARKS - 1)
  await expect(load(MOST_MARKS + 1)).rejects.toThrow('line 2: The record has over')
})

test('reads a record at the limit', async () => {
  const name = 'x'.repeat(LONGEST_RECORD - 2)
  const { rows } = await read(chunked(`1,${name}\r\n2,b\r\n`, 1 << 20), {}, 'id int, name text')
  expect(rows.map(([, text]) => text.length)).toEqual([name.length, 1])
})

test('any text survives being written with quotes or with escapes', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'a,"\\\n é𐀀'), minLength: 1 })
  const dialects = fc.constantFrom(
    { escape: '"', write: (field) => `"${field.replaceAll('"', '""')}"` },
    { escape: '\\', write: (field) => `"${field.replace(/["\\]/g, '\\$&')}"` },
    { escape: '\\', write: (field) => field.replace(/["\\,\n]/g, '\\$&') },
  )
  const records = fc.array(fc.tuple(text, text, fc.constantFrom('\n', '\r\n', '\r')))
  const property = fc.asyncProperty(records, dialects, async (rows, { escape, write }) => {
    const file = rows.map(([a, b, end], id) => `${id},${write(a)},${write(b)}${end}`).join('')
    const loaded = await load(file, { escape }, 'id int, a text, b text')
    expect(loaded.rows).toEqual(rows.map(([a, b], id) => [String(id), a, b]))
  })
  await fc.assert(property, { seed: 20, numRuns: 200 })
})

test('a leading space is reported once, on whichever line and beside a quoted field', async () => {
  const { warnings } = await load('1,a,b\n2, Zoë,"Köln, DE"\n3, c, d\n', {}, 'id int, name text, city text')
  expect(warnings).toEqual(["Text keeps a leading space, as in cqlsh, first on line 2: name is ' Zoë'."])
})

test('a double quote is refused as the delimiter, even where another character quotes', async () => {
  expect(await load('1"a\n', { delimiter: '"', quote: "'" })).toEqual({
    error: `COPY FROM cannot read a file whose DELIMITER is '"'`,
  })
})

describe('lines that are read from their bytes', () => {
  const TABLE = 'id int, name text, code ascii, big bigint, at timestamp, share double'
  const FIELDS = [
    ['1', '-7', '007', '2147483647', '-2147483648', '"5"', ' 6', '+8'],
    ['a', 'José', '', '""', ' b', '"c, d"', '"e""f"', 'g"h', 'i\\,j', '"k\nl"', 'null', '\ufeffm'],
    ['x', '', '"y"', 'null'],
    ['0', '-0', '', '999999999999999', '9007199254740993', '-12 ', 'null'],
    ['2024-02-29 10:00:00', '2024-01-31T23:59:59.999Z', '2024-01-31', '', '86400000'],
    ['1.5', '', ' 2e3'],
  ]
  const FAULTS = ['2147483648', '-', '1e3', 'é', '2023-02-29 10:00:00', '"a" b', 'a,b', '', 'a\rb']

  test('give the rows, warnings and errors that the parser does', async () => {
    const row = fc.tuple(...FIELDS.map((texts) => fc.constantFrom(...texts)))
    const faulty = fc
      .tuple(row, fc.nat(5), fc.constantFrom(...FAULTS))
      .map(([fields, at, text]) => fields.with(at, text))
    const line = fc.oneof({ arbitrary: row, weight: 20 }, faulty, fc.constantFrom([], [' ', '', '', '', '', '']))
    const given = fc.constantFrom({}, { null: 'null' }, { null: '0' }, { skiprows: '2', maxrows: '5' }, { escape: '"' })
    await fc.assert(
      fc.asyncProperty(fc.array(line), fc.constantFrom('\n', '\r\n'), given, async (lines, ending, options) => {
        const file = lines.map((fields) => fields.join() + ending).join('')
        const outcome = (size) => read(chunked(file, size), options, TABLE).catch((error) => error.message)
        expect(await outcome(Infinity)).toEqual(await outcome(1))
      }),
      { seed: 20270101, numRuns: 400 },
    )
  })

  test('are all but those that lie across pieces', async () => {
    const counts = { parsed: 0, plain: 0 }
    const handler = { take: () => ++counts.parsed > 0, takePlain: () => ++counts.plain > 0 }
    await new CsvRecords('f.csv', csvOptions({}).options, handler).read(
      chunked('1,"é, b"\r\n'.repeat(10_000), Infinity),
    )
    expect(counts).toEqual({ parsed: 2, plain: 9998 })
  })
})
