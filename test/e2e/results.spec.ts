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
  await cql.button('Copy as CSV').click()
  await expect.poll(() => host.clipboard()).toBe(`v,big\n,-9223372036854775807\n"",\nnull,\n"'=1+1,\ntwo",`)

  await results.cell(1, 0).click()
  await page.keyboard.press('Enter')
  await expect(page.getByRole('dialog')).toContainText('An empty value, which is not null')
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
  await expect(page.getByRole('dialog').locator('pre')).toHaveText(markup)
  await expect(page.locator('marquee')).toHaveCount(0)
  await page.keyboard.press('Escape')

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
