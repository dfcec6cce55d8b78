import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { scratchFolder } from '../support/scratch'
import { numbers, openInKeyspace, run } from './open-table'

const applied = ({ rows }) => rows[0]['[applied]']
const letters = (count: number) => 'a'.repeat(count)

async function withSchema(script: string) {
  const db = await openInKeyspace()
  await run(db, script)
  return db
}

function csvFile(text: string) {
  const path = join(scratchFolder(), 'rows.csv')
  writeFileSync(path, text)
  return path
}

describe('transactions', () => {
  const TABLE = 'CREATE TABLE t (k int PRIMARY KEY, v int);'

  test('of many at once, just one applies, and the others see its row', async () => {
    const db = await withSchema(TABLE)
    const results = await Promise.all(
      Array.from({ length: 20 }, (_, v) =>
        db.session().execute('INSERT INTO ks.t (k, v) VALUES (1, ?) IF NOT EXISTS', [v]),
      ),
    )
    const v = results.findIndex(applied)
    expect(results.filter((result) => !applied(result)).map(({ rows }) => rows)).toEqual(
      Array(19).fill([{ '[applied]': false, k: 1, v }]),
    )
    expect(await numbers(db, 'SELECT v FROM t')).toEqual([v])
  })

  test('compare-and-set loops lose no increment, across flushes', async () => {
    const db = await withSchema(`${TABLE} INSERT INTO t (k, v) VALUES (1, 0);`)
    const addFive = async () => {
      for (let seen = 0, done = 0; done < 5;) {
        const result = await db.execute('UPDATE t SET v = ? WHERE k = 1 IF v = ?', [seen + 1, seen])
        if (!applied(result)) seen = result.rows[0].v
        else if (++done === 3) await db.execute('FLUSH t')
      }
    }
    await Promise.all([addFive(), addFive(), addFive(), addFive()])
    expect(await numbers(db, 'SELECT v FROM t')).toEqual([20])
  })

  test('one sees the writes before it in a script, and not a row that has expired', async () => {
    let now = Date.UTC(2030, 0, 1)
    const db = await openInKeyspace(scratchFolder(), { clock: { now: () => now } })
    const results = await run(
      db,
      `${TABLE} INSERT INTO t (k) VALUES (1) USING TTL 5; INSERT INTO t (k) VALUES (1) IF NOT EXISTS;`,
    )
    expect(results[2].rows).toEqual([['false', '1', null]])
    now += 5000
    expect(applied(await db.execute('INSERT INTO t (k) VALUES (1) IF NOT EXISTS'))).toBe(true)
  })

  test('conditions take bound values, but none that is unset', async () => {
    const db = await withSchema(`${TABLE} INSERT INTO t (k, v) VALUES (1, 2);`)
    expect(applied(await db.execute('UPDATE t SET v = 3 WHERE k = 1 IF v IN ?', [[null, 2]]))).toBe(true)
    await expect(db.execute('DELETE FROM t WHERE k = 1 IF v = ?', [undefined])).rejects.toThrow("Invalid 'unset' value")
  })
})

describe('user types, tuples and vectors', () => {
  const TABLE = `CREATE TYPE p (x int, ok boolean);
    CREATE TABLE t (k int PRIMARY KEY, u p, tp tuple<text, int>, v vector<float, 2>);`

  test('bind, also as JSON', async () => {
    const db = await withSchema(TABLE)
    await db.execute('INSERT INTO t (k, u, tp, v) VALUES (1, ?, ?, ?)', [{ x: 1 }, ['a', null], Float32Array.of(1, 2)])
    await db.execute('UPDATE t SET u.ok = ?, u.x = ? WHERE k = 1', [true, undefined])
    for (const json of ['{"k": 1, "v": [0, 0]}', '{"k": 1, "v": [3, 4]}'])
      await db.execute('INSERT INTO t JSON ? DEFAULT UNSET', [json])
    expect((await db.execute('SELECT * FROM t')).rows).toEqual([
      { k: 1, u: { x: 1, ok: true }, tp: ['a', null], v: [3, 4] },
    ])
    await expect(db.execute('INSERT INTO t JSON ?', [null])).rejects.toThrow('Got null for INSERT JSON values')
  })

  test('load by COPY, whose options reach inside them, and replace the stored fields', async () => {
    const db = await withSchema(`${TABLE} UPDATE t SET u.x = 9 WHERE k = 1;`)
    const path = csvFile(`1,"{x: , ok: yes}","('a', 2)","[0.5, 1]"\n`)
    await db.execute(`COPY t (k, u, tp, v) FROM '${path}' WITH BOOLSTYLE = 'yes,no'`)
    expect((await db.execute('SELECT * FROM t')).rows).toEqual([
      { k: 1, u: { x: null, ok: true }, tp: ['a', 2], v: [0.5, 1] },
    ])
  })
})

describe('what an index or a view cannot hold', () => {
  const SCHEMA = `CREATE TABLE t (k int PRIMARY KEY, s text, l list<text>, f frozen<list<text>>, g text, m map<text, text>,
      cos vector<float, 2>, euc vector<float, 2>, w text);
    CREATE INDEX ON t (s) USING 'sai' WITH OPTIONS = {'ascii': 'true'};
    CREATE INDEX ON t (l) USING 'sai';
    CREATE INDEX ON t (FULL(f)) USING 'sai';
    CREATE INDEX ON t (cos) USING 'sai';
    CREATE INDEX ON t (euc) USING 'sai' WITH OPTIONS = {'similarity_function': 'euclidean'};
    CREATE INDEX ON t (g);
    CREATE INDEX ON t (ENTRIES(m));
    CREATE MATERIALIZED VIEW by_w AS SELECT k, w FROM t WHERE k IS NOT NULL AND w IS NOT NULL PRIMARY KEY (w, k);`
  const entry = (size: number) => ({ [letters(30_000)]: letters(size - 30_006) })

  test.each(
    [
      [
        's',
        `${letters(8191)}é`,
        letters(8193),
        "Guardrail sai_string_term_size violated: Value of column 's' has size 8193, this exceeds the failure threshold of 8192.",
      ],
      ['l', [letters(8192), letters(8192)], ['a', letters(8193)], "column 'l' has size 8193"],
      ['f', [letters(8184)], [letters(8185)], 'sai_frozen_term_size'],
      [
        'g',
        letters(65_534),
        letters(65_535),
        'Cannot index value of size 65535 for index t_g_idx on ks.t(g) (maximum allowed size=65535)',
      ],
      ['m', entry(65_534), entry(65_535), 'Cannot index value of size 65535'],
      ['cos', [1e-30, 0], [0, -0], 'Zero vectors cannot be indexed or queried with cosine similarity'],
      ['euc', [0, 0], [1, -Infinity], 'non-finite value at vector[1]=-Infinity'],
      ['euc', [1e17, 0], [1, -1e30], 'Out-of-bounds value at vector[1]=-1.0E30'],
      [
        'w',
        letters(65_535),
        letters(65_536),
        'Key length of 65536 is longer than maximum of 65535, in the materialized view by_w',
      ],
    ].map(([column, fits, excessive, message]) => ({ column, fits, excessive, message })),
  )('is refused in $column, with its batch', async ({ column, fits, excessive, message }) => {
    const db = await withSchema(SCHEMA)
    const batch = `BEGIN BATCH INSERT INTO t (k) VALUES (1); UPDATE t SET ${column} = ? WHERE k = 2 APPLY BATCH`
    await expect(db.execute(batch, [excessive])).rejects.toThrow(message)
    expect(await numbers(db, 'SELECT k FROM t')).toEqual([])
    await db.execute(batch, [fits])
    expect(await numbers(db, 'SELECT k FROM t')).toEqual([1, 2])
  })

  test('is refused by a transaction and by COPY, and a large term gives a warning', async () => {
    const db = await withSchema(SCHEMA)
    await expect(db.execute('INSERT INTO t (k, cos) VALUES (1, [0, 0]) IF NOT EXISTS')).rejects.toThrow('Zero vectors')
    await expect(db.execute(`COPY t (k, cos) FROM '${csvFile('1,"[1, 0]"\n2,"[0, 0]"\n')}'`)).rejects.toThrow(
      /line 2.*Zero vectors/is,
    )
    await expect(db.execute(`COPY t (k, w) FROM '${csvFile(`1,${letters(65_536)}\n`)}'`)).rejects.toThrow(
      'Key length of 65536',
    )
    expect(await numbers(db, 'SELECT k FROM t')).toEqual([])
    const { warnings } = await db.execute('INSERT INTO t (k, s) VALUES (1, ?)', [letters(1025)])
    expect(warnings).toEqual([expect.stringContaining('exceeds the warning threshold of 1024')])
  })
})
