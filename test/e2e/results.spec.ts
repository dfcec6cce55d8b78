import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { checkScreen } from './check-screen'
import { expect, test } from './fixtures'

function inserts(count: number): string {
  const rows = Array.from({ length: count }, (_, n) => `INSERT INTO numbers (p, n) VALUES (0, ${n});`)
  return ['CREATE TABLE numbers (p int, n int, PRIMARY KEY (p, n));', ...rows].join('\n')
}

test('results come a page at a time, and always say whether more exist', async ({ app: { cql, results } }) => {
  await cql.run(inserts(1700))
  await cql.run('SELECT n FROM numbers WHERE p = 0;')
  await expect(results.rowCount).toHaveText('500 rows, more exist')
  await expect(results.cell(0, 0)).toHaveText('0')
  await results.scrollToEnd()
  await expect(results.rowCount).toHaveText('1,000 rows, more exist')
  await cql.button('Load more').click()
  await expect(results.rowCount).toHaveText('1,500 rows, more exist')
  expect(await results.allRows()).toEqual(Array.from({ length: 1700 }, (_, n) => [String(n)]))

  await cql.run('SELECT n FROM numbers WHERE p = 0 AND n < 500;')
  await expect(results.rowCount).toHaveText('500 rows, no more')
  await cql.run('SELECT n FROM numbers WHERE p = 1;')
  await expect(results.rowCount).toHaveText('0 rows, no more')
})

test('the last row is reached, and rows that were passed over are read when they are needed', async ({
  app,
  scratch,
}) => {
  const { cql, results, page, host } = app
  const file = join(scratch, 'numbers.csv')
  await writeFile(file, Array.from({ length: 60_001 }, (_, n) => `0,${n}\n`).join(''))
  await cql.run(`${inserts(0)} COPY numbers (p, n) FROM '${file}'; SELECT n FROM numbers;`)
  await results.cell(0, 0).click()
  await page.keyboard.press('ControlOrMeta+End')
  await expect(results.cell(60_000, 0)).toHaveText('60000')
  await expect(results.cell(60_000, 0)).toBeFocused()
  await expect(results.cell(60_000, 0)).toBeInViewport()
  await expect(results.rowCount).toHaveText('60,001 rows, no more')

  await page.keyboard.press('Shift+ArrowUp')
  await expect(results.cell(59_999, 0)).toBeFocused()
  await expect(results.root.locator('[aria-selected=true] [col-id=row]')).toHaveText(['60000', '60001'])
  await page.keyboard.press('ControlOrMeta+Home')
  await results.cell(1, 'row').click({ modifiers: ['ControlOrMeta'] })
  await results.copyAs('JSON')
  await expect.poll(() => host.clipboard()).toBe('[\n  {"n": 1},\n  {"n": 59999},\n  {"n": 60000}\n]')
  await results.cell(0, 0).click()
  await results.copyAs('CSV')
  await expect(page.getByText('Nothing was copied. Select 50,000 rows at most')).toBeVisible()
})

test('the part that matched is marked, and the inspector has nested values, write times and TTLs', async ({ app }) => {
  const { cql, results, page, host } = app
  await cql.run(`CREATE TYPE bed (name text, size frozen<tuple<int, int>>);
CREATE TABLE plants (id int PRIMARY KEY, about text, beds map<text, frozen<bed>>);
CREATE CUSTOM INDEX ON plants (about) USING 'org.apache.cassandra.index.sasi.SASIIndex' WITH OPTIONS = {
  'analyzer_class': 'org.apache.cassandra.index.sasi.analyzer.StandardAnalyzer',
  'tokenization_enable_stemming': 'true', 'tokenization_normalize_lowercase': 'true'};
INSERT INTO plants (id, about, beds) VALUES (1, 'Climbing rose that climbs a wall', {'east': {name: 'Long bed', size: (2, 9)}})
  USING TIMESTAMP 1740808800123456 AND TTL 100000;
INSERT INTO plants (id, about) VALUES (2, 'A fern for deep shade, with fronds that uncurl late and stay green until the frosts. It climbed a stump.');`)
  await cql.run("SELECT id, beds, about AS words FROM plants WHERE about LIKE 'climbs';")
  await expect(results.cell(0, 2).locator('mark')).toHaveText(['Climbing', 'climbs'])
  await expect(results.cell(1, 2)).toHaveText('…ntil the frosts. It climbed a stump.')

  await results.cell(0, 1).dblclick()
  await expect(results.field('words').locator('mark')).toHaveCount(2)
  await expect(results.field('beds')).toContainText(/written 2025-03-01 06:00:00\.123456Z · TTL (99,\d+|100,000) s/)
  await results.field('beds').getByText('size').click()
  await expect(results.field('beds').locator('pre')).toHaveText(['Long bed', '2', '9'])
  await checkScreen(app, 'results')

  await results.cell(0, 'row').click()
  await results.cell(0, 0).click({ button: 'right' })
  await page.keyboard.press('Escape')
  await expect(results.cell(0, 0)).toBeFocused()
  await expect(page.getByRole('menu')).toHaveCount(0)
  await results.cell(0, 0).click({ button: 'right' })
  await results.choose('Copy as INSERT')
  await expect
    .poll(() => host.clipboard())
    .toBe(
      "INSERT INTO ks.plants (id, beds, about) VALUES (1, {'east': {name: 'Long bed', size: (2, 9)}}, 'Climbing rose that climbs a wall');",
    )
  await cql.run('SELECT about FROM plants;')
  await results.button('Copy').click()
  await expect(page.getByRole('menuitem', { name: "lacks a table's whole primary key" })).toBeDisabled()
})

test('a page that cannot be fetched says why, and keeps the rows so far', async ({ app: { cql, results } }) => {
  await cql.run(`${inserts(600)}\nSELECT n FROM numbers;\nDROP TABLE numbers;`)
  await cql.button('Load more').click()
  await expect(results.error).toContainText('numbers')
  await expect(results.rowCount).toHaveText('500 rows, more exist')
})

test('a script of 10,000 INSERTs has a result for each, and draws only those in view', async ({ app }) => {
  const { cql, results } = app
  await cql.run(`${inserts(10_000)}\nSELECT count(*) FROM numbers;`)
  await expect(results.scriptSummary).toContainText('10,002 statements')
  expect(await results.allRows()).toEqual([['10000']])
  const options = results.statements.getByRole('option')
  await expect(options.last()).toContainText('SELECT count(*)')
  expect(await options.count()).toBeLessThan(50)

  await results.statements.press('Home')
  await expect(results.statements.getByRole('option', { selected: true })).toContainText('CREATE TABLE numbers')
  await results.root.getByRole('checkbox', { name: 'Only rows, notes and errors' }).click()
  await expect(options).toHaveText([/SELECT count/])
})

test('null differs from empty, and values are copied exactly', async ({ app: { cql, results, host, page } }) => {
  await cql.run(`CREATE TABLE t (p int, n int, v text, big bigint, PRIMARY KEY (p, n));
INSERT INTO t (p, n, big) VALUES (0, 0, -9223372036854775807);
INSERT INTO t (p, n, v) VALUES (0, 1, '');
INSERT INTO t (p, n, v) VALUES (0, 2, 'null');
INSERT INTO t (p, n, v) VALUES (0, 3, '=1+1,
two');
SELECT v, big FROM t;`)
  expect(await results.allRows()).toEqual([
    [null, '-9223372036854775807'],
    ['', null],
    ['null', null],
    ['=1+1,↵two', null],
  ])

  await results.cell(3, 0).click()
  // The message about a copy slides over the next button, and must let a click through.
  await Promise.all([
    expect(page.locator('.n-message-wrapper')).toHaveCSS('pointer-events', 'none'),
    page.keyboard.press('ControlOrMeta+c'),
  ])
  await expect.poll(() => host.clipboard()).toBe('=1+1,\ntwo')
  await results.copyAs('CSV')
  await expect.poll(() => host.clipboard()).toBe(`v,big\n,-9223372036854775807\n"",\nnull,\n"'=1+1,\ntwo",`)

  await results.cell(1, 0).click()
  const width = await results.cell(1, 0).evaluate((cell) => cell.getBoundingClientRect().width)
  await page.keyboard.press('Alt+Shift+ArrowRight')
  await expect(results.cell(1, 0)).toHaveCSS('width', `${width + 40}px`)
  await page.keyboard.press('Enter')
  await expect(results.field('v')).toContainText('An empty value, which is not null')
  await expect(results.field('big')).toHaveText(/bigint\s*null$/)
})

test('markup in values, names and errors stays text', async ({ app: { cql, results, schema, page } }) => {
  const markup = '<marquee>a &amp; b</marquee>'
  await cql.run(`CREATE TABLE t (id int PRIMARY KEY, "${markup}" text);
INSERT INTO t (id, "${markup}") VALUES (1, '${markup}');
SELECT * FROM t;`)
  expect(await results.allRows()).toEqual([['1', markup]])
  await expect(results.headers.last()).toContainText(markup)
  await expect(schema.item(markup)).toBeVisible()
  await results.cell(0, 1).dblclick()
  await expect(results.field(markup).locator('pre')).toHaveText(markup)
  await expect(page.locator('marquee')).toHaveCount(0)

  await cql.attempt(`SELECT "${markup}!" FROM t;`)
  await expect(results.error).toContainText(markup)
  await cql.button('History').click()
  await expect(cql.history.getByRole('option').first()).toContainText(markup)
  await expect(page.locator('marquee')).toHaveCount(0)
})

test('where there are no rows, the notes get their room', async ({ app: { cql, results } }) => {
  await cql.run('CREATE TABLE t (id int PRIMARY KEY, v text);')
  await cql.run(`CREATE CUSTOM INDEX ON t (v) USING 'org.apache.cassandra.index.sasi.SASIIndex'
WITH OPTIONS = {'case_sensitive': 'false', 'ascii_only': 'true', 'normalize': 'true', 'mod': 'x', 'delimitr': 'x'};`)
  await expect(results.notes).toHaveCount(6)
  await expect(results.notes.last()).toBeInViewport()
})
