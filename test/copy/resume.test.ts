import { writeFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import type { CopyRequest } from '../../src-main/cluster/copy/model'
import type { Side } from '../../src-main/cluster/copy/side'
import { expectSameContent, QUIET, type TestDirectory } from './directories'
import { COUNTS, LISTS } from './keyspace'
import { failingFrom, LOST, pair, rowsOf } from './pair'

describe('resuming', () => {
  test('after failures and a cancel, no list element is doubled and finished ranges are not written again', async () => {
    const { from, to, checkpoint, plan, run } = await pair(LISTS)
    // The ranges of static cells come first, so only the second failure falls among the rows.
    for (const first of [3, 22]) {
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
    const { rows: finished, doubts } = (await checkpoint()).progress
    expect(finished).toBeGreaterThan(0)
    expect(finished).toBeLessThan(600)
    let written = 0
    const counting: Side['write'] = (rows) => to.side.write(rows, {}).then(() => void (written += rows.length))
    expect(await run({}, { target: { write: counting } })).toMatchObject({ resumed: true, tables: [{ rows: 600 }] })
    // A row in doubt is written when it is settled, even if its range has finished.
    expect(written).toBeLessThanOrEqual(600 - finished + doubts.length)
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
