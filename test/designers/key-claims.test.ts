import { expect, test } from 'vitest'
import { parseStatement, quoteName, tokenize, type SelectStatement } from '../../src-engine/cql'
import type { Database } from '../../src-engine/query'
import { shapeOf } from '../../src-renderer/designers/model/key'
import { keyQueries } from '../../src-renderer/designers/model/key-queries'
import { sampleRows, sampleValue } from '../../src-renderer/designers/model/partition-sample'
import { isRunnable, scriptOf } from '../../src-renderer/designers/model/review'
import type { TableDesign } from '../../src-renderer/designers/model/table-design'
import { reviewNewTable } from '../../src-renderer/designers/model/table-script'
import { partsOf } from '../../src-renderer/designers/model/type-choices'
import { Random } from '../support/random.mjs'
import { openEngine, randomTable, runSteps } from './random-designs'

/** The picture abridges a user type. Each of ours has the field n. */
const literal = (sample: string) => sample.replaceAll('{…}', '{n: 1}')

async function forRandomTables(seed: number, check: (db: Database, design: TableDesign, cql: string) => Promise<void>) {
  const db = await openEngine()
  const random = new Random(seed)
  for (let made = 0; made < 80;) {
    const design = { ...randomTable(random, 't'), options: {} }
    const review = reviewNewTable(db.schema, design)
    if (!isRunnable(review)) continue
    made++
    await runSteps(db, review.steps)
    await check(db, design, scriptOf(review))
    await db.execute('DROP TABLE ks.t')
  }
}

function withValues(select: string, { columns }: TableDesign) {
  const values = (parseStatement(select).statement as SelectStatement).where.flatMap((relation) => {
    const { type } = columns.find(({ name }) => 'column' in relation && name === relation.column)
    const contains = 'operator' in relation && relation.operator === 'CONTAINS'
    const value = literal(sampleValue(contains ? partsOf(type).at(-1) : type, 0))
    return relation.kind === 'in' ? [value, value] : [value]
  })
  const markers = tokenize(select).filter(({ kind }) => kind === 'marker')
  return markers.reduceRight(
    (cql, { start, end }, place) => cql.slice(0, start) + values[place] + cql.slice(end),
    select,
  )
}

test('the engine serves, filters and refuses each query as the designer says', async () => {
  const reasons = new Set<string>()
  await forRandomTables(3, async (db, design, cql) => {
    const runs = (select: string) =>
      db.execute(select).then(
        () => true,
        () => false,
      )
    for (const { clause, verdict, reason } of keyQueries(shapeOf(design.columns, design.key))) {
      const select = withValues(`SELECT * FROM ks.t WHERE ${clause}`, design)
      const found = (await runs(select)) ? 'served' : (await runs(`${select} ALLOW FILTERING`)) ? 'filters' : 'refused'
      expect(found, cql + select).toBe(verdict)
      if (verdict === 'refused') await expect(db.execute(select)).rejects.toThrow(/only supported on the clustered/)
      reasons.add(reason)
    }
  })
  expect([...reasons].join()).toMatch(/(?=.*It skips)(?=.*After a range)(?=.*Finding a partition)(?=.*backwards)/)
})

test('the picture of a partition has its rows in the order that the engine stores them', async () => {
  let drawn = 0
  await forRandomTables(4, async (db, design, cql) => {
    const shape = shapeOf(design.columns, design.key)
    const rows = sampleRows(shape).map((row) => row.slice(0, shape.clustering.length))
    if (design.columns.some(({ type }) => type.kind === 'counter') || rows.length < 2) return
    drawn++
    await db.execute('ALTER TABLE ks.t ADD place int')
    const names = [...shape.partition, ...shape.clustering].map(({ name }) => quoteName(name))
    for (const [place, row] of rows.entries()) {
      const values = [...shape.partition.map(({ type }) => sampleValue(type, 0)), ...row].map(literal)
      await db.execute(`INSERT INTO ks.t (${names}, place) VALUES (${values}, ${place})`)
    }
    const found = await db.execute('SELECT place FROM ks.t')
    expect(
      found.rows.map(({ place }) => place),
      cql,
    ).toEqual([...rows.keys()])
  })
  expect(drawn).toBeGreaterThan(30)
})
