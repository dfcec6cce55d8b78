import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { CREATE_KEYSPACE, expect, test } from './fixtures'
import { ROOT } from './hosts/host'
import type { Row } from './pages/results-page'

const CSV = join(ROOT, 'node_modules/vega-datasets/data/zipcodes.csv')
const QUERY = `SELECT zip_code, latitude, longitude, city, state, county FROM zipcodes
WHERE city LIKE '%VILLE%' AND latitude >= 37.5 AND latitude < 41.5 ALLOW FILTERING;`

function comparable(rows: Row[]) {
  return rows
    .map(([zip, latitude, longitude, ...names]) => [zip, Number(latitude), Number(longitude), ...names])
    .sort(([a], [b]) => String(a).localeCompare(String(b)))
}

test('real data is loaded, searched through two indexes, and the same after a restart', async ({ launch, scratch }) => {
  const text = readFileSync(CSV, 'utf8')
  expect(text, 'splitting at commas needs a file without quotes').not.toContain('"')
  const all = text
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(','))
  const expected = all.filter(([, latitude, , city]) => /ville/i.test(city) && +latitude >= 37.5 && +latitude < 41.5)
  expect(all).toHaveLength(42_049)
  expect(expected.length, 'more than two pages').toBeGreaterThan(1000)

  const directory = join(scratch, 'zips')
  const first = await launch()
  await first.start.create(directory)
  await first.cql.run(`${CREATE_KEYSPACE}
CREATE TABLE zipcodes (zip_code text PRIMARY KEY, latitude double, longitude double, city text, state text, county text);`)
  await first.cql.run(`COPY zipcodes (zip_code, latitude, longitude, city, state, county)
FROM '${CSV.replaceAll("'", "''")}' WITH HEADER = true;`)
  await expect(first.results.root).toContainText('42,049 rows')
  await first.cql.run(`CREATE CUSTOM INDEX by_city ON zipcodes (city) USING 'org.apache.cassandra.index.sasi.SASIIndex'
WITH OPTIONS = {'mode': 'CONTAINS', 'case_sensitive': 'false',
  'analyzer_class': 'org.apache.cassandra.index.sasi.analyzer.NonTokenizingAnalyzer'};
CREATE CUSTOM INDEX by_latitude ON zipcodes (latitude) USING 'org.apache.cassandra.index.sasi.SASIIndex';`)
  await expect(first.schema.item('by_city')).toContainText('CONTAINS')
  await expect(first.schema.item('by_latitude')).toContainText('PREFIX')

  await first.cql.run(QUERY)
  const rows = await first.results.allRows()
  expect(comparable(rows)).toEqual(comparable(expected))
  expect(await first.results.rowsRead()).toBeLessThan(all.length / 10)
  await first.quit()

  const second = await launch()
  await second.start.openRecent(directory)
  await expect(second.cql.editor).toContainText("city LIKE '%VILLE%'")
  await second.cql.runAtCursor()
  expect(await second.results.allRows()).toEqual(rows)
  expect(await second.results.rowsRead()).toBeLessThan(all.length / 10)
})
