import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { FILE_FORMAT_NAMES, isText } from '../../src-engine/types'
import { EVERY_TYPE, fill, storedBytes, USER_TYPES, Values } from './every-type'
import { exporter } from './exporter'

const ROWS = 80
const WEST = { zone: 'Etc/GMT+8', offset: 480 }
const EAST = { zone: 'Etc/GMT-13', offset: -780 }

const STYLES = [
  ...FILE_FORMAT_NAMES.map((format) => ({ format, guard: true, byteOrderMark: false })),
  { format: 'csv', guard: false, byteOrderMark: true },
  { format: 'tsv', guard: false, byteOrderMark: false },
] as const

function moveTo({ zone, offset }) {
  vi.stubEnv('TZ', zone)
  onTestFinished(() => void vi.unstubAllEnvs())
  expect(new Date(0).getTimezoneOffset()).toBe(offset)
}

/** The tables `source` and `copy`, with the same columns. */
async function twinTables(columns: string) {
  const tables = ['source', 'copy'].map((name) => `CREATE TABLE ${name} ${columns}`)
  const { db, path, write } = await exporter(...USER_TYPES, ...tables)
  const exportTo = (style) => write(`rows.${style.format}`, { cql: 'SELECT * FROM source', ...style })
  async function importFrom({ path, guarded }, table = 'copy') {
    const options = guarded > 0 ? { unguard: true } : {}
    const { imported, plan, rejected } = await db.ask('importFile', { path, keyspace: 'ks', table, options })
    const faults = [...plan.questions, ...plan.problems, ...rejected.slice(0, 5)]
    expect({ imported, faults }).toEqual({ imported: true, faults: [] })
  }
  async function expectSame(rows: number) {
    const [source, copy] = await Promise.all(['source', 'copy'].map((name) => storedBytes(db, `SELECT * FROM ${name}`)))
    expect([source.length, copy.length]).toEqual([rows, rows])
    source.forEach((row, at) => expect(copy[at]).toEqual(row))
  }
  return { db, path, exportTo, importFrom, expectSame }
}

describe.each(STYLES)('$format, guard $guard', (style) => {
  const seed = STYLES.indexOf(style)

  test.each([
    { from: WEST, to: EAST },
    { from: EAST, to: WEST },
  ])('every value comes back with its bytes, from $from.zone to $to.zone', async ({ from, to }) => {
    const { db, exportTo, importFrom, expectSame } = await twinTables(EVERY_TYPE)
    moveTo(from)
    await fill(db, 'source', new Values(seed + from.offset), ROWS)
    await db.execute("INSERT INTO source (id, shared) VALUES (-1, 'a partition without rows')")
    if (from === EAST) await db.execute('FLUSH')
    const written = await exportTo(style)
    expect(written.guarded > 0).toBe(style.guard && style.format.endsWith('sv'))
    moveTo(to)
    await importFrom(written)
    await expectSame(ROWS + 1)
  })

  test('text that looks like something else stays text in a new table', async () => {
    const { db, exportTo, importFrom } = await twinTables('(id int PRIMARY KEY, zip text, note text, big varint)')
    const insert = 'INSERT INTO source (id, zip, note, big) VALUES (?, ?, ?, ?)'
    await db.execute(insert, [1, '00501', '=1+1', 10n ** 30n])
    await db.execute(insert, [2, '10001', '', null])
    await db.execute(insert, [3, null, " '-\\\r\n", -1n])
    await importFrom(await exportTo(style), 'fresh')
    const spelled = async (name) =>
      (await db.executeSpelled(`SELECT id, zip, note, big FROM ${name}`, [], { spelling: 'text' })).rows.sort()
    expect(await spelled('fresh')).toEqual(await spelled('source'))
  })

  test('one column of text with a delimiter in each value stays one column in a new table', async () => {
    const { db, exportTo, importFrom } = await twinTables('(id text PRIMARY KEY)')
    const ids = ['1|2', 'a|b', 'c|d', 'e|f']
    for (const id of ids) await db.execute('INSERT INTO source (id) VALUES (?)', [id])
    await importFrom(await exportTo(style), 'fresh')
    expect((await db.execute('SELECT id FROM fresh')).rows.map(({ id }) => id).sort()).toEqual(ids)
  })

  test('counters come back', async () => {
    const { db, exportTo, importFrom, expectSame } = await twinTables(
      '(id text, at int, total counter STATIC, a counter, b counter, PRIMARY KEY (id, at))',
    )
    await db.execute("UPDATE source SET a = a + 9223372036854775807, total = total - 3 WHERE id = '-' AND at = 1")
    await db.execute("UPDATE source SET a = a + 0, b = b - 9007199254740993 WHERE id = '-' AND at = 2")
    await db.execute("UPDATE source SET total = total + 1 WHERE id = 'no rows'")
    await importFrom(await exportTo(style))
    await expectSame(3)
  })

  test.each(['(id text PRIMARY KEY)', '(id text PRIMARY KEY, v text)'])('a table of only text, %s', async (columns) => {
    const { db, exportTo, importFrom, expectSame } = await twinTables(columns)
    const ids = ['id', ' ', 'a;b;c', '1;2;3', 'x\ty', 'null', 'sep=;', '1,5', '\n']
    for (const id of ids) await db.execute('INSERT INTO source (id) VALUES (?)', [id])
    await importFrom(await exportTo(style))
    await expectSame(ids.length)
  })

  test('empty text in a file that happens to quote every value stays empty text', async () => {
    const { db, exportTo, importFrom, expectSame } = await twinTables('(id text PRIMARY KEY, v text)')
    await db.execute("INSERT INTO source (id, v) VALUES ('a, b', '')")
    await importFrom(await exportTo(style))
    await expectSame(1)
  })

  test('an empty table comes back empty', async () => {
    const { exportTo, importFrom, expectSame } = await twinTables('(id int PRIMARY KEY, v text)')
    await importFrom(await exportTo(style))
    await expectSame(0)
  })
})

// Without a header, COPY FROM takes a NUL on the first line for another encoding, unless one is named.
test.each([
  "HEADER = true AND NULL = 'no value'",
  `HEADER = true AND NULL = 'no value' AND ESCAPE = '"' AND DELIMITER = '|' AND BOOLSTYLE = 'yes,no'`,
  "ENCODING = 'utf-8' AND NULL = 'no value' AND DELIMITER = ';' AND DECIMALSEP = ',' AND THOUSANDSSEP = '.'",
])('COPY FROM reads what COPY TO wrote WITH %s', async (options) => {
  const { db, path, expectSame } = await twinTables(EVERY_TYPE)
  // cqlsh's format has no place for these two, and COPY TO warns of each.
  const values = new Values(1, (spec, bytes, nested) =>
    isText(spec) ? !bytes.includes(0x0d) : nested || bytes.length > 0,
  )
  moveTo(WEST)
  await fill(db, 'source', values, ROWS)
  const file = path('rows.csv')
  await db.execute(`COPY source TO '${file}' WITH ${options}`)
  moveTo(EAST)
  await db.execute(`COPY copy FROM '${file}' WITH ${options}`)
  await expectSame(ROWS)
})

test.each(['json', 'jsonl', 'sqlite'])('COPY keeps every value in a .%s file', async (extension) => {
  const { db, path, expectSame } = await twinTables(EVERY_TYPE)
  await fill(db, 'source', new Values(2), ROWS)
  await db.execute(`COPY source TO '${path(`rows.${extension}`)}'`)
  await db.execute(`COPY copy FROM '${path(`rows.${extension}`)}'`)
  await expectSame(ROWS)
})
