import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { SibylError } from '../../src-engine/errors'
import { rowStatements } from '../../src-main/cluster/copy/row-statements'
import { Layer } from '../../src-main/cluster/copy/layer'
import type { Side } from '../../src-main/cluster/copy/side'
import { SASI } from '../support/scratch'
import { expectSameContent, QUIET, testDirectory } from './directories'
import { LISTS, RICH_KEYSPACE } from './keyspace'
import { KS, LOST, pair, rowsOf } from './pair'

describe('what is copied', () => {
  test('every value, write time, TTL and row marker, from memory and from files, into another keyspace', async () => {
    const { from, to, run } = await pair(RICH_KEYSPACE)
    for (const into of ['from_memory', 'FromFiles']) {
      const fractions: number[] = []
      const control = {
        ...QUIET,
        onProgress: ({ fraction }: { fraction?: number }) => void (fraction !== undefined && fractions.push(fraction)),
      }
      const result = await run({ into }, { control })
      expect(result).toMatchObject({ into, skipped: [], doubtful: [], resumed: false })
      expect(result.tables).toContainEqual({ name: 'people', rows: 40 })
      await expectSameContent(from, 'ks', to.side, into, true)
      expect(fractions).toEqual([...fractions].sort((a, b) => a - b))
      expect(fractions.at(-1)).toBe(1)
      await from.db.execute('FLUSH')
    }
    expect(readdirSync(join(from.state.location, 'sibyl.copies'))).toEqual([])
  })

  test('a source that shows no markers gives ones that end with the last cell', async () => {
    const { to, run } = await pair(`CREATE TABLE t (k int PRIMARY KEY, a int, b int) WITH default_time_to_live = 9000;
      UPDATE t USING TIMESTAMP 7 AND TTL 1000 SET a = 1 WHERE k = 1;
      UPDATE t USING TIMESTAMP 9 AND TTL 2000 SET b = 1 WHERE k = 1;
      INSERT INTO t (k) VALUES (2) USING TTL 0`)
    await run({}, { source: { showsMarkers: false } })
    const { rows } = await to.side.read({ cql: 'SELECT k FROM ks.t', values: [], pageSize: 9, markers: true })
    expect(rows.map(([, , ttl]) => Math.round(Buffer.from(ttl ?? []).readInt32BE() / 1000))).toEqual([2, 9])
    expect(Buffer.from(rows[0][1] ?? []).readBigInt64BE()).toBe(7n)
  })

  test('the time since a cell was read comes off its TTL, and one that has run out is left out', async () => {
    const { db } = await testDirectory(`${KS} CREATE TABLE t (k int PRIMARY KEY, a int, b int)`)
    const layer = new Layer(db.schema.keyspaces[0].tables[0], 'ks', 'regular')
    const one = Buffer.from([0, 0, 0, 1])
    const cells = [5, 6].map((ttl, slot) => ({ slot, parts: [one], timestamp: 1n, ttl }))
    const statements = rowStatements(layer, [one], cells[0], cells, 5)
    expect(statements.map(({ values }) => values.slice(1))).toEqual([[one, undefined, one, one]])
  })

  test('a sample is of whole partitions, and one of none is the schema', async () => {
    const { to, run } = await pair(LISTS)
    expect((await run({ sample: 0 })).tables).toEqual([{ name: 'lists', rows: 0 }])
    expect((await run({ sample: 7 })).tables).toEqual([{ name: 'lists', rows: 140 }])
    expect(await rowsOf(to, 'SELECT count(*) FROM ks.lists GROUP BY p')).toEqual(Array(7).fill({ count: 20n }))
    expect((await run({ sample: 31, into: 'more' })).tables).toEqual([{ name: 'lists', rows: 600 }])
  })

  test('pages of large values stay small, and no more ranges than asked for are read at once', async () => {
    const { from, run } = await pair('CREATE TABLE t (p int, c int, v blob, PRIMARY KEY (p, c))')
    const insert = (c: number) =>
      from.db.execute('INSERT INTO t (p, c, v) VALUES (1, ?, ?)', [c, Buffer.alloc(100_000)])
    await Promise.all(Array.from({ length: 60 }, (_, c) => insert(c)))
    const seen = { rows: 0, open: 0, mostOpen: 0 }
    const read: Side['read'] = async (query) => {
      seen.mostOpen = Math.max(seen.mostOpen, ++seen.open)
      const page = await from.side.read(query).finally(() => seen.open--)
      seen.rows = Math.max(seen.rows, page.rows.length)
      return page
    }
    await run({ concurrency: 3 }, { source: { read } })
    expect(seen).toEqual({ rows: 16, open: 0, mostOpen: 3 })
  })

  test('chosen tables come with their types, indexes and views, and wrong names are refused', async () => {
    const { plan } = await pair(RICH_KEYSPACE)
    const { cql } = await (await plan({ tables: ['visits', 'Odd_Table'] })).preview()
    expect(cql.match(/(?<=^CREATE .*ks\.)\S+/gm)).toEqual(['"Place"', '"Odd_Table"', 'visits', 'visits_by_city'])
    await expect(plan({ keyspace: 'KS' })).rejects.toThrow('There is no keyspace "KS" in the directory')
    await expect(plan({ tables: ['none'] })).rejects.toThrow('There is no table ks.none')
    await expect(plan({ tables: ['visits_by_city'] })).rejects.toThrow('is a materialized view')
    await expect(plan({ into: 'x"; DROP KEYSPACE y' })).rejects.toThrow('alphanumeric or underscore')
    await expect(plan({ into: 'system_auth' })).rejects.toThrow('not user-modifiable')
  })
})

describe('what the target has', () => {
  const TABLE = 'CREATE TABLE t (k int PRIMARY KEY, v text, l list<int>);'

  test('a table with rows needs confirming by name, and then the later write wins', async () => {
    const { to, plan, run } = await pair(
      `${TABLE} CREATE TABLE a (k int PRIMARY KEY);
      INSERT INTO t (k, v, l) VALUES (1, 'ours', [1, 1]) USING TIMESTAMP 5; INSERT INTO t (k, v) VALUES (2, 'ours') USING TIMESTAMP 5`,
      `${KS} ${TABLE}
      INSERT INTO t (k, v, l) VALUES (1, 'old', [9]) USING TIMESTAMP 4; INSERT INTO t (k, v) VALUES (2, 'new') USING TIMESTAMP 6`,
    )
    const { schema } = to.db
    expect((await (await plan()).preview()).tables.map(({ state }) => state)).toEqual(['has-rows', 'absent'])
    await expect(run({ confirmed: ['T', 'a'] })).rejects.toThrow('ks.t already has rows')
    expect(to.db.schema).toBe(schema)
    for (let time = 0; time < 2; time++) {
      expect((await run({ confirmed: ['t'] })).shortfalls).toEqual([])
      expect(await rowsOf(to, 'SELECT v, l FROM ks.t')).toEqual([
        { v: 'ours', l: [1, 1] },
        { v: 'new', l: null },
      ])
    }
  })

  const WIDE = 'CREATE TABLE w (p int, c int, s int STATIC, v int, e set<int>, PRIMARY KEY (p, c));'
  const WIDE_ROWS = `INSERT INTO w (p, c, s, v, e) VALUES (1, 1, 1, 1, {1}) USING TIMESTAMP 5;
    INSERT INTO w (p, c) VALUES (1, 2) USING TIMESTAMP 5; INSERT INTO w (p, s) VALUES (2, 2) USING TIMESTAMP 5`

  test.each([
    ['DELETE FROM w WHERE p = 1', '3 rows'],
    ['DELETE FROM w WHERE p = 2', '1 row'],
    ['DELETE FROM w WHERE p = 1 AND c > 0', '2 rows'],
    ['DELETE v FROM w WHERE p = 1 AND c = 1', '1 row'],
    ['DELETE e FROM w WHERE p = 1 AND c = 1', '1 row'],
    ['DELETE FROM w USING TIMESTAMP 4 WHERE p = 1', undefined],
  ])('after %s, the rows that stay hidden are counted', async (deletion, count) => {
    const { run } = await pair(WIDE + WIDE_ROWS, KS + WIDE + deletion)
    const message = `ks.w in the directory lacks all or part of ${count}.`
    expect((await run()).shortfalls).toEqual(count ? [expect.stringContaining(message)] : [])
  })

  test('a table that cannot be read back is copied, and named', async () => {
    const { from, to, run } = await pair(WIDE + WIDE_ROWS, KS + WIDE)
    const read: Side['read'] = (query) => (query.cql.includes('writetime') ? Promise.reject(LOST) : to.side.read(query))
    expect((await run({}, { target: { read } })).shortfalls).toEqual([
      expect.stringMatching(/^ks.w was copied, but could not be read back.*: The connection was lost$/),
    ])
    await expectSameContent(from, 'ks', to.side)
  })

  test('a row that only some replicas hold is found, and a replica that is down is no proof of none', async () => {
    const { to, run } = await pair(TABLE, `${KS} ${TABLE} INSERT INTO t (k) VALUES (1)`)
    const behind: Side['read'] = async (query) => (query.everyReplica ? to.side.read(query) : { rows: [] })
    await expect(run({}, { target: { read: behind } })).rejects.toThrow('ks.t already has rows')
    await expect(run({}, { target: { read: () => Promise.reject(LOST) } })).rejects.toThrow(
      'Cannot tell what ks.t holds, for which every replica must answer',
    )
  })

  test.each([
    ['CREATE TABLE t (k int PRIMARY KEY, v int)', "The target's ks.t lacks l list<int> and v text"],
    ['CREATE TABLE t (k int, v text, l list<int>, PRIMARY KEY (k, v))', 'has another primary key'],
    ['CREATE TABLE t (k int PRIMARY KEY, n counter)', 'is a counter table'],
    ['CREATE TYPE u (a text)', "The target's type u has (a text), and not (a int)"],
  ])('%s is a conflict', async (theirs, message) => {
    const { to, run } = await pair(`CREATE TYPE u (a int); ${TABLE}`, KS + theirs)
    const { schema } = to.db
    await expect(run({ confirmed: ['t'] })).rejects.toThrow(message)
    expect(to.db.schema).toBe(schema)
  })

  test('an index or a view that cannot be built is skipped and named, but a lost connection is no reason to skip', async () => {
    const { to, plan, run } = await pair(
      `${TABLE} INSERT INTO t (k, v) VALUES (1, 'a');
      CREATE INDEX taken ON t (l); CREATE CUSTOM INDEX lower ON t (v) USING ${SASI} WITH OPTIONS = {'case_sensitive': 'false'};
      CREATE MATERIALIZED VIEW by_v AS SELECT * FROM t WHERE v IS NOT NULL AND k IS NOT NULL PRIMARY KEY (v, k)`,
      `${KS} ${TABLE} CREATE INDEX taken ON t (v)`,
    )
    const { notes } = await (await plan()).preview()
    expect(notes).toContainEqual(expect.objectContaining({ kind: 'portability', names: ['lower'] }))
    await expect(run({}, { target: { define: () => Promise.reject(LOST) } })).rejects.toThrow(
      'Cannot create the view by_v',
    )
    const define = () => Promise.reject(new SibylError('invalid', 'disabled'))
    expect((await run({}, { target: { define } })).skipped).toEqual([
      { kind: 'index', name: 'taken', reason: 'The target has a different one of this name' },
      { kind: 'view', name: 'by_v', reason: 'disabled' },
      { kind: 'index', name: 'lower', reason: 'disabled' },
    ])
    expect(await rowsOf(to, 'SELECT v FROM ks.t')).toEqual([{ v: 'a' }])
  })
})

describe('a pull', () => {
  test('names the index that its rows refuse, and what the source has that Sibyl cannot hold', async () => {
    const { from, to, run } = await pair(`CREATE TABLE t (k int PRIMARY KEY, v bigint);
      CREATE CUSTOM INDEX sparse ON t (v) USING ${SASI} WITH OPTIONS = {'mode': 'SPARSE'};
      ${[1, 2, 3, 4, 5, 6].map((k) => `INSERT INTO t (k, v) VALUES (${k}, 1);`).join('')}`)
    const omitted = ['ks', 'other'].map((keyspace) => ({
      keyspace,
      kind: 'function' as const,
      name: 'f',
      reason: 'no',
    }))
    const schema = async () => ({ schema: from.db.schema, omitted })
    expect((await run({}, { direction: 'pull', source: { schema } })).skipped).toEqual([
      { kind: 'function', name: 'f', reason: 'no' },
      { kind: 'index', name: 'sparse', reason: expect.stringContaining('SPARSE') },
    ])
    await expectSameContent(from, 'ks', to.side)
  })

  test('cannot store bytes that are no value of their column', async () => {
    const { side, db } = await testDirectory(`${KS} CREATE TABLE t (k int PRIMARY KEY)`)
    const insert = (...bytes: number[]) => [{ cql: 'INSERT INTO ks.t (k) VALUES (?)', values: [Buffer.from(bytes)] }]
    await expect(side.write([insert(0, 0, 0, 1), insert(1)], {})).rejects.toMatchObject({ code: 'invalid' })
    expect((await db.execute('SELECT * FROM t')).rows).toEqual([])
  })
})
