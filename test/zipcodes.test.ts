import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { ANALYZERS, SASI, scratchFolder } from './support/scratch'
import { TestDatabase } from './support/test-database'

const FILE = resolve(import.meta.dirname, '../node_modules/vega-datasets/data/zipcodes.csv')
const ROWS = 42_049

test('a selective indexed query reads a small fraction of the rows that it reads without indexes', async () => {
  // The file quotes no field.
  const records = readFileSync(FILE, 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(','))
  expect(records).toHaveLength(ROWS)

  const { db } = await TestDatabase.create(scratchFolder())
  onTestFinished(() => db.close())
  await db.execute(
    'CREATE TABLE zips (zip text PRIMARY KEY, latitude double, longitude double, city text, state text, county text)',
  )
  await db.execute(`COPY zips (zip, latitude, longitude, city, state, county) FROM '${FILE}' WITH HEADER = true`)

  async function rowsRead(city: string, matches: RegExp) {
    const expected = records
      .filter((r) => matches.test(r[3]) && Number(r[1]) >= 39 && Number(r[1]) < 43)
      .map(([zip]) => zip)
    expect(expected.length).toBeGreaterThan(20)
    const { rows, work } = await db.execute(
      `SELECT zip FROM zips WHERE ${city} AND latitude >= 39 AND latitude < 43 ALLOW FILTERING`,
    )
    expect(rows.map(({ zip }) => zip).sort()).toEqual(expected.sort())
    expect(work.rowsRead).toBeGreaterThanOrEqual(rows.length)
    return work.rowsRead
  }

  expect(await rowsRead("city = 'Springfield'", /^Springfield$/)).toBe(ROWS)

  const options = `{'mode': 'CONTAINS', 'analyzer_class': '${ANALYZERS}.NonTokenizingAnalyzer', 'case_sensitive': 'false'}`
  await db.execute(`CREATE CUSTOM INDEX ON zips (city) USING ${SASI} WITH OPTIONS = ${options}`)
  await db.execute(`CREATE CUSTOM INDEX ON zips (latitude) USING ${SASI}`)
  expect(await rowsRead("city = 'Springfield'", /^Springfield$/i)).toBeLessThan(ROWS / 100)
  expect(await rowsRead("city LIKE '%INGFIEL%'", /ingfiel/i)).toBeLessThan(ROWS / 100)
})
