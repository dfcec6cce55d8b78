import { expect, test } from 'vitest'
import { planIds } from '../support/every-plan'
import { ANALYZERS, SASI } from '../support/scratch'
import { load, nodeOf, nodesOf, shapeOf } from './explained'
import { numbers, openInKeyspace, repeat, run, sasiIndex } from './open-table'

async function events() {
  const db = await openInKeyspace()
  await run(
    db,
    `CREATE TABLE t (k int, c int, d int, s int STATIC, v int, w int, tags set<text>, bio text, e vector<float, 2>, PRIMARY KEY (k, c, d));
     CREATE INDEX v ON t (v) USING 'sai'; CREATE INDEX tags ON t (tags) USING 'sai'; CREATE INDEX w ON t (w);
     CREATE INDEX e ON t (e) USING 'sai' WITH OPTIONS = {'similarity_function': 'euclidean'};
     CREATE CUSTOM INDEX bio ON t (bio) USING ${SASI} WITH OPTIONS = {'analyzer_class': '${ANALYZERS}.StandardAnalyzer',
       'tokenization_locale': 'en', 'tokenization_enable_stemming': 'true', 'tokenization_normalize_lowercase': 'true'};`,
  )
  await load(db, 't (k, c, d, s, v, w, tags, bio, e)', 2000, (i) => [
    ...[i % 100, Math.floor(i / 100), 0, i % 100, i % 200, i, `"{'a${i % 10}', 'b${i % 7}'}"`],
    ...[i % 50 ? 'sits' : 'Runs far', `"[${i}, 0]"`],
  ])
  return db
}

test('each kind of query has its operators, which count the rows that it gives', async () => {
  const db = await events()
  for (const [cql, shape] of [
    ['* FROM t', 'Fetch(TableScan)'],
    ['* FROM t WHERE token(k) > 0', 'Fetch(TableScan)'],
    ['* FROM t WHERE k IN (1, 2)', 'Fetch(PartitionRead)'],
    ['* FROM t WHERE k = 1 AND c > 5 ORDER BY c DESC LIMIT 3', 'Limit(Fetch(ClusteringSlice))'],
    ['* FROM t WHERE k IN (1, 2) ORDER BY c LIMIT 3', 'Limit(Sort(Fetch(PartitionRead)))'],
    ['* FROM t WHERE v = 5', 'Fetch(IndexSearch)'],
    ['* FROM t WHERE w = 5', 'Fetch(IndexSearch)'],
    ['* FROM t WHERE w = 5 AND s = 5 ALLOW FILTERING', 'Filter(Fetch(IndexSearch))'],
    ["* FROM t WHERE tags CONTAINS 'a1' AND tags CONTAINS 'b1'", 'Fetch(Intersection(IndexSearch, IndexSearch))'],
    ['* FROM t WHERE s = 5 ALLOW FILTERING', 'PartitionRows(Fetch(Filter(TableScan)), Fetch(PartitionRead))'],
    ['* FROM t WHERE (c, d) > (17, 0) ALLOW FILTERING', 'Filter(Fetch(TableScan))'],
    ['* FROM t PER PARTITION LIMIT 2', 'PerPartitionLimit(Fetch(TableScan))'],
    ['DISTINCT k, s FROM t WHERE s < 9 ALLOW FILTERING', 'Distinct(Fetch(Filter(TableScan)))'],
    ['k, max(v) FROM t GROUP BY k LIMIT 7', 'Limit(Group(Fetch(TableScan)))'],
    ['count(*) FROM t WHERE v = 5', 'Aggregate(Fetch(IndexSearch))'],
    ['k FROM t ORDER BY e ANN OF [3, 0] LIMIT 4', 'NearestSearch'],
    ['k FROM t WHERE v = 5 ORDER BY e ANN OF [3, 0] LIMIT 4', 'NearestSearch(Fetch(IndexSearch))'],
    ['* FROM t WHERE v > 5 AND v < 3', 'NoRows'],
    ['* FROM t WHERE k IN ()', 'NoRows'],
    ['* FROM system_schema.tables', 'Fetch(TableScan)'],
  ]) {
    const plan = await db.explain(`SELECT ${cql}`, [], { analyze: true })
    const { rows } = await db.execute(`SELECT ${cql}`)
    expect([shapeOf(plan.root), plan.root.actual?.rows], cql).toEqual([shape, rows.length])
    expect(
      nodesOf(plan.root).filter(({ actual }) => !actual),
      cql,
    ).toEqual([])
    expect(JSON.parse(JSON.stringify(plan)), cql).toStrictEqual(plan)
    expect(
      nodesOf((await db.explain(`SELECT ${cql}`)).root).filter(({ actual }) => actual),
      cql,
    ).toEqual([])
  }
})

test('EXPLAIN is a statement, whose rows are the plan as text', async () => {
  const db = await events()
  const [{ rows, columns, plan }] = await run(db, 'explain /* why */ SELECT k FROM t WHERE v = 5 ; -- done')
  expect([columns, plan?.statement]).toEqual([[{ name: 'plan', type: 'text' }], 'SELECT k FROM t WHERE v = 5'])
  expect(rows.flat().slice(0, 3)).toEqual([
    'Fetch rows  (estimated 10 rows)',
    '└─ IndexSearch v  (estimated 10 rows)',
    '       v = 5',
  ])
  await expect(db.execute('EXPLAIN DROP TABLE t')).rejects.toThrow('Only a query or a write can be explained')
  await expect(db.explain('SELECT nothing FROM t')).rejects.toThrow('Undefined column name nothing')
})

test('bound values are spelled out, and a pattern shows its analyzed terms', async () => {
  const db = await events()
  const plan = await db.explain('SELECT k FROM t WHERE bio LIKE :p AND v>:v AND d IN :ds LIMIT :n', {
    p: "Running FAR's",
    v: -1,
    ds: [0, 1],
    n: 5,
  })
  expect(plan.statement).toBe("SELECT k FROM t WHERE bio LIKE 'Running FAR''s' AND v> -1 AND d IN (0, 1) LIMIT 5")
  expect(nodeOf(plan, 'IndexSearch').predicates).toEqual([
    { column: 'bio', cql: "bio LIKE 'Running FAR''s'", terms: ['run', 'far'] },
  ])
})

test('stale candidates, tombstones, SSTables and blocks are counted', async () => {
  const db = await openInKeyspace()
  await run(db, "CREATE TABLE t (k int PRIMARY KEY, v int, x int); CREATE INDEX v ON t (v) USING 'sai';")
  await load(db, 't (k, v, x)', 20_000, (k) => [k, k % 2000, 0])
  await run(db, 'UPDATE t SET v = -1 WHERE k IN (7, 2007, 4007); FLUSH; DELETE FROM t WHERE k IN (6007, 8007);')
  const plan = await db.explain('SELECT x FROM t WHERE v = 7', [], { analyze: true })
  expect(nodeOf(plan, 'Fetch').actual).toMatchObject({ rows: 5, staleCandidates: 3, tombstones: 2 })
  expect(nodeOf(plan, 'IndexSearch').actual).toMatchObject({ rows: 10, sstablesTouched: 1, sstablesSkipped: 1 })

  const blocks = async (where: string) =>
    nodesOf((await db.explain(`SELECT x FROM t ${where}`, [], { analyze: true })).root).reduce(
      (sum, { actual }) => sum + Number(actual?.blocksRead),
      0,
    )
  const [all, one] = [await blocks(''), await blocks('WHERE k = 9')]
  expect(one).toBeGreaterThan(0)
  expect(all).toBeGreaterThan(2 * one)
})

test.each([
  ['v = 5 AND d = 0', ['d = 0']],
  ['v = 5 AND w = 5', ['w = 5']],
  ['s > 1 AND s < 4 AND c = 1', ['c = 1', 's > 1 AND s < 4']],
  ['k = 1 AND d = 0', ['d = 0']],
  ["v = 5 AND tags CONTAINS 'a5'", undefined],
  ['k = 1 AND c > 0', undefined],
])('WHERE %s is explained without ALLOW FILTERING, and blames %j', async (where, blamed) => {
  const db = await events()
  const cql = `SELECT k FROM t WHERE ${where}`
  expect((await db.explain(cql)).filtering).toEqual(blamed && { allowed: false, blamed })
  expect((await db.explain(`${cql} ALLOW FILTERING`)).filtering).toEqual(blamed && { allowed: true, blamed })
  expect(
    await db.execute(cql).then(
      () => false,
      () => true,
    ),
  ).toBe(blamed !== undefined)
})

test('explaining a write checks it, and does not perform it', async () => {
  const db = await openInKeyspace()
  await run(
    db,
    `CREATE TABLE t (k int PRIMARY KEY, v int); CREATE TABLE n (k int PRIMARY KEY, n counter); ${repeat(3, (k) => `INSERT INTO t (k, v) VALUES (${k}, 1);`)}
     CREATE MATERIALIZED VIEW by_v AS SELECT * FROM t WHERE v IS NOT NULL AND k IS NOT NULL PRIMARY KEY (v, k);`,
  )
  for (const [cql, shape] of [
    ['INSERT INTO t (k, v) VALUES (9, 1) IF NOT EXISTS', 'Write(PartitionRead)'],
    ['DELETE FROM t WHERE k IN (0, 1)', 'Write(PartitionRead)'],
    ['UPDATE n SET n = n + 1 WHERE k = 1', 'Write(PartitionRead)'],
    [
      'BEGIN BATCH DELETE FROM t WHERE k = 0; UPDATE t SET v = 2 WHERE k = 1 APPLY BATCH',
      'Batch(Write(PartitionRead), Write(PartitionRead))',
    ],
  ]) {
    const [{ plan }] = await run(db, `EXPLAIN ANALYZE ${cql};`)
    expect([plan && shapeOf(plan.root), plan?.analyzed, plan?.statement]).toEqual([shape, false, cql])
  }
  expect([await numbers(db, 'SELECT k FROM by_v WHERE v = 1'), await numbers(db, 'SELECT k FROM n')]).toEqual([
    [0, 1, 2],
    [],
  ])
  await expect(db.explain('UPDATE t SET v = ? WHERE k = 1', ['one'])).rejects.toThrow('Invalid value bound for "v"')
})

test('the model of a cluster follows its size, the replicas and the query', async () => {
  const db = await events()
  const model = async (rest: string, cluster = {}) =>
    (await db.explain(`SELECT * FROM t ${rest}`, [], { cluster })).cluster
  expect(await model('WHERE k = 1')).toMatchObject({
    access: 'partitions',
    nodesAsked: 1,
    tokenRangesAsked: 0,
    partitionsRead: 1,
  })
  expect(await model('WHERE v = 5', { nodes: 30, tokensPerNode: 4 })).toMatchObject({
    ...{ access: 'index', indexes: ['v'], nodesAsked: 30, tokenRangesAsked: 121, rowsRead: 10 },
  })
  expect(await model('WHERE token(k) > 0')).toMatchObject({ access: 'range-scan', tokenRangesAsked: 73 })
  expect(await model('LIMIT 20')).toMatchObject({ tokenRangesAsked: 2, rowsRead: 20 })
  // Cassandra prefers the legacy index, however much better SAI would do.
  expect(await model('WHERE v = 5 AND w = 5')).toMatchObject({
    indexes: ['w'],
    filteredAfterwards: ['v = 5'],
    plan: 'index:w',
  })
  await db.execute("ALTER KEYSPACE ks WITH replication = {'class': 'NetworkTopologyStrategy', 'east': 3, 'west': 2}")
  expect(await model('', { nodes: 3 })).toMatchObject({ replicationFactor: 3, nodesAsked: 1, tokenRangesAsked: 49 })
  await expect(model('', { nodes: 0 })).rejects.toThrow('A cluster has from 1 to 1000 nodes, not 0')
})

test('a needless ALLOW FILTERING is explained with the plans that the query then has', async () => {
  const db = await openInKeyspace()
  await run(
    db,
    `CREATE TABLE t (k int, c int, v int, PRIMARY KEY (k, c)); ${sasiIndex('c', 't (c)')} ${sasiIndex('v', 't (v)')}
     INSERT INTO t (k, c, v) VALUES (1, 2, 3);`,
  )
  const cql = 'SELECT v FROM t WHERE k = 1 AND c IN (0, 2) AND v IN (3, 4) ALLOW FILTERING'
  const plans = await planIds(db, cql)
  expect(plans.sort()).toEqual(['index:v', 'scan'])
  for (const plan of plans) expect((await db.execute(cql, [], { plan })).rows).toEqual([{ v: 3 }])
})
