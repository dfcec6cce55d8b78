import { describe, expect, test } from 'vitest'
import type { RowChange } from '../../src-engine/query/browse/model'
import { isKeyColumn, requireColumn, requireTable } from '../../src-engine/schema'
import { ByteWriter, typeName, typeOf } from '../../src-engine/types'
import { openInKeyspace, run } from './open-table'

type Text = string | null
/** The new value, or the old and the new. */
type Cells = Record<string, Text | [Text, Text]>

/** A table `t` under a clock that stands still, and changes to it with their values as text. */
async function tableOf(script: string) {
  let now = Date.UTC(2030, 0)
  const db = await openInKeyspace(undefined, { clock: { now: () => now } })
  await run(db, script)
  const table = requireTable(db.schema, { keyspace: 'ks', name: 't' }, undefined)
  const hex = (name: string, text: Text) => {
    if (text === null) return null
    const out = new ByteWriter()
    typeOf(requireColumn(table, name).type).parse(text, out)
    return Buffer.from(out.take()).toString('hex')
  }
  const change = (kind: RowChange['kind'], key: Text[], cells: Cells = {}): RowChange => ({
    kind,
    key: key.map((text, place) => hex(table.columns.filter(isKeyColumn)[place].name, text)),
    cells: Object.entries(cells).map(([column, given]) => {
      const [was, value] = Array.isArray(given) ? given : [null, given]
      return {
        column,
        type: typeName(requireColumn(table, column).type),
        value: hex(column, value),
        was: hex(column, was),
      }
    }),
  })
  const request = (changes: RowChange[]) => ({ keyspace: 'ks', table: 't', tableId: table.id, changes })
  return {
    db,
    sleep: (seconds: number) => (now += seconds * 1000),
    insert: (cells: Cells) => change('insert', [], cells),
    update: (key: Text[], cells: Cells) => change('update', key, cells),
    remove: (key: Text[]) => change('delete', key),
    plan: (...changes: RowChange[]) => db.ask('planChanges', request(changes)),
    apply: (...changes: RowChange[]) => db.ask('applyChanges', request(changes)),
    rows: async (items = '*', rest = '') =>
      (await db.executeSpelled(`SELECT ${items} FROM t ${rest}`, [], { spelling: 'text' })).rows.map((row) =>
        row.map(String).join(' | '),
      ),
  }
}

const PLAIN = `CREATE TABLE t (p int, c int, v text, w int, PRIMARY KEY (p, c));
  INSERT INTO t (p, c, v) VALUES (1, 1, 'a'); INSERT INTO t (p, c, v) VALUES (1, 2, 'b');`

describe('a change set', () => {
  test('is shown as the batch that it runs', async () => {
    const t = await tableOf(PLAIN)
    const changes = [
      t.insert({ p: '1', c: '3', v: "'); DROP TABLE t; --" }),
      t.update(['1', '1'], { v: ['a', null], w: '5' }),
      t.remove(['1', '2']),
    ]
    expect(await t.plan(...changes)).toEqual({
      cql: `BEGIN BATCH
  INSERT INTO ks.t (p, c, v) VALUES (1, 3, '''); DROP TABLE t; --');
  UPDATE ks.t SET w = 5 WHERE p = 1 AND c = 1;
  DELETE v FROM ks.t WHERE p = 1 AND c = 1;
  DELETE FROM ks.t WHERE p = 1 AND c = 2;
APPLY BATCH;`,
      verdicts: [{}, {}, {}],
    })
    expect(await t.rows()).toHaveLength(2)
    await t.apply(...changes)
    expect(await t.rows()).toEqual(['1 | 1 | null | 5', "1 | 3 | '); DROP TABLE t; -- | null"])
  })

  test('applies nothing if one change would lose data or have no effect', async () => {
    const t = await tableOf(`${PLAIN}
      INSERT INTO t (p, c, v) VALUES (1, 7, 'late') USING TIMESTAMP 9000000000000000;
      DELETE FROM t USING TIMESTAMP 9000000000000000 WHERE p = 2;`)
    const before = await t.rows()
    const refused: [string, ...RowChange[]][] = [
      ['A row with p = 1 AND c = 2 exists', t.insert({ p: '1', c: '2' })],
      ['A row with p = 1 AND c = 2 exists', t.update(['1', '1'], { c: ['1', '2'] })],
      ['delete it and apply first', t.remove(['1', '2']), t.insert({ p: '1', c: '2' })],
      ['Another pending change', t.insert({ p: '1', c: '5' }), t.update(['1', '1'], { c: ['1', '5'] })],
      ['The key column c needs a value', t.insert({ p: '1', v: 'x' })],
      ['has been deleted', t.update(['1', '4'], { v: 'x' })],
      ["v has become 'a'", t.update(['1', '1'], { v: ['old', 'x'] })],
      ['future timestamp', t.update(['1', '7'], { v: ['late', 'x'] })],
      ['future timestamp', t.remove(['1', '7'])],
      ['future timestamp', t.insert({ p: '2', c: '1' })],
    ]
    for (const [cause, ...changes] of refused) {
      const all = [t.insert({ p: '9', c: '9' }), ...changes]
      expect((await t.plan(...all)).verdicts.at(-1)?.problem).toContain(cause)
      await expect(t.apply(...all)).rejects.toThrow(cause)
    }
    expect(await t.rows()).toEqual(before)
  })

  test('is refused where its column or table has been replaced', async () => {
    const t = await tableOf(PLAIN)
    await t.db.execute('ALTER TABLE t DROP w')
    await expect(t.apply(t.update(['1', '1'], { w: '1' }))).rejects.toThrow('no longer has a column w of type int')
    await run(t.db, `DROP TABLE t; ${PLAIN}`)
    await expect(t.apply(t.remove(['1', '1']))).rejects.toThrow('dropped and made anew')
  })

  test("is refused where its column's drop lies in the future", async () => {
    const t = await tableOf(`${PLAIN}; ALTER TABLE t DROP w USING TIMESTAMP 9000000000000000; ALTER TABLE t ADD w int`)
    await expect(t.apply(t.insert({ p: '8', c: '8', w: '1' }))).rejects.toThrow('dropped with the future timestamp')
    await t.apply(t.insert({ p: '8', c: '8', v: 'x' }))
    expect((await t.db.execute('SELECT v, w FROM t WHERE p = 8')).rows).toEqual([{ v: 'x', w: null }])
  })

  test('lets one of two at once take a key', async () => {
    const t = await tableOf(PLAIN)
    const outcomes = await Promise.allSettled(['x', 'y'].map((v) => t.apply(t.insert({ p: '5', c: '5', v }))))
    expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected'])
    expect(await t.rows('v', 'WHERE p = 5')).toEqual(['x'])
  })
})

describe('TTLs', () => {
  const MIXED = `CREATE TYPE u (a int, b int);
    CREATE TABLE t (k timestamp PRIMARY KEY, a int, b int, c int, l list<int>, m map<text, int>, u u)
      WITH default_time_to_live = 9000;
    INSERT INTO t (k, a, l, m, u) VALUES (1001, 1, [1], {'x': 1}, {a: 1}) USING TTL 500;
    UPDATE t USING TTL 0 SET b = 2, l = l + [2], m['y'] = 2, u.b = 2 WHERE k = 1001;
    UPDATE t USING TTL 500 SET l = l + [1] WHERE k = 1001;`
  const ALL = 'k, a, ttl(a), b, ttl(b), l, ttl(l), m, ttl(m), u, ttl(u)'

  test('an edited cell, element or field expires when it would have', async () => {
    const t = await tableOf(MIXED)
    t.sleep(100)
    await t.apply(
      t.update(['1001'], {
        a: ['1', '5'],
        b: ['2', '6'],
        c: '7',
        l: ['[1, 2, 1]', '[2, 1, 3]'],
        m: ["{'x': 1, 'y': 2}", "{'x': 8, 'y': 2, 'z': 3}"],
        u: ['{a: 1, b: 2}', '{a: 9, b: 2}'],
      }),
    )
    expect(await t.rows(`${ALL}, ttl(c)`)).toEqual([
      "1970-01-01 00:00:01.001Z | 5 | 400 | 6 | null | [2, 1, 3] | [null, 400, null] | {'x': 8, 'y': 2, 'z': 3} | [400, null, null] | {a: 9, b: 2} | [400, null] | 9000",
    ])
  })

  test('a new key takes every cell along, with its TTL', async () => {
    const t = await tableOf(MIXED)
    t.sleep(100)
    const [before] = await t.rows(ALL)
    await t.apply(t.update(['1001'], { k: ['1001', '1002'] }))
    expect(await t.rows(ALL)).toEqual([before.replace('.001Z', '.002Z')])
    await t.db.execute('DELETE b, l, m, u FROM t WHERE k = 1002')
    t.sleep(400)
    expect(await t.rows()).toEqual([])
  })

  test('a value in place of a null does not outlive its row', async () => {
    const t = await tableOf('CREATE TABLE t (k int PRIMARY KEY, v int); INSERT INTO t (k) VALUES (1) USING TTL 60;')
    await t.apply(t.update(['1'], { v: '1' }))
    expect(await t.rows('v, ttl(v)')).toEqual(['1 | 60'])
  })
})

test('static cells belong to their partition', async () => {
  const t = await tableOf(`CREATE TABLE t (p int, c int, s text STATIC, v int, PRIMARY KEY (p, c));
    INSERT INTO t (p, c, s) VALUES (1, 1, 'one'); INSERT INTO t (p, s) VALUES (2, 'two');`)
  await expect(t.apply(t.insert({ p: '1', c: '2', s: 'other' }))).rejects.toThrow("already has s = 'one'")
  await expect(t.apply(t.insert({ p: '3', c: '1', s: 'a' }), t.insert({ p: '3', c: '2', s: 'b' }))).rejects.toThrow(
    'also sets s',
  )
  await expect(t.apply(t.insert({ p: '3', s: 'a', v: '1' }))).rejects.toThrow('The key column c needs a value')
  await expect(t.apply(t.update(['2', null], { v: '1' }))).rejects.toThrow('only static cells')

  await t.db.execute('INSERT INTO t (p, c) VALUES (2, 5)')
  await t.apply(t.update(['1', null], { s: ['one', 'uno'] }), t.remove(['2', null]), t.insert({ p: '3', s: 'three' }))
  expect(await t.rows()).toEqual(['1 | 1 | uno | null', '2 | 5 | null | null', '3 | null | three | null'])

  const move = t.update(['1', '1'], { p: ['1', '2'] })
  expect((await t.plan(move)).verdicts[0].note).toContain('Static values stay with the old partition')
  await t.apply(move)
  expect(await t.rows('*', 'WHERE p IN (1, 2)')).toEqual([
    '1 | null | uno | null',
    '2 | 1 | null | null',
    '2 | 5 | null | null',
  ])
})

test("deleting a partition's static values does not swallow a new one", async () => {
  const t = await tableOf(`CREATE TABLE t (p int, c int, a int STATIC, b int STATIC, PRIMARY KEY (p, c));
    INSERT INTO t (p, a) VALUES (1, 1);`)
  await expect(t.apply(t.remove(['1', null]), t.insert({ p: '1', c: '1', b: '2' }))).rejects.toThrow('also sets b')
  await expect(t.apply(t.remove(['1', null]), t.insert({ p: '1', c: '1', a: '1' }))).rejects.toThrow('also sets a')
})

test('a counter changes by the difference', async () => {
  const t = await tableOf(`CREATE TABLE t (k int PRIMARY KEY, n counter);
    UPDATE t SET n = n + 10 WHERE k = 1; UPDATE t SET n = n + 9223372036854775807 WHERE k = 2;
    UPDATE t SET n = n + 4 WHERE k = 4;`)
  const changes = [
    t.update(['1'], { n: ['10', '7'] }),
    t.update(['2'], { n: ['9223372036854775807', '-1'] }),
    t.insert({ k: '3', n: '0' }),
    t.update(['4'], { k: ['4', '5'] }),
  ]
  expect((await t.plan(...changes)).cql).toContain('BEGIN COUNTER BATCH\n  UPDATE ks.t SET n = n - 3 WHERE k = 1;')
  await t.db.execute('UPDATE t SET n = n + 100 WHERE k = 1')
  await t.apply(...changes)
  expect((await t.rows()).sort()).toEqual(['1 | 107', '2 | -1', '3 | 0', '5 | 4'])
  await expect(t.apply(t.insert({ k: '6' }))).rejects.toThrow('needs a value for one of them')
})

test('it says when a row goes with its last value', async () => {
  const t = await tableOf('CREATE TABLE t (k int PRIMARY KEY, v int); UPDATE t SET v = 1 WHERE k = 1;')
  expect((await t.plan(t.update(['1'], { v: ['1', null] }))).verdicts[0].note).toContain('goes with its last value')
})

test.each([
  ['float', 'ffc00000'],
  ['varint', '0001'],
  ['inet', '00000000000000000000ffff01020304'],
])('a %s key that no constant spells names its own row, and no other', async (type, hex) => {
  const t = await tableOf(`CREATE TABLE t (k ${type} PRIMARY KEY, v int);
    INSERT INTO t (k, v) VALUES (blob_as_${type}(0x${hex}), 1);`)
  await t.apply({ ...t.update([], { v: ['1', '2'] }), key: [hex] })
  expect(await t.rows(`${type}_as_blob(k), v`)).toEqual([`0x${hex} | 2`])
  await t.apply({ ...t.remove([]), key: [hex] })
  expect(await t.rows()).toEqual([])
})
