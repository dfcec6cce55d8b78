import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { askSibyl } from '../cassandra/pair'
import { cassandraAnswers } from '../support/cassandra-files'
import { copyOf, fixture, importer } from './importer'

test('the user types that Cassandra leaves out of schema.cql are taken from the SSTables', async () => {
  expect(readFileSync(fixture('nested/schema.cql'), 'utf8').match(/CREATE TYPE/g)).toHaveLength(2)
  const { now, queries } = cassandraAnswers('nested')
  const { db, run } = await importer({ now })
  const { plan, tables } = await run(fixture('nested'))
  expect(tables).toMatchObject([{ name: 'trips', state: 'loaded', rows: 2 }])
  expect(plan.warnings).toEqual([expect.stringContaining('schema.cql does not define "Key", stop and fare.')])
  for (const { cql, rows } of queries) expect((await askSibyl(db, cql)).rows).toEqual(rows)
})

test('a type that no SSTable has either is named, with the way out', async () => {
  const folder = copyOf('nested')
  for (const name of readdirSync(folder).filter((name) => /^(nb-1-|manifest)/.test(name))) rmSync(join(folder, name))
  const { tables, warnings } = await (await importer()).preview(folder)
  expect(tables[0].problems).toEqual([expect.stringMatching(/Unknown type travel\.route\..*DESCRIBE KEYSPACE/)])
  expect(warnings).toContainEqual(expect.stringMatching(/line 1 of .*Unknown type travel\.stop/))
})
