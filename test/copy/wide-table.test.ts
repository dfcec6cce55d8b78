import { expect, test } from 'vitest'
import { requireTable } from '../../src-engine/schema'
import { Layer } from '../../src-main/cluster/copy/layer'
import { listed } from '../limits/statements'
import { testDirectory } from './directories'
import { keyspaceCql } from './keyspace'

test('a copy can read a table whose values, write times and TTLs are over 10,000 selectors', async () => {
  const { db } = await testDirectory(
    `${keyspaceCql('ks')} CREATE TABLE ks.t (k int PRIMARY KEY, ${listed(3400, (at) => `c${at} int`)});
    INSERT INTO ks.t (k, c3399) VALUES (1, 3) USING TIMESTAMP 7`,
  )
  const { scan } = new Layer(requireTable(db.schema, { keyspace: 'ks', name: 't' }, undefined), 'ks', 'regular')
  const { rows } = await db.execute(scan, [-(2n ** 63n), 2n ** 63n - 1n])
  expect(rows).toMatchObject([{ k: 1, c0: null, c3399: 3, 'writetime(c3399)': 7n }])
})
