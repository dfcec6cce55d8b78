import { expect, test } from 'vitest'
import { numbers, openInKeyspace } from '../engine/open-table'
import { SASI } from '../support/scratch'
import { CassandraNode } from './cassandra-node'

const node = CassandraNode.forFile()

const ROWS = 600
/** Each column holds the row's number modulo this. */
const MODULI = {
  sai_few: 2,
  sai_some: 7,
  sai_many: 31,
  old_few: 3,
  old_many: 50,
  sasi_a: 5,
  sasi_b: 11,
  both: 13,
  plain: 17,
}
const INDEXES = [
  ...['sai_few', 'sai_some', 'sai_many', 'both', 's', 'd', 'tags'].map(
    (column) => `INDEX ${column}_sai ON t (${column}) USING 'sai'`,
  ),
  ...['old_few', 'old_many', 'both'].map((column) => `INDEX ${column}_old ON t (${column})`),
  ...['sasi_a', 'sasi_b'].map((column) => `CUSTOM INDEX ${column}_sasi ON t (${column}) USING ${SASI}`),
]
const PREDICATES = [...Object.keys(MODULI).map((column) => `${column} = 1`), 's = 1', 'd = 1']
const SPECIAL = [
  ...['both > 3', 'old_many > 3', 'sai_some IN (1, 2)', 'sai_some > 1 AND old_few > 1', 'sasi_a > 1 AND old_many = 1'],
  ...['tags CONTAINS 1', 'tags CONTAINS 1 AND old_few = 1', 'tags CONTAINS 1 AND sai_few = 1'],
  ...['sai_few = 1 AND sai_some = 1 AND sai_many = 1', 'sai_few = 1 AND sai_some > 0 AND d = 1'],
  ...['k = 1', 'k IN (1, 2)', 'k = 1 AND c > 5', 'k = 1 AND c = 1 AND d = 1', 'c = 1', 'token(k) > 0 AND sai_some = 1'],
]
const WHERE_CLAUSES = [
  ...PREDICATES.flatMap((one, at) => [
    one,
    `k = 1 AND ${one}`,
    ...PREDICATES.slice(0, at).map((other) => `${one} AND ${other}`),
  ]),
  ...SPECIAL,
]

const SCRIPT = [
  `CREATE TABLE t (k int, c int, d int, s int STATIC, tags set<int>, ${Object.keys(MODULI).map((name) => `${name} int`)}, PRIMARY KEY (k, c, d))`,
  ...INDEXES.map((index) => `CREATE ${index}`),
  ...Array.from({ length: ROWS }, (_, i) => {
    const values = [i % 60, i, i % 19, i % 60, `{${i % 23}}`, ...Object.values(MODULI).map((modulus) => i % modulus)]
    return `INSERT INTO t (k, c, d, s, tags, ${Object.keys(MODULI)}) VALUES (${values})`
  }),
  'FLUSH',
]

test("the model's choice of index is the one in Cassandra's trace", async () => {
  const db = await openInKeyspace(undefined, { settings: { syncPeriod: 60_000 } })
  await node.reset()
  for (const cql of SCRIPT) {
    await db.execute(cql)
    expect((await node.run(cql)).message, cql).toBeUndefined()
  }

  for (const where of WHERE_CLAUSES) {
    const cql = `SELECT k FROM t WHERE ${where} ALLOW FILTERING`
    const { cluster } = await db.explain(cql, [], { cluster: { nodes: 1, tokensPerNode: 1 } })
    const trace = (await node.trace(cql)).join('\n')
    const scanned = /Scanning with (.*)\./.exec(trace)?.[1].split(',') ?? []
    // The trace names every SAI index that serves the query, and then tells those that it takes by their matches.
    const taken = /Selecting \d+ indexes with cardinalities of (.*) out of/.exec(trace)?.[1].split(', ').map(Number)
    const context = `${where}\n${trace}\n`
    if (scanned.some((name) => name.endsWith('_sasi'))) {
      // It names one SASI index, whose searcher then uses all that serve.
      expect.soft(cluster.indexes, context).toEqual(expect.arrayContaining(scanned))
      expect
        .soft(
          cluster.indexes.filter((name) => !name.endsWith('_sasi')),
          context,
        )
        .toEqual([])
    } else {
      expect.soft(scanned, context).toEqual(expect.arrayContaining([...cluster.indexes]))
      expect.soft(cluster.indexes.length, context).toBe((taken ?? scanned).length)
      if (taken && taken.length < scanned.length) {
        const searched = where.split(' AND ').filter((predicate) => !cluster.filteredAfterwards.includes(predicate))
        const counts = await Promise.all(
          searched.map((predicate) => numbers(db, `SELECT count(*) FROM t WHERE ${predicate}`)),
        )
        expect.soft(counts.flat().sort(), context).toEqual(taken.sort())
      }
    }
    const ranges = Number(/Submitting range requests on (\d+) ranges/.exec(trace)?.[1] ?? 0)
    if (!where.includes('token')) expect.soft(cluster.tokenRangesAsked, context).toBe(ranges)
  }
  console.log(`The model's choice of index was checked against ${WHERE_CLAUSES.length} traces.`)
})
