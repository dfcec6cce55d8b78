import { readdirSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import type { Database } from '../../src-engine/query'
import { Pacer } from '../../src-engine/store'
import { ANALYZERS, SASI, scratchFolder } from '../support/scratch'
import { openWithHeldJobs } from './held-jobs'
import { openInKeyspace, repeat, run } from './open-table'

const T = { keyspace: 'ks', table: 't' }
const NO_TOMBSTONES = { partition: 0, range: 0, row: 0, cell: 0, collection: 0, expired: 0 }
const KINDS = { sai: "USING 'sai'", legacy: '' }

async function terms(db: Database, index: string, { typed = '', limit = 100, ...options } = {}) {
  const all = []
  for (let start: object = { typed }; ;) {
    const page = await db.ask('indexTerms', { keyspace: 'ks', index, start, limit }, options)
    all.push(...page.terms.map(({ term, rows }) => `${term} ×${rows}`))
    if (page.next === undefined) return all
    expect(page.terms).toHaveLength(limit)
    start = { cursor: JSON.parse(JSON.stringify(page.next)) }
  }
}

/** Makes every scan pause wherever it can, and runs the next of `scripts` during each pause. */
function interrupt(db: Database, scripts: string[]) {
  const { pause } = Pacer.prototype
  let inside = false
  vi.spyOn(Pacer.prototype, 'due', 'get').mockImplementation(() => !inside)
  vi.spyOn(Pacer.prototype, 'pause').mockImplementation(async function (this: Pacer) {
    inside = true
    await run(db, scripts.shift() ?? '')
    inside = false
    return pause.call(this)
  })
  onTestFinished(() => void vi.restoreAllMocks())
}

test("the overview names every file with its size, and counts each index's use", async () => {
  const db = await openInKeyspace()
  await run(
    db,
    `CREATE TABLE t (k int, c int, a text, m map<int, text>, v vector<float, 2>, PRIMARY KEY (k, c));
    CREATE INDEX by_a ON t (a) USING 'sai'; CREATE INDEX by_m ON t (keys(m)); CREATE INDEX by_v ON t (v) USING 'sai';
    ${repeat(6, (i) => `INSERT INTO t (k, c, a, m, v) VALUES (${i % 2}, ${i}, 'a', {${i}: 'x'}, [1, ${i}]);`)} FLUSH t;
    DELETE FROM t WHERE k = 1; UPDATE t SET a = 'b' WHERE k = 0 AND c = 0; FLUSH t;
    INSERT INTO t (k, c) VALUES (7, 7);
    SELECT * FROM t WHERE a = 'a'; SELECT * FROM t WHERE a = 'b'; SELECT * FROM t WHERE m CONTAINS KEY 1; SELECT * FROM t;`,
  )
  const overview = await db.ask('storageOverview', T)
  const { sstables, indexes, folder } = overview
  const files = [...sstables, ...indexes[1].hidden.sstables].flatMap((one) => [
    one.data,
    ...one.indexes,
    ...(one.overlap ? [one.overlap] : []),
  ])
  expect(files.map(({ name, bytes }) => [name, bytes]).sort()).toEqual(
    readdirSync(folder)
      .sort()
      .map((name) => [name, statSync(join(folder, name)).size]),
  )
  expect(sstables).toMatchObject([
    { rows: 6, partitions: 2, indexes: [{ index: 'by_a' }, { index: 'by_v' }] },
    { rows: 1, partitions: 2 },
  ])
  expect(overview).toMatchObject({ memtableRows: 1, memtableBudget: 64 * 2 ** 20 })
  expect(indexes).toMatchObject([
    {
      name: 'by_a',
      uses: 2,
      queries: 4,
      termType: 'text',
      bytes: sstables[0].indexes[0].bytes + sstables[1].indexes[0].bytes,
    },
    { name: 'by_m', uses: 1, kind: 'legacy', target: 'keys(m)', termType: 'int' },
    { name: 'by_v', uses: 0 },
  ])
  expect(indexes[2].termType).toBeUndefined()
  await expect(terms(db, 'by_v')).rejects.toThrow('Index by_v has no terms')
  await expect(db.ask('storageOverview', { ...T, table: 'nope' })).rejects.toThrow('table nope does not exist')
})

test('the survey counts each kind of tombstone until compaction drops it, and ranks partitions', async () => {
  const { db, sleep } = await openWithHeldJobs()
  await run(
    db,
    `CREATE TABLE t ("K" text, n int, c int, s int STATIC, v text, l list<int>, PRIMARY KEY (("K", n), c)) WITH gc_grace_seconds = 100;
    ${repeat(10, (c) => `INSERT INTO t ("K", n, c, v) VALUES ('it''s', 1, ${c}, '0123456789');`)}
    INSERT INTO t ("K", n, c) VALUES ('gone', 1, 1); INSERT INTO t ("K", n, s) VALUES ('static', 1, 1); FLUSH t;
    DELETE FROM t WHERE "K" = 'gone' AND n = 1;
    DELETE FROM t WHERE "K" = 'it''s' AND n = 1 AND c > 7;
    DELETE FROM t WHERE "K" = 'it''s' AND n = 1 AND c = 0;
    UPDATE t SET v = null, l = [1] WHERE "K" = 'it''s' AND n = 1 AND c = 1;
    INSERT INTO t ("K", n, c, v) VALUES ('brief', 1, 1, 'x') USING TTL 5;`,
  )
  sleep(10)
  const survey = await db.ask('storageSurvey', T)
  expect(survey).toMatchObject({ liveRows: 7, livePartitions: 2, pastGrace: 0 })
  expect(survey.tombstones).toEqual({ partition: 1, range: 1, row: 1, cell: 1, collection: 1, expired: 1 })
  // Ten rows, two later versions of rows, a list element and the head.
  const bytes = 10 * 22 + 2 * 12 + 4 + 8
  expect(survey.largest[0]).toEqual({ where: `"K" = 'it''s' AND n = 1`, rows: 7, bytes, tombstones: 4 })
  expect((await db.execute(`SELECT * FROM t WHERE ${survey.largest[0].where}`)).rows).toHaveLength(7)

  sleep(200)
  expect((await db.ask('storageSurvey', T)).pastGrace).toBe(6)
  await run(db, 'FLUSH t; COMPACT t;')
  expect(await db.ask('storageSurvey', T)).toMatchObject({ liveRows: 7, tombstones: NO_TOMBSTONES })
})

describe.each(Object.entries(KINDS))('the terms of a %s index', (_, using) => {
  test('are spelled in their type and order', async () => {
    const db = await openInKeyspace()
    const long = 'x'.repeat(300)
    const cases: [type: string, target: string, values: string[], expected: string[]][] = [
      ['bigint', 'v', ['9223372036854775807', '-2', '10', '10'], ['-2 ×1', '10 ×2', '9223372036854775807 ×1']],
      ['decimal', 'v', ['10.50', '9'], ['9 ×1', '10.50 ×1']],
      ['timestamp', 'v', ['1', '-1'], ['1969-12-31 23:59:59.999Z ×1', '1970-01-01 00:00:00.001Z ×1']],
      [
        'text',
        'v',
        ["'é😀'", "''", `'${long}'`, `'${'y'.repeat(32)}'`],
        [' ×1', `${long} ×1`, `${'y'.repeat(32)} ×1`, 'é😀 ×1'],
      ],
      ['list<double>', 'v', ['[1.5, 1.5, -3]', '[1.5]'], ['-3.0 ×1', '1.5 ×2']],
      ['map<int, text>', 'keys(v)', ["{2: 'a', 1: 'b'}"], ['1 ×1', '2 ×1']],
      ['map<text, date>', 'values(v)', ["{'a': '2024-02-29'}"], ['2024-02-29 ×1']],
      ['map<text, int>', 'entries(v)', ["{'a': 2, 'b': 1}", "{'a': 2}"], ["'a': 2 ×2", "'b': 1 ×1"]],
      ['frozen<set<text>>', 'full(v)', ["{'b', 'a'}"], ["{'a', 'b'} ×1"]],
      ['tuple<int, text>', 'v', ["(1, 'a')"], ["(1, 'a') ×1"]],
      ['int STATIC', 'v', ['1', '1'], ['1 ×2']],
      ['int', 'c', ['1', '2'], ['0 ×2']],
    ]
    for (const [n, [type, target, values, expected]] of cases.entries()) {
      await run(
        db,
        `CREATE TABLE t${n} (k int, c int, v ${type}, PRIMARY KEY (k, c)); CREATE INDEX i${n} ON t${n} (${target}) ${using};
        ${values.map((value, k) => `INSERT INTO t${n} (k, c, v) VALUES (${k}, 0, ${value});`).join('')}`,
      )
      expect(await terms(db, `i${n}`, { limit: 1 }), type).toEqual(expected)
      await db.execute(`FLUSH t${n}`)
      expect(await terms(db, `i${n}`), type).toEqual(expected)
    }
    expect(await terms(db, 'i0', { typed: '3' })).toEqual(['10 ×2', '9223372036854775807 ×1'])
    expect(await terms(db, 'i7', { typed: 'b' })).toEqual(["'b': 1 ×1"])
    await expect(terms(db, 'i0', { typed: 'ten' })).rejects.toThrow("Unable to make long from 'ten'")
  })

  test('count rows, and not static cells, for a column of the partition key', async () => {
    const db = await openInKeyspace()
    await run(
      db,
      `CREATE TABLE t (a int, b int, c int, s int STATIC, PRIMARY KEY ((a, b), c)); CREATE INDEX i ON t (a) ${using};
      ${repeat(3, (b) => `INSERT INTO t (a, b, c, s) VALUES (7, ${b}, 0, 0); ${b === 1 ? 'FLUSH t;' : ''}`)}`,
    )
    expect(await terms(db, 'i')).toEqual(['7 ×3'])
  })

  test('are those of the live rows, after any history', async () => {
    const { db, sleep } = await openWithHeldJobs({ syncPeriod: 10_000, segmentRows: 4 })
    await run(db, `CREATE TABLE t (k int, c int, v int, w int, PRIMARY KEY (k, c)); CREATE INDEX i ON t (v) ${using};`)
    const step = fc.tuple(fc.nat(11), fc.nat(2), fc.nat(3), fc.nat(6)).map(([kind, k, c, v]) => {
      const row = `k = ${k} AND c = ${c}`
      const others = [
        `UPDATE t USING TTL 2 SET v = ${v} WHERE ${row};`,
        `UPDATE t SET w = 1 WHERE ${row};`,
        `DELETE FROM t WHERE ${[row, `k = ${k}`, `k = ${k} AND c > ${c}`][v % 3]};`,
        `DELETE v FROM t WHERE ${row};`,
        v === 0 ? 'COMPACT t;' : 'FLUSH t;',
      ]
      return others[kind] ?? `INSERT INTO t (k, c, v) VALUES (${k}, ${c}, ${v});`
    })
    for (const steps of await fc.sample(fc.array(step, { minLength: 4, maxLength: 8 }), { seed: 5, numRuns: 40 })) {
      await run(db, steps.join(''))
      sleep(1)
      const { rows } = await db.execute('SELECT v FROM t')
      const counts = [0, 1, 2, 3, 4, 5, 6].map((v) => `${v} ×${rows.filter((row) => row.v === v).length}`)
      expect(await terms(db, 'i', { limit: 2 })).toEqual(counts.filter((count) => !count.endsWith('×0')))
      expect((await db.ask('storageSurvey', T)).liveRows).toBe(rows.length)
    }
  })
})

test('an analyzed index shows its stems, and a jump is folded as they are', async () => {
  const db = await openInKeyspace()
  await run(
    db,
    `CREATE TABLE t (k int PRIMARY KEY, v text);
    CREATE CUSTOM INDEX i ON t (v) USING ${SASI} WITH OPTIONS = {'mode': 'CONTAINS', 'analyzer_class': '${ANALYZERS}.StandardAnalyzer',
      'tokenization_enable_stemming': 'true', 'tokenization_normalize_lowercase': 'true'};
    INSERT INTO t (k, v) VALUES (1, 'Dogs running, dogs run'); FLUSH t; INSERT INTO t (k, v) VALUES (2, 'Cats run');`,
  )
  expect(await terms(db, 'i')).toEqual(['cat ×1', 'dog ×1', 'run ×2'])
  expect(await terms(db, 'i', { typed: 'DO' })).toEqual(['dog ×1', 'run ×2'])
})

describe('a long scan', () => {
  const ROWS = 3000
  const SCANS = {
    survey: async (db, options) => (await db.ask('storageSurvey', T, options)).liveRows,
    sai: (db, options) => terms(db, 'sai', options),
    legacy: (db, options) => terms(db, 'legacy', options),
  }

  async function loaded() {
    const db = await openInKeyspace()
    const file = join(scratchFolder(), 'rows.csv')
    writeFileSync(
      file,
      repeat(ROWS, (k) => `${k},${k % 2},${k % 2}`),
    )
    await run(
      db,
      `CREATE TABLE t (k int PRIMARY KEY, a int, b int); CREATE INDEX sai ON t (a) USING 'sai'; CREATE INDEX legacy ON t (b);
      COPY t (k, a, b) FROM '${file}'; ${repeat(1200, (k) => `UPDATE t SET a = ${k % 2} WHERE k = ${k};`)}`,
    )
    return db
  }

  test.each(Object.keys(SCANS))(
    'for %s sees each row once while its files are replaced, and can be stopped',
    async (name) => {
      const db = await loaded()
      const scripts = [
        '',
        'FLUSH t;',
        'COMPACT t;',
        'UPDATE t SET a = 1 WHERE k = 1; FLUSH t;',
        'REBUILD INDEX sai; REBUILD INDEX legacy;',
      ]
      interrupt(db, scripts)
      const fractions: number[] = []
      const answer = await SCANS[name](db, { onProgress: ({ fraction }) => fractions.push(fraction) })
      expect(answer).toEqual(name === 'survey' ? ROWS : ['0 ×1500', '1 ×1500'])
      expect(scripts).toEqual([])
      expect(fractions.length).toBeGreaterThan(4)

      const controller = new AbortController()
      const onProgress = vi.fn(() => controller.abort())
      await expect(SCANS[name](db, { signal: controller.signal, onProgress })).rejects.toMatchObject({
        code: 'cancelled',
      })
      expect(onProgress).toHaveBeenCalledOnce()

      scripts.push('DROP TABLE t;')
      await expect(SCANS[name](db, {})).rejects.toThrow('was dropped while')
    },
  )
})
