import Sqlite from 'better-sqlite3'
import { expect, test } from 'vitest'
import { exporter } from './exporter'
import recorded from './testdata/cqlsh.json'

const TABLE = [
  'CREATE TABLE t (id int PRIMARY KEY, "Name" text)',
  ...['a', '=b', 'c'].map((name, id) => `INSERT INTO t (id, "Name") VALUES (${id}, '${name}')`),
]

// Each line was written by the formatters of cqlsh 6.2.2 and Python 3.11's csv.writer, for the text k and the value.
test.each(Object.entries(recorded))('the bytes are those of cqlsh WITH %s', async (options, cases) => {
  const types = [...new Set(cases.map(([type]) => type))]
  const { db, path, read } = await exporter(
    'CREATE TYPE u (a int, "Bc" text)',
    ...types.map((type, at) => `CREATE TABLE t${at} (k text, n int, v ${type}, PRIMARY KEY (k, n))`),
  )
  for (const [at, type] of types.entries()) {
    const own = cases.filter(([other]) => other === type)
    await Promise.all(
      own.map(([, value], n) => db.execute(`INSERT INTO t${at} (k, n, v) VALUES ('k', ${n}, ${value})`)),
    )
    const { warnings } = await db.execute(`COPY t${at} (k, v) TO '${path('a')}'${options && ` WITH ${options}`}`)
    expect([type, read('a'), warnings]).toEqual([type, own.map(([, , line]) => line).join(''), []])
  }
})

test('COPY FROM reads the largest blob that COPY TO writes', async () => {
  const { db, path } = await exporter(...['a', 'b'].map((name) => `CREATE TABLE ${name} (k int PRIMARY KEY, v blob)`))
  const blob = Buffer.alloc(2 ** 24 - 100, 'some bytes')
  await db.execute('INSERT INTO a (k, v) VALUES (1, ?)', [blob])
  await db.execute(`COPY a TO '${path('a')}'`)
  await db.execute(`COPY b FROM '${path('a')}'`)
  expect(blob.equals((await db.execute('SELECT v FROM b')).rows[0].v as Uint8Array)).toBe(true)
})

test.each([
  ['text', "'C:\\a\nb'", '', '"C:\\\\a\nb"', /^Portability: Backslashes/],
  ['text', "'\r'", '', '"\r"', /carriage return/],
  ['text', "''", '', '""', /^Empty values were written as nulls/],
  ['text', "'NA'", "NULL = 'NA'", 'NA', /'NA', which COPY FROM takes for null/],
  ['double', '0.30000000000000004', '', '0.30000000000000004', /^Portability: Numbers/],
  ['float', '1.2345678', '', '1.2345678', /^Portability: Numbers/],
  ['decimal', '1.50', "DECIMALSEP = ','", '"1,50"', /^Portability: Decimals/],
  ['bigint', '9007199254740993', "THOUSANDSSEP = ' '", '9 007 199 254 740 993', /^Portability: Decimals/],
  ['date', "'+10000-01-01'", '', '+10000-01-01', /^Portability: Years/],
  ['timestamp', "'0999-01-01'", '', '0999-01-01 00:00:00.000+0000', /^Portability: Years/],
  ['duration', '0s', '', '0s', /^Portability: Years.*durations/],
  ['tuple<int, int>', '(1, null)', '', '"(1, )"', /^Portability: Some parts/],
  ['map<time, int>', "{'01:02:03': 1}", '', "{'01:02:03.000000000': 1}", /^Portability: Some parts/],
])('where cqlsh damages the %s %j, a warning says what was done', async (type, value, options, line, warning) => {
  const { db, path, read } = await exporter(
    `CREATE TABLE t (k int PRIMARY KEY, v ${type})`,
    `INSERT INTO t (k, v) VALUES (1, ${value})`,
  )
  const { warnings } = await db.execute(`COPY t (v) TO '${path('a')}'${options && ` WITH ${options}`}`)
  expect([read('a'), warnings[0]]).toEqual([`${line}\r\n`, expect.stringMatching(warning)])
})

test('a header, a range of tokens, and files of a limited size', async () => {
  const { db, path, read, files } = await exporter(...TABLE)
  const { summary } = await db.execute(`COPY t TO '${path('a.csv')}' WITH HEADER = true AND MAXOUTPUTSIZE = 2`)
  expect([summary, files().map(read)]).toEqual([
    '3 rows exported to 2 files',
    ['id,Name\r\n1,=b\r\n0,a\r\n', '2,c\r\n'],
  ])
  const [first, second] = (await db.execute('SELECT token(id) AS token_of FROM t')).rows.map((row) => row.token_of)
  await db.execute(`COPY t TO '${path('a.csv')}' WITH BEGINTOKEN = ${first} AND ENDTOKEN = '${second}'`)
  expect(read('a.csv')).toBe('0,a\r\n')
})

test('the extension or FORMAT chooses another format, with a portability note', async () => {
  const { db, path, read } = await exporter(...TABLE)
  const copy = async (name: string, options = '') =>
    (await db.execute(`COPY t ("Name") TO '${path(name)}' ${options}`)).warnings.join()
  expect(await copy('a.jsonl')).toMatch(/^Portability: The file's extension chose JSON Lines/)
  expect(read('a.jsonl')).toBe('{"Name": "=b"}\n{"Name": "a"}\n{"Name": "c"}\n')
  expect(await copy('a.json', "WITH FORMAT = 'csv'")).toMatch(/^Portability: cqlsh has no FORMAT/)
  expect(read('a.json')).toBe('=b\r\na\r\nc\r\n')
  expect(await copy('a.tsv', "WITH DELIMITER = '\t'")).toBe('')
  await copy('a.out', 'WITH FORMAT = SQLite')
  const file = new Sqlite(path('a.out'))
  expect(file.prepare('SELECT * FROM t').pluck().all()).toEqual(['=b', 'a', 'c'])
  file.close()
})

test('STDOUT gives a row for each record, and the header once', async () => {
  const { db } = await exporter(...TABLE)
  const pages: unknown[][] = []
  for await (const { rows } of db.cursor('COPY t TO STDOUT WITH HEADER = true', [], { pageSize: 2 })) {
    pages.push(rows.map((row) => row['[csv]']))
  }
  expect(pages).toEqual([['id,Name', '1,=b', '0,a'], ['2,c']])
})

test.each([
  ["t TO '%.csv' WITH HEADR = true", 'Unrecognized COPY TO options: headr'],
  ["t TO '%.csv' WITH FORMAT = 'xml'", 'FORMAT must be one of csv, tsv, json, jsonl, sqlite'],
  ["t TO '%.json' WITH DELIMITER = ';'", 'DELIMITER is for CSV, not JSON'],
  ["t TO '%.csv' WITH DATETIMEFORMAT = '%Q'", 'DATETIMEFORMAT does not support %Q'],
  ["t TO '%.csv' WITH FLOATPRECISION = 1.5", 'FLOATPRECISION must be a whole number'],
  ["t TO '%.csv' WITH BEGINTOKEN = '1 OR 2'", 'BEGINTOKEN must be a token'],
  ["t TO '%.csv' WITH BEGINTOKEN = 2 AND ENDTOKEN = 1", 'Begin token 2 must be smaller than end token 1'],
  ["t (name) TO '%.csv'", 'Undefined column name name'],
  ["absent TO '%.csv'", 'absent'],
  ["t TO STDOUT WITH FORMAT = 'json'", 'writes only CSV'],
])('COPY %s is refused, and writes nothing', async (rest, message) => {
  const { db, path, files } = await exporter(TABLE[0])
  await expect(db.execute(`COPY ${rest.replace('%.', path('a.'))}`)).rejects.toThrow(message)
  expect(files()).toEqual([])
})
