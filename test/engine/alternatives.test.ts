import { mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { splitScript } from '../../src-engine/cql'
import type { Alternative } from '../../src-engine/plan'
import { openDatabase, type BindValues, type Database } from '../../src-engine/query'
import { MemoryFileSystem } from '../support/memory-file-system'
import { ANALYZERS, CREATE_KEYSPACE, SASI, scratchFolder } from '../support/scratch'
import { TestDatabase } from '../support/test-database'

async function start(script: string, settings = {}) {
  const created = await TestDatabase.create(scratchFolder(), { syncPeriod: 60_000, ...settings })
  onTestFinished(() => created.db.close())
  for await (const step of created.db.script(script)) void step
  return created
}

function inserts(count: number, statement: (n: number) => string) {
  return Array.from({ length: count }, (_, n) => `${statement(n)};`).join('\n')
}

/** Sorted, and only from a query without a portability note. */
async function rowsOf(db: Database, cql: string, values: BindValues = []) {
  const { rows, warnings } = await db.executeSpelled(cql, values, { spelling: 'json' })
  expect(warnings, cql).toEqual([])
  return rows.map((row) => row.join(' | ')).sort()
}

async function find(db: Database, cql: string, id: string, values?: BindValues) {
  const found = (await db.alternatives(cql, values)).find((one) => one.id === id)
  expect(found, id).toBeDefined()
  return found as Alternative
}

const idsOf = async (db: Database, cql: string) => (await db.alternatives(cql)).map(({ id }) => id).join(' ')

const USERS = `
  CREATE TABLE users (login text PRIMARY KEY, email text, age int, tags set<text>);
  ${inserts(300, (n) => `INSERT INTO users (login, email, age, tags) VALUES ('u${n}', 'e${n % 100}', ${n % 60}, {'t${n % 7}', 'all'})`)}`

const NODES = `
  CREATE TABLE nodes (id text, selector text, expiry bigint STATIC, every frozen<list<text>> STATIC, PRIMARY KEY (id, selector));
  ${inserts(800, (n) => `INSERT INTO nodes (id, selector, expiry, every) VALUES ('n${n >> 1}', 's${n & 1}', ${1_700_000_000 + (n >> 1) * 60}, ['s0', 's1'])`)}
  INSERT INTO nodes (id, expiry) VALUES ('bare', 1700020000);
  CREATE INDEX expiry_idx ON nodes (expiry) USING 'sai';`

const EVENTS = `
  CREATE TYPE "text" (street text, "Zip" int);
  CREATE TABLE "Events" ("Key" int, part int, at timestamp, "from" text, owner text STATIC, place frozen<"text">, home "text",
    score double, price decimal, day date, tid timeuuid, l list<int>, m map<text, int>, PRIMARY KEY (("Key", part), at))
    WITH CLUSTERING ORDER BY (at DESC);
  ${inserts(
    150,
    (n) => `INSERT INTO "Events" ("Key", part, at, "from", owner, place, home, score, price, day, tid, l, m)
      VALUES (${n % 10}, ${n % 2}, ${n * 3_600_000}, '${n % 4 ? `f${n % 4}` : ''}', 'o${n % 5}', {street: 's', "Zip": ${n % 3}}, {"Zip": ${n}},
      ${['NaN', 'Infinity', '-Infinity', 'null', '1e300'][n] ?? (n - 70) / 8}, ${n % 5}.${'0'.repeat(1 + (n % 2))}, ${2 ** 31 - 40 + n},
      ${(n * 7_000_000).toString(16).padStart(8, '0')}-29bb-11e5-b345-feff819cdc9f, [${n % 6}, ${n % 4}], {'a': ${n % 3}, 'k${n % 5}': 1})${n === 90 ? '; FLUSH' : ''}`,
  )}
  DELETE FROM "Events" WHERE "Key" = 3 AND part = 1 AND at < 100000000;`

describe('each alternative gives the rows of the query', () => {
  const E = 'FROM "Events" WHERE'
  const cases: [cql: string, values: BindValues, ids: string][] = [
    [`SELECT * ${E} "from" = ?`, ['f1'], 'filtering sai sasi legacy table'],
    [
      `SELECT JSON at, home.street ${E} "from" = :f AND score > :s`,
      { f: 'f1', s: 0 },
      'filtering sai sasi legacy table view',
    ],
    [`SELECT at ${E} "from" = ''`, [], 'filtering sai legacy'],
    [`SELECT at ${E} "from" IN ?`, [['f1', 'f9', 'f1']], 'filtering table view'],
    [`SELECT at, m[?] ${E} place = ?`, ['a', { street: 's', Zip: 1 }], 'filtering sai sasi legacy table view'],
    // On a cluster, only SAI finds a decimal whatever its trailing zeros.
    [`SELECT at ${E} price = 2.0`, [], 'filtering sai'],
    [`SELECT at ${E} price > 3`, [], 'filtering sai table'],
    [`SELECT score ${E} score > 7.5`, [], 'filtering sai sasi table'],
    [`SELECT score ${E} score <= -7`, [], 'filtering sai sasi table'],
    [`SELECT * ${E} at >= ? AND at < ?`, [new Date(36e6), new Date(2e8)], 'filtering sai sasi table'],
    [`SELECT day ${E} day < '1970-01-05'`, [], 'filtering sai sasi table'],
    [`SELECT tid ${E} tid > 30000000-29bb-11e5-b345-feff819cdc9f`, [], 'filtering sai sasi table'],
    [`SELECT at, l ${E} l CONTAINS 2 AND l CONTAINS 0`, [], 'filtering sai legacy table'],
    [`SELECT at ${E} m CONTAINS KEY 'k1'`, [], 'filtering sai legacy table'],
    [`SELECT at ${E} m['a'] = 1`, [], 'filtering sai legacy table'],
    [`SELECT at, owner ${E} owner = 'o1'`, [], 'filtering sai sasi legacy table'],
    [`SELECT count(*), max(at) ${E} "from" = 'f2' LIMIT 1`, [], 'filtering sai sasi legacy table view'],
    [`SELECT at ${E} "from" = 'f1' LIMIT 7`, [], 'filtering sai sasi legacy table'],
    [`SELECT at ${E} "from" = 'f1' LIMIT ?`, [undefined], 'filtering sai sasi legacy table view'],
    [`SELECT at ${E} score > 7 LIMIT 3`, [], 'filtering sai sasi'],
    [`SELECT at, count(*) ${E} "from" = 'f1' GROUP BY "Key", part`, [], 'filtering sai sasi legacy'],
    [`SELECT at ${E} "from" = 'f1' PER PARTITION LIMIT 1`, [], 'filtering sai sasi legacy'],
    [`SELECT at ${E} "Key" = 1 AND part = 1 AND "from" = 'f1' ORDER BY at LIMIT 2`, [], 'filtering table view'],
    [`SELECT writetime(score) ${E} "from" = 'f1'`, [], 'filtering sai sasi legacy view'],
    [`SELECT token("Key", part) ${E} "from" = 'f1'`, [], 'filtering sai sasi legacy'],
  ]

  let db: Database
  beforeAll(async () => {
    const directory = mkdtempSync(join(tmpdir(), 'sibyl-'))
    db = await openDatabase(directory, { files: new MemoryFileSystem() })
    for await (const step of db.script(`${CREATE_KEYSPACE}; USE ks; ${EVENTS}`)) void step
    return () => db.close().finally(() => rmSync(directory, { recursive: true }))
  })

  test.each(cases)('%s', async (cql, values, ids) => {
    const expected = await rowsOf(db, `${cql} ALLOW FILTERING`, values)
    expect(expected.length).toBeGreaterThan(0)
    const alternatives = await db.alternatives(cql, values)
    expect(alternatives.map(({ id }) => id).join(' ')).toBe(ids)

    for (const alternative of alternatives) {
      expect(await db.applyAlternative(cql, alternative.id, values)).toEqual(alternative)
      expect(await rowsOf(db, alternative.query), alternative.query).toEqual(expected)
      for (const statement of alternative.statements) {
        const [, what, name] = /^CREATE (?:CUSTOM )?(INDEX|TABLE|MATERIALIZED VIEW) (\S+)/.exec(statement) ?? []
        await db.execute(`DROP ${what} ${name}`)
      }
    }
  })
})

describe('what is offered', () => {
  test('nothing without a restriction outside the partition key', async () => {
    const { db } = await start(USERS)
    for (const cql of [
      "SELECT * FROM users WHERE login = 'u1'",
      'SELECT * FROM users',
      "DELETE FROM users WHERE login = 'u1'",
      'DROP TABLE users',
      "SELECT * FROM system_schema.tables WHERE table_name = 'users'",
    ]) {
      expect([await db.alternatives(cql), await db.tryAlternatives(cql)]).toEqual([[], []])
    }
    await expect(db.alternatives('SELECT * FROM users WHERE nope = 1')).rejects.toThrow(/nope/)
    await expect(db.applyAlternative('SELECT * FROM users WHERE age = 1', 'x')).rejects.toThrow(/It has filtering, sai/)
  })

  test('an index takes the place of those that Cassandra would prefer', async () => {
    const { db } = await start(`${USERS} CREATE CUSTOM INDEX old ON users (age) USING ${SASI}`)
    const cql = 'EXPLAIN SELECT * FROM users WHERE age = 5'
    expect(await idsOf(db, cql)).toBe('as-it-is filtering-without-indexes sai legacy table view')
    expect(await find(db, cql, 'filtering-without-indexes')).toMatchObject({
      statements: ['DROP INDEX ks.old'],
      destructive: true,
      query: 'SELECT * FROM ks.users WHERE age = 5 ALLOW FILTERING',
    })
    await db.applyAlternative(cql, 'legacy')
    expect((await db.explain(cql)).cluster.indexes).toEqual(['users_age_legacy'])
    await db.applyAlternative(cql, 'sai')
    expect((await db.explain(cql)).cluster.indexes).toEqual(['users_age_idx'])
  })

  test.each([
    ["'sai' WITH OPTIONS = {'case_sensitive': 'false'}", "email = 'E1'"],
    [`${SASI} WITH OPTIONS = {'analyzer_class': '${ANALYZERS}.StandardAnalyzer'}`, "email LIKE 'e77%'"],
    [SASI, "email LIKE 'e77%'"],
  ])('nothing that would change the meaning of a predicate: %s', async (using, where) => {
    const { db } = await start(`${USERS} CREATE CUSTOM INDEX ON users (email) USING ${using}`)
    expect(await idsOf(db, `SELECT * FROM users WHERE ${where}`)).toBe('as-it-is')
  })

  test('no copy that would miss a match', async () => {
    const { db } = await start(`${NODES} ${EVENTS} ALTER TYPE "text" ADD floor int`)
    expect(await idsOf(db, 'SELECT * FROM nodes WHERE expiry = 1700020000')).not.toMatch(/table|sasi/)
    expect(await idsOf(db, 'SELECT * FROM nodes WHERE expiry = 1700000060')).toMatch(/sasi.*table/)
    const old = `SELECT at FROM "Events" WHERE place = {street: 's', "Zip": 1} ALLOW FILTERING`
    expect(await rowsOf(db, old)).not.toEqual([])
    expect(await idsOf(db, old)).not.toMatch(/table|view/)
  })

  test('no SASI index or view where the settings forbid them', async () => {
    const { db } = await start(USERS, { sasiEnabled: false, viewsEnabled: false })
    expect(await idsOf(db, 'SELECT * FROM users WHERE age = 1')).toBe('filtering sai legacy table')
  })

  test('remedies in the application where an index hurts', async () => {
    const { db } = await start(NODES)
    const cql = 'SELECT DISTINCT id, every FROM nodes WHERE expiry > 1700001000'
    const expected = await rowsOf(db, cql)
    const { query, applicationFilter } = await find(db, cql, 'filter-in-application')
    expect([query, applicationFilter]).toEqual([
      'SELECT DISTINCT id, every, expiry FROM ks.nodes',
      'expiry > 1700001000',
    ])
    const known = await find(db, cql, 'known-keys')
    expect(known.keyColumns).toEqual(['id'])
    expect(expected).toContain((await rowsOf(db, known.query))[0])
    expect(await idsOf(db, 'SELECT * FROM nodes WHERE expiry < 1700001000')).not.toMatch(/application|cache|known/)
  })
})

describe('a denormalized table', () => {
  const statementsOf = (script = '') => [...splitScript(script)].map(({ text }) => text)

  test('is filled by its backfill, and kept in step by its batch', async () => {
    const { db } = await start(USERS)
    const cql = "SELECT login, age FROM users WHERE email = 'e1' ALLOW FILTERING"
    const table = await find(db, cql, 'table')
    expect(table.statements).toEqual([
      'CREATE TABLE ks.users_by_email (email text, login text, age int, PRIMARY KEY (email, login))',
    ])
    await db.execute(table.statements[0])
    const [read, write] = statementsOf(table.backfill)
    await Promise.all((await db.execute(read)).rows.map((row) => db.execute(write, { ...row, started: 1 })))
    expect(await rowsOf(db, table.query)).toEqual(await rowsOf(db, cql))

    const [batch] = statementsOf(table.upkeep)
    await db.execute(batch, { login: 'u1', old_email: 'e1', email: 'e2', age: 1, tags: null })
    await db.execute(batch, { login: 'u5', old_email: 'e5', email: 'e1', age: 99, tags: null })
    expect(await rowsOf(db, table.query)).toEqual(['"u101" | 41', '"u201" | 21', '"u5" | 99'])
    expect(await rowsOf(db, cql)).toEqual(await rowsOf(db, table.query))
  })

  test.each([
    `SELECT * FROM "Events" WHERE "from" = 'f1' LIMIT 2`,
    `SELECT at FROM "Events" WHERE m['a'] = 1`,
    `SELECT * FROM "Events" WHERE at > 500000000`,
    `SELECT DISTINCT "Key", part FROM "Events" WHERE owner = 'o1'`,
  ])('has portable scripts for %s', async (cql) => {
    const { db } = await start(EVENTS)
    const table = await db.applyAlternative(cql, 'table')
    const [read, write] = statementsOf(table.backfill)
    const { rows } = await db.execute(read)
    const known: Record<string, unknown> = { ...rows[0], m_key: 'a', m_element: 1, at_bucket: 0, started: 1 }
    for (const statement of [write, ...statementsOf(table.upkeep)]) {
      const names = [...statement.replace(/--.*/g, '').matchAll(/:"?(\w+)/g)].map(([, name]) => name)
      const values = Object.fromEntries(names.map((name) => [name, known[name.replace('old_', '')] || undefined]))
      const keys = {
        Key: 1,
        part: 1,
        ...('from' in values && { from: 'x' }),
        ...('old_from' in values && { old_from: 'y' }),
      }
      const bucket = 'at_bucket' in values && { at_bucket: 0 }
      expect((await db.execute(statement, { ...values, ...keys, ...bucket })).warnings).toEqual([])
    }
  })

  test('spreads a range over moderate buckets, with an entry for each partition under DISTINCT', async () => {
    const { db } = await start(NODES)
    const cql = 'SELECT DISTINCT id, every FROM nodes WHERE expiry > 1700001000'
    const table = await db.applyAlternative(cql, 'table')
    expect(table.statements[0]).toContain('PRIMARY KEY (expiry_bucket, expiry, id)')
    expect(table.query).not.toContain('ALLOW FILTERING')
    expect(await rowsOf(db, table.query)).toEqual(await rowsOf(db, cql))
    const sizes = await rowsOf(db, 'SELECT count(*) FROM nodes_by_expiry GROUP BY expiry_bucket')
    expect(sizes.length).toBeGreaterThan(3)
    expect(Math.max(...sizes.map(Number))).toBeLessThanOrEqual(100)

    // A value far past the data belongs to the last bucket, which the open range lists.
    const last = /no more than (\d+)/.exec(table.upkeep ?? '')?.[1]
    expect(table.query).toContain(`${last}) AND expiry > `)
  })

  test('takes its buckets from the bounds while the base is empty, and not from outliers', async () => {
    const { db } = await start('CREATE TABLE t (k int PRIMARY KEY, at timestamp)')
    const cql = "SELECT * FROM t WHERE at > '2024-01-01'"
    expect((await find(db, cql, 'table')).description).toContain('A bucket spans 1 day')
    const times = [0, 9e15, ...Array.from({ length: 1000 }, (_, n) => Date.UTC(2024, 0, 1) + n * 60_000)]
    await Promise.all(times.map((at, k) => db.execute('INSERT INTO t (k, at) VALUES (?, ?)', [k, at])))
    const { description, query } = await db.applyAlternative(cql, 'table')
    expect(description).toContain('A bucket spans 1 hour')
    expect(await rowsOf(db, query)).toHaveLength(1000)
  })

  test('lets entries and cells expire with their sources', async () => {
    const made = await start(`
      CREATE TABLE t (k int, c int, v int, w int, s set<int>, PRIMARY KEY (k, c));
      INSERT INTO t (k, c, v, w) VALUES (1, 1, 1, 1) USING TTL 100;
      INSERT INTO t (k, c, v, s) VALUES (2, 1, 1, {2}); UPDATE t USING TTL 200 SET w = 2, s = s + {1} WHERE k = 2 AND c = 1;
      FLUSH;
      INSERT INTO t (k, c, w, s) VALUES (3, 1, 3, {1}); UPDATE t USING TTL 300 SET v = 1 WHERE k = 3 AND c = 1;`)
    const { db } = made
    const originals = ['v = 1', 's CONTAINS 1', 'c = 1'].map(
      (where) => `SELECT * FROM t WHERE ${where} ALLOW FILTERING`,
    )
    const copies: string[] = []
    for (const cql of originals) copies.push((await db.applyAlternative(cql, 'table')).query)
    const counts: number[][] = []
    for (const seconds of [99, 1, 100, 100]) {
      made.sleep(seconds)
      const rows = await Promise.all(copies.map((cql) => rowsOf(db, cql)))
      expect(rows).toEqual(await Promise.all(originals.map((cql) => rowsOf(db, cql))))
      counts.push(rows.map(({ length }) => length))
    }
    expect(counts.join(' ')).toBe('3,2,3 2,2,2 2,1,2 1,1,2')
  })

  const WIDE = `CREATE TABLE t (k int PRIMARY KEY, v text, body text);
    ${inserts(40, (n) => `INSERT INTO t (k, v, body) VALUES (${n}, 'v${n % 2}', '${'x'.repeat(20_000)}')`)}`

  test('is filled in batches, and is gone if that is cancelled, closed or fails', async () => {
    const made = await start(WIDE)
    const cql = "SELECT * FROM t WHERE v = 'v1' ALLOW FILTERING"
    const tables = () => made.db.schema.keyspaces[0].tables.map(({ name }) => name)
    const controller = new AbortController()
    const cancelled = made.db.applyAlternative(cql, 'table', [], {
      signal: controller.signal,
      onProgress: () => controller.abort(),
    })
    await expect(cancelled).rejects.toMatchObject({ code: 'cancelled' })
    expect(tables()).toEqual(['t'])

    await expect(
      made.db.applyAlternative(cql, 'table', [], { onProgress: () => void made.db.close() }),
    ).rejects.toThrow()
    await made.reopen()
    expect(tables()).toEqual(['t'])

    const { db } = made
    await db.execute('INSERT INTO t (k, v) VALUES (99, ?)', ['v'.repeat(70_000)])
    await expect(db.applyAlternative(cql, 'table')).rejects.toThrow(/Key length/)
    expect(tables()).toEqual(['t'])

    await db.execute('DELETE FROM t WHERE k = 99')
    const fractions: unknown[] = []
    const { query } = await db.applyAlternative(cql, 'table', [], {
      onProgress: ({ fraction }) => fractions.push(fraction),
    })
    expect(fractions.length).toBeGreaterThan(2)
    expect(await rowsOf(db, query)).toEqual(await rowsOf(db, cql))
  })
})

describe('trials', () => {
  const filesOf = ({ directory }: Database) => readdirSync(directory, { recursive: true }).sort()

  test('rank by what Cassandra would read, and change nothing', async () => {
    const { db } = await start(USERS)
    const [schema, files] = [db.schema, filesOf(db)]
    const fractions: number[] = []
    const trials = await db.tryAlternatives('SELECT * FROM users WHERE email = ?', ['e1'], {
      cluster: { nodes: 5 },
      onProgress: ({ fraction = NaN }) => fractions.push(fraction),
    })
    const lines = trials.map(({ rank, alternative, figures: f }) =>
      [
        rank,
        alternative.id,
        f?.rowsRead,
        f?.nodesAsked,
        f?.rowsReturned,
        f?.writesPerWrite,
        f?.readsBeforeWrite,
        !!f?.bytesAdded,
      ].join(' '),
    )
    expect(lines).toEqual([
      '1 table 3 1 3 2 true true',
      '2 view 3 1 3 2 true true',
      '3 sai 3 5 3 2 false true',
      '4 sasi 3 5 3 2 false true',
      '5 legacy 3 5 3 2 false true',
      '6 filtering 300 5 3 1 false false',
    ])
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b))
    expect(db.schema).toBe(schema)
    expect(filesOf(db)).toEqual(files)
  })

  test.each(['', ' LIMIT 300'])('put an index that hurts behind a scan%s', async (limit) => {
    const { db } = await start(NODES)
    const trials = await db.tryAlternatives(`SELECT DISTINCT id, every FROM nodes WHERE expiry > 1700001000${limit}`)
    const ids = trials.map(({ alternative }) => alternative.id)
    expect(trials.map(({ figures }) => figures?.rowsReturned)).toEqual(ids.map(() => (limit ? 300 : 384)))
    expect(ids.indexOf('filter-in-application')).toBeLessThan(ids.indexOf('as-it-is'))
    expect(ids).toContain('known-keys')
    expect(trials.filter(({ rank }) => !rank).map(({ alternative }) => alternative.id)).toEqual(['cache'])
  })

  test('go on after one fails, and beside other statements', async () => {
    const { db } = await start(USERS)
    await db.execute("INSERT INTO users (login, email) VALUES ('long', ?)", ['x'.repeat(70_000)])
    const writes: Promise<unknown>[] = []
    const trials = await db.tryAlternatives("SELECT * FROM users WHERE email = 'e1'", [], {
      onProgress: ({ activity }) => {
        if (activity.startsWith('Trying'))
          writes.push(db.execute("INSERT INTO users (login, email) VALUES (?, 'e1')", [`w${writes.length}`]))
      },
    })
    const byId = new Map(trials.map((trial) => [trial.alternative.id, trial]))
    expect(byId.get('table')).toEqual({ alternative: expect.anything(), failure: expect.stringMatching(/Key length/) })
    expect(byId.get('filtering')?.figures?.rowsReturned).toBe(3)
    await Promise.all(writes)
    expect(await rowsOf(db, "SELECT login FROM users WHERE email = 'e1' ALLOW FILTERING")).toHaveLength(
      3 + writes.length,
    )
  })

  test.each(['cancel', 'close'])('leave no snapshot after a %s', async (how) => {
    const { db } = await start(USERS)
    const controller = new AbortController()
    let hadSnapshot = false
    const trying = db.tryAlternatives('SELECT * FROM users WHERE age = 1', [], {
      signal: controller.signal,
      onProgress: ({ fraction = 0 }) => {
        if (fraction < 0.3) return
        hadSnapshot ||= readdirSync(join(db.directory, 'sibyl.snapshots')).length > 0
        if (how === 'cancel') controller.abort()
        else void db.close()
      },
    })
    await expect(trying).rejects.toMatchObject({ code: 'cancelled' })
    expect(hadSnapshot).toBe(true)
    expect(readdirSync(db.directory)).not.toContain('sibyl.snapshots')
  })
})
