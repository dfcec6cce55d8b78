import { statSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { expect, test } from 'vitest'
import type { Database } from '../../src-engine/query'
import type { IndexDesign } from '../../src-engine/schema/index-design'
import { TABLE_FOLDER } from '../../src-engine/storage'
import { designIndex } from '../support/index-designs'
import { Random } from '../support/random.mjs'
import { scratchFolder } from '../support/scratch'
import { filesIn, openInKeyspace, repeat, run } from './open-table'

const ZIPCODES = resolve(import.meta.dirname, '../../node_modules/vega-datasets/data/zipcodes.csv')

async function expectCloseEstimate(db: Database, column: string, wishes: Partial<IndexDesign>) {
  const onDisk = () => filesIn(db, TABLE_FOLDER).reduce((sum, path) => sum + statSync(path).size, 0)
  const index = designIndex(db, wishes, column)
  const { bytes } = await db.ask('surveyIndex', index)
  const before = onDisk()
  const { name } = await db.ask('buildIndex', { cql: index.cql })
  const ratio = bytes / (onDisk() - before)
  expect(Math.abs(ratio - 1), index.cql).toBeLessThan(0.25)
  await db.execute(`DROP INDEX ${name}`)
}

test('the size that a sample of real rows suggests is within a quarter of the files', async () => {
  const db = await openInKeyspace()
  await run(
    db,
    `CREATE TABLE t (zip text PRIMARY KEY, latitude double, longitude double, city text, state text, county text);
     COPY t (zip, latitude, longitude, city, state, county) FROM '${ZIPCODES}' WITH HEADER = true`,
  )
  await expectCloseEstimate(db, 'state', { kind: 'sai' })
  await expectCloseEstimate(db, 'latitude', { goal: 'range' })
  await expectCloseEstimate(db, 'city', { goal: 'prefix' })
  await expectCloseEstimate(db, 'city', { goal: 'contains' })
  await expectCloseEstimate(db, 'city', { goal: 'words', stemming: true })
  await expectCloseEstimate(db, 'county', { kind: 'legacy' })
})

test('so is that of vectors, collections and SPARSE mode, in several SSTables', async () => {
  const db = await openInKeyspace()
  const random = new Random(3)
  const list = (length: number, item: () => unknown) => `"[${Array.from({ length }, item)}]"`
  await db.execute('CREATE TABLE t (k int PRIMARY KEY, at bigint, tags list<int>, v vector<float, 16>)')
  for (const first of [0, 1200]) {
    const path = join(scratchFolder(), 'rows.csv')
    const row = (k: number) => [
      k,
      random.integer(0, 2 ** 31),
      list(3, () => random.integer(0, 500)),
      list(16, () => random.fraction()),
    ]
    writeFileSync(
      path,
      repeat(1200, (k) => row(first + k).join()),
    )
    await db.execute(`COPY t (k, at, tags, v) FROM '${path}'`)
  }
  await expectCloseEstimate(db, 'at', { goal: 'range', kind: 'sasi', mode: 'SPARSE' })
  await expectCloseEstimate(db, 'tags', { goal: 'element' })
  await expectCloseEstimate(db, 'v', { goal: 'similar' })
})
