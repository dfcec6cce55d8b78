import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { checkScreen } from './check-screen'
import { expect, test, type App } from './fixtures'
import { ROOT } from './hosts/host'

const CSV = join(ROOT, 'node_modules/vega-datasets/data/zipcodes.csv')
const QUERY = "SELECT zip, city FROM zips WHERE county = 'Suffolk'"
const MATCHES = readFileSync(CSV, 'utf8')
  .split(/\r?\n/)
  .filter((line) => line.endsWith(',Suffolk')).length

function loadZips({ cql }: App) {
  return cql.run(`CREATE TABLE zips (zip text PRIMARY KEY, latitude double, longitude double, city text, state text, county text);
COPY zips (zip, latitude, longitude, city, state, county) FROM '${CSV.replaceAll("'", "''")}' WITH HEADER = true;`)
}

async function analyze({ cql, explain }: App, query: string) {
  await cql.write(query)
  await cql.button('Explain analyze').click()
  await explain.idle()
}

test('a query is explained, gets its index, and the plans are compared, exported and opened again', async ({
  app,
  scratch,
}) => {
  const { cql, explain, schema, results } = app
  await loadZips(app)
  await cql.attempt(QUERY)
  await results.root.getByRole('button', { name: 'Explain', exact: true }).click()
  await expect(explain.findings).toContainText("county = 'Suffolk'")
  await explain.button('Analyze').click()
  await expect(explain.operators).toContainText(`${MATCHES} rows`)
  await expect(explain.operators).toContainText('TableScan')
  await checkScreen(app, 'explain-plan')

  await explain.applyFix('SAI index on county')
  await expect(schema.item('zips_county_idx')).toContainText('SAI')
  await expect(explain.compared('Indexes searched')).toHaveText(['–', 'zips_county_idx'])
  await expect(explain.compared('Rows read')).toContainText(['42,049', 'less'])
  await expect(explain.compared('Rows returned')).toHaveText([`${MATCHES}`, `${MATCHES}`])
  await expect(explain.compared('Removed').filter({ hasText: 'TableScan' })).toHaveCount(1)
  await expect(explain.compared('Added').filter({ hasText: 'IndexSearch' })).toHaveCount(1)
  await checkScreen(app, 'explain-compare')

  const exported = async (format: string, extension: string) => {
    const path = join(scratch, `plan.${extension}`)
    expect(await explain.export(format, path)).toBe(`plan-3.${extension}`)
    return readFileSync(path)
  }
  const json = JSON.parse(String(await exported('JSON, which opens again', 'json')))
  expect(json).toMatchObject({
    version: 1,
    chosen: { id: 'index:zips_county_idx' },
    root: { actual: { rows: MATCHES } },
  })
  expect(String(await exported('Text', 'txt'))).toContain('IndexSearch zips_county_idx')
  expect(String(await exported('HTML report', 'html'))).toContain('<b>IndexSearch</b> zips_county_idx')
  const svg = String(await exported('SVG picture', 'svg'))
  expect(svg).toContain('IndexSearch zips_county_idx')
  const png = await exported('PNG picture', 'png')
  const [width, height] = (/width="(\d+)" height="(\d+)"/.exec(svg) ?? []).slice(1).map(Number)
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([
    'PNG',
    2 * width,
    2 * height,
  ])
  expect(png.length, 'a blank picture would be far smaller').toBeGreaterThan(50_000)

  await explain.view('Plan')
  const shown = await explain.operators.innerText()
  await cql.button('New tab').click()
  await cql.button('Plans').click()
  await explain.open(join(scratch, 'plan.json'))
  await expect(explain.root).toContainText('Opened from plan.json')
  expect(await explain.operators.innerText()).toBe(shown)
})

test("an index that hurts is passed over, and Cassandra's plan runs on a cluster of the user's size", async ({
  app,
}) => {
  const { cql, explain } = app
  await loadZips(app)
  await cql.run("CREATE INDEX ON zips (latitude) USING 'sai'")
  await analyze(app, 'SELECT zip FROM zips WHERE latitude > 20')
  await expect(explain.operators).toContainText('TableScan')
  await expect(explain.cluster).toContainText('zips_latitude_idx')
  await expect(explain.findings.getByRole('article')).toHaveCount(1)

  await explain.operators.getByRole('button', { name: 'Table', exact: true }).click()
  await checkScreen(app, 'explain-table')
  await explain.cluster.getByLabel('Nodes').fill('30')
  await explain.button('Update').click()
  await expect(explain.cluster).toContainText('481')
  await explain.button("Run Cassandra's plan").click()
  await expect(explain.compared('Plan').last()).toContainText('zips_latitude_idx (forced)')
  const [before, after] = await explain.compared('Rows returned').allInnerTexts()
  expect(after).toBe(before)
})

test('alternatives are tried without a change to the data, and one is applied', async ({ app }) => {
  const { explain, schema } = app
  await loadZips(app)
  await analyze(app, QUERY)
  await explain.view('Alternatives')
  await explain.button('Try them').click()
  await expect(explain.button('Try them again')).toBeEnabled()
  const trials = explain.alternatives.locator('tbody')
  await trials.first().getByRole('button').click()
  await expect(trials.first()).toContainText('zips_by_county')
  await expect(trials.last()).toContainText('42,049')
  await expect(schema.items.filter({ hasText: /zips_/ })).toHaveCount(0)
  await checkScreen(app, 'explain-alternatives')

  await trials.first().getByRole('button', { name: 'Apply' }).click()
  await expect(schema.item('zips_by_county')).toBeVisible()
  await expect(explain.compared('Nodes asked')).toContainText(['9 of 9', '1 of 9'])
  await expect(explain.compared('Rows returned')).toHaveText([`${MATCHES}`, `${MATCHES}`])
})

test("a bad plan file is refused by name, and a file's CQL runs only with consent", async ({ app, scratch }) => {
  const { cql, explain, schema } = app
  await cql.run("CREATE TABLE t (id int PRIMARY KEY, v text); INSERT INTO t (id, v) VALUES (1, 'a');")
  await analyze(app, "SELECT * FROM t WHERE v = '<img src=x onerror=alert(1)>'")
  await expect(explain.operators).toContainText('<img src=x onerror=alert(1)>')
  const path = join(scratch, 'plan.json')
  await explain.export('JSON, which opens again', path)
  const text = readFileSync(path, 'utf8')
  const open = async (name: string, content: string) => {
    writeFileSync(join(scratch, name), content)
    await explain.open(join(scratch, name))
  }

  await open('cut.json', text.slice(0, 200))
  await expect(explain.error).toContainText(/cut\.json.*cut short/)
  await open('postgres.json', '[{"Plan": {"Node Type": "Seq Scan"}}]')
  await expect(explain.error).toContainText('postgres.json is not a Sibyl plan')

  const withFix = (statement: string) => {
    const plan = JSON.parse(text)
    plan.findings[0].fixes = [{ title: 'Tidy up', statements: [statement], destructive: false }]
    return JSON.stringify(plan)
  }
  await open('truncate.json', withFix('TRUNCATE ks.t'))
  await explain.applyFix('Tidy up')
  await expect(explain.error).toContainText('This fix was not run')
  await open('drop.json', withFix('DROP TABLE ks.t'))
  await expect(explain.root).toContainText('Opened from drop.json')
  await explain.applyFix('Tidy up')
  await expect(explain.dialog).toContainText('This drops the table ks.t with all its rows')
  await explain.dialog.getByRole('button', { name: 'Cancel' }).click()
  await cql.button('Plans').click()
  await cql.run('SELECT v FROM t')
  expect(await app.results.allRows()).toEqual([['a']])
  await expect(schema.item('t')).toBeVisible()
})

test('a shorter life for tombstones is applied only with consent', async ({ app }) => {
  const { cql, explain } = app
  const ids = Array.from({ length: 1100 }, (_, id) => id)
  await cql.run(`CREATE TABLE q (p int, c int, PRIMARY KEY (p, c)); DELETE FROM q WHERE p = 1 AND c IN (${ids});`)
  await analyze(app, 'SELECT c FROM q WHERE p = 1')
  await explain.applyFix('Keep tombstones for three hours')
  await expect(explain.dialog).toContainText('brings deleted rows back')
  await checkScreen(app, 'explain-consent')
})
