import { expect, test } from 'vitest'
import { scratchFolder } from '../support/scratch'
import { TestDatabase } from '../support/test-database'

test('a compaction that starts by itself is named until it ends', async () => {
  const { db } = await TestDatabase.create(scratchFolder())
  await db.execute('CREATE TABLE t (k int PRIMARY KEY)')
  for (let k = 0; k < 4; k++) {
    expect(await db.ask('backgroundWork', null)).toEqual([])
    await db.execute('INSERT INTO t (k) VALUES (?)', [k])
    await db.execute('FLUSH t')
  }
  expect(await db.ask('backgroundWork', null)).toEqual(['Compacting ks.t'])
  await expect.poll(() => db.ask('backgroundWork', null), { timeout: 30_000 }).toEqual([])
  await db.close()
})
