// Copies from one directory to another, which stands for a cluster where a test makes it fail as one can.
import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { SibylError } from '../../src-engine/errors'
import { Checkpoint } from '../../src-main/cluster/copy/checkpoint'
import { Copy } from '../../src-main/cluster/copy/copy'
import type { CopyRequest, Direction } from '../../src-main/cluster/copy/model'
import { rowStatements } from '../../src-main/cluster/copy/row-statements'
import { Layer } from '../../src-main/cluster/copy/layer'
import type { CopyControl, Side } from '../../src-main/cluster/copy/side'
import { SASI } from '../support/scratch'
import { expectSameContent, QUIET, testDirectory, type TestDirectory } from './directories'
import { COUNTS, keyspaceCql, LISTS, RICH_KEYSPACE } from './keyspace'

const KS = keyspaceCql('ks')
const LOST = new SibylError('unreachable', 'The connection was lost')

interface Twists {
  source?: Partial<Side>
  target?: Partial<Side>
  control?: CopyControl
  direction?: Direction
}

async function pair(script: string, targetScript = '') {
  const [from, to] = [await testDirectory(KS + script), await testDirectory(targetScript)]
  const checkpointOf = (id: string) => Checkpoint.load(from.state.location, id)
  const checkpoint = async () => checkpointOf([...(await to.side.tableIds('ks')).values()][0])
  const plan = async (
    request: Partial<CopyRequest> = {},
    { source, target, control = QUIET, direction = 'push' }: Twists = {},
  ) => {
    const sides = { source: { ...from.side, ...source }, target: { ...to.side, writesLate: true, ...target } }
    return Copy.plan({ direction, ...sides, checkpointOf }, { keyspace: 'ks', ...request }, control)
  }
  const run = async (...args: Parameters<typeof plan>) => (await plan(...args)).run()
  return { from, to, checkpoint, plan, run }
}

/** The write with this number, and all after it, fail: once they are applied, or with `held` before that. */
function failingFrom(to: TestDirectory, first: number, held?: (() => Promise<void>)[]): Partial<Side> {
  let writes = 0
  return {
    async write(rows, options) {
      const fails = ++writes >= first
      if (fails && held) held.push(() => to.side.write(rows, options))
      else await to.side.write(rows, options)
      if (fails) throw LOST
    },
  }
}

const rowsOf = async ({ db }: TestDirectory, cql: string) => (await db.execute(cql)).rows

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
      await run({ confirmed: ['t'] })
      expect(await rowsOf(to, 'SELECT v, l FROM ks.t')).toEqual([
        { v: 'ours', l: [1, 1] },
        { v: 'new', l: null },
      ])
    }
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

describe('resuming', () => {
  test('after failures and a cancel, no list element is doubled and finished ranges are not written again', async () => {
    const { from, to, plan, run } = await pair(LISTS)
    for (const first of [3, 12]) {
      await expect(run({}, { target: failingFrom(to, first) })).rejects.toThrow(
        /stopped after .* was lost. The same push again resumes it/,
      )
    }
    const stop = new AbortController()
    const write: Side['write'] = (rows) => to.side.write(rows, {}).then(() => stop.abort())
    const cancelled = run({}, { target: { write }, control: { ...QUIET, signal: stop.signal } })
    await expect(cancelled).rejects.toMatchObject({ code: 'cancelled' })

    expect((await (await plan()).preview()).resumes).toBe(true)
    for (const other of [{ restart: true }, { sample: 3 }]) await expect(run(other)).rejects.toThrow('already has rows')
    let written = 0
    const counting: Side['write'] = (rows) => to.side.write(rows, {}).then(() => void (written += rows.length))
    expect(await run({}, { target: { write: counting } })).toMatchObject({ resumed: true, tables: [{ rows: 600 }] })
    expect(written).toBeLessThan(600)
    await expectSameContent(from, 'ks', to.side, 'ks', true)
  })

  test.each(['TRUNCATE ks.lists', 'DROP TABLE ks.lists'])('after %s, the table starts again', async (cql) => {
    const { from, to, run } = await pair(LISTS)
    await expect(run({}, { target: failingFrom(to, 25) })).rejects.toThrow('lost')
    await to.db.execute(cql)
    await run({ resend: true })
    await expectSameContent(from, 'ks', to.side)
  })

  test.each([
    ['lists', LISTS, 25, 'INSERT INTO ks.lists (p, c, l) VALUES (1, 1, [5])'],
    ['lists', LISTS, 1, 'INSERT INTO ks.lists (p, c, l) VALUES (1, 1, [5])'],
    ['counts', COUNTS, 12, 'UPDATE ks.counts SET n = n + 7 WHERE p = 1 AND c = 1'],
    ['counts', COUNTS, 1, 'UPDATE ks.counts SET n = n + 7 WHERE p = 9 AND c = 1'],
  ])('%s, emptied and written by others, need confirming and start again: %#', async (name, script, first, write) => {
    const { from, to, plan, run } = await pair(script)
    await expect(run({}, { target: failingFrom(to, first) })).rejects.toThrow('lost')
    expect((await (await plan()).preview()).tables[0].state).toBe('resumed')
    await to.db.execute(`TRUNCATE ks.${name}`)
    await to.db.execute(write)
    expect(await (await plan()).preview()).toMatchObject({ resumes: false, tables: [{ state: 'changed' }] })
    await expect(run()).rejects.toThrow('already has rows')
    await run({ confirmed: [name], resend: true })
    const keys = (directory: TestDirectory) =>
      rowsOf(directory, `SELECT p, c FROM ks.${name} WHERE p IN (0, 1, 2, 3, 4, 5)`)
    expect(await keys(to)).toEqual(await keys(from))
  })

  test('goes on where static cells are missing, and rows have only a key or a TTL', async () => {
    const rows = Array.from({ length: 90 }, (_, p) => `INSERT INTO t (p, c) VALUES (${p}, 1);`)
    const { from, to, run } = await pair(`CREATE TABLE t (p int, c int, v int, s int static, PRIMARY KEY (p, c));
      ${rows.join('')} UPDATE t SET s = 1 WHERE p = 3; UPDATE t USING TTL 5000 SET v = 1 WHERE p = 4 AND c = 1`)
    for (const first of [17, 6])
      await expect(run({ concurrency: 1 }, { target: failingFrom(to, first) })).rejects.toThrow('lost')
    expect((await run()).resumed).toBe(true)
    await expectSameContent(from, 'ks', to.side)
  })

  test.each(['push', 'pull'] as const)('a %s brings what the source has gained since it stopped', async (direction) => {
    const { from, to, run } = await pair(LISTS)
    const writesLate = direction === 'push'
    await expect(run({}, { direction, target: { ...failingFrom(to, 24), writesLate } })).rejects.toThrow('lost')
    const changes = Array.from({ length: 30 }, (_, p) => [
      `INSERT INTO lists (p, c, l) VALUES (${p}, -1, [7])`,
      `UPDATE lists SET l = [8] WHERE p = ${p} AND c = ${p}`,
      `INSERT INTO lists (p, c, s) VALUES (${p + 100}, 0, [9])`,
    ])
    await Promise.all(changes.flat().map((cql) => from.db.execute(cql)))
    expect(await run({ resend: writesLate }, { direction, target: { writesLate } })).toMatchObject({
      resumed: true,
      tables: [{ rows: 660 }],
    })
    await expectSameContent(from, 'ks', to.side, 'ks', true)
  })

  test('counters that the source has gained since the copy stopped are brought once', async () => {
    const { from, to, run } = await pair(COUNTS)
    await expect(run({ concurrency: 1 }, { target: failingFrom(to, 8) })).rejects.toThrow('lost')
    for (let p = 0; p < 40; p++) await from.db.execute('UPDATE counts SET n = n + 3 WHERE p = ? AND c = -1', [p])
    await expect(run({}, { target: failingFrom(to, 2) })).rejects.toThrow('lost')
    expect(await run()).toMatchObject({ resumed: true, doubtful: [], tables: [{ rows: 340 }] })
    await expectSameContent(from, 'ks', to.side)
  })

  test('a target that has the witnesses, and few of the rows before them, gets them all', async () => {
    const rows = Array.from({ length: 60 }, (_, c) => `INSERT INTO t (p, c, v) VALUES (1, ${c}, 1) USING TIMESTAMP 5;`)
    const table = 'CREATE TABLE t (p int, c int, v int, PRIMARY KEY (p, c)) WITH CLUSTERING ORDER BY (c DESC);'
    const { from, to, run } = await pair(table + rows.join(''))
    await expect(run({}, { target: failingFrom(to, 2) })).rejects.toThrow('lost')
    await to.db.execute('TRUNCATE ks.t')
    for (const c of [44, 50]) await to.db.execute('INSERT INTO ks.t (p, c, v) VALUES (1, ?, 1) USING TIMESTAMP 5', [c])
    expect(await run()).toMatchObject({ resumed: true, tables: [{ rows: 60 }] })
    await expectSameContent(from, 'ks', to.side)
  })

  test('rows that are added behind partitions with static cells alone are brought', async () => {
    const heads = Array.from({ length: 400 }, (_, p) => `INSERT INTO t (p, s) VALUES (${p}, 1);`)
    const { from, to, run } = await pair(`CREATE TABLE t (p int, c int, s int static, PRIMARY KEY (p, c));
      BEGIN UNLOGGED BATCH ${heads.join('')} APPLY BATCH`)
    const read: Side['read'] = (query) =>
      query.markers && query.pagingState ? Promise.reject(LOST) : from.side.read({ ...query, pageSize: 12 })
    await expect(run({}, { source: { read } })).rejects.toThrow('lost')
    const keys = Array.from({ length: 200 }, (_, p) => p)
    await Promise.all(keys.map((p) => from.db.execute('INSERT INTO t (p, c) VALUES (?, 1)', [p])))
    expect((await run()).resumed).toBe(true)
    await expectSameContent(from, 'ks', to.side)
  })

  test('a damaged record is named, and nothing is sent', async () => {
    const { to, checkpoint, run } = await pair(COUNTS)
    await expect(run({}, { target: failingFrom(to, 2) })).rejects.toThrow('lost')
    const { path } = await checkpoint()
    writeFileSync(path, '{"version":1}')
    await expect(run()).rejects.toThrow(`${path} is damaged`)
  })
})

describe.each([
  { table: 'lists', script: LISTS, first: 20 },
  { table: 'counts', script: COUNTS, first: 8 },
])('writes to $table', ({ table, script, first }) => {
  test.each([{}, { restart: true, confirmed: [table] }])(
    'that arrive after a run with %j count once',
    async (request) => {
      const { from, to, run } = await pair(script)
      const held: (() => Promise<void>)[] = []
      await expect(run({}, { target: failingFrom(to, first, held) })).rejects.toThrow('lost')
      const { doubtful } = await run(request)
      for (const arrive of held) await arrive()
      await expectSameContent(from, 'ks', to.side)
      expect(doubtful).toContainEqual({ table, key: expect.stringMatching(/^p = \d+ AND c = \d+$/) })
      expect((await run()).doubtful).toEqual([])
      await expectSameContent(from, 'ks', to.side)
    },
  )

  test.each<[Partial<CopyRequest>, boolean]>([
    [{ resend: true }, true],
    [{}, false],
  ])('that never arrive are sent again by %j, where writes can be late: %s', async (request, writesLate) => {
    const { from, to, run } = await pair(script)
    for (const write of [1, first])
      await expect(run({}, { target: { ...failingFrom(to, write, []), writesLate } })).rejects.toThrow('lost')
    expect((await run(request, { target: { writesLate } })).doubtful).toEqual([])
    await expectSameContent(from, 'ks', to.side, 'ks', table === 'lists')
  })
})

describe('counters', () => {
  test('are on record before they are sent, and are not sent again when only the answer was lost', async () => {
    const { from, to, checkpoint, run } = await pair(COUNTS)
    for (const first of [1, 4, 5]) {
      const { write: failing } = failingFrom(to, first)
      const write: Side['write'] = async (rows, options) => {
        expect((await checkpoint()).progress?.doubts.length).toBeGreaterThanOrEqual(rows.length)
        await failing?.(rows, options)
      }
      await expect(run({}, { target: { write } })).rejects.toThrow('lost')
    }
    expect(await run()).toMatchObject({ doubtful: [], tables: [{ rows: 300 }] })
    await expectSameContent(from, 'ks', to.side)
  })

  test('that another copy has brought meanwhile are not added again by a resume, and other values stop it', async () => {
    const { from, to, checkpoint, run } = await pair(COUNTS)
    await expect(run({ concurrency: 1 }, { target: failingFrom(to, 2) })).rejects.toThrow('lost')
    const unfinished = await checkpoint()
    await run({ restart: true, confirmed: ['counts'] })
    await unfinished.save()
    expect(await run()).toMatchObject({ resumed: true, doubtful: [] })
    await expectSameContent(from, 'ks', to.side)

    await unfinished.save()
    for (const { p } of await rowsOf(to, 'SELECT DISTINCT p FROM ks.counts'))
      await to.db.execute('UPDATE ks.counts SET n = n + 1 WHERE p = ? AND c = 1', [p])
    const before = await rowsOf(to, 'SELECT * FROM ks.counts')
    await expect(run()).rejects.toThrow(/c = 1 has counters .* did not write. Start again, and confirm the table$/)
    expect(await rowsOf(to, 'SELECT * FROM ks.counts')).toEqual(before)
  })

  test("in doubt end at the source's present values after a new start", async () => {
    const { from, to, run } = await pair(
      'CREATE TABLE t (k int PRIMARY KEY, n counter); UPDATE t SET n = n + 5 WHERE k = 1',
    )
    await expect(run({}, { target: failingFrom(to, 1) })).rejects.toThrow('lost')
    await from.db.execute('UPDATE ks.t SET n = n + 2 WHERE k = 1')
    expect((await run({ restart: true, confirmed: ['t'] })).doubtful).toEqual([{ table: 't', key: 'k = 1' }])
    await run({ resend: true })
    expect(await rowsOf(to, 'SELECT n FROM ks.t')).toEqual([{ n: 7n }])
  })

  test("of a confirmed table are brought to the source's values", async () => {
    const { from, to, run } = await pair(COUNTS)
    await run()
    await to.db.execute('UPDATE ks.counts SET n = n + 9223372036854775807 WHERE p = 1 AND c = 1')
    await run({ confirmed: ['counts'] })
    await expectSameContent(from, 'ks', to.side)
  })
})
