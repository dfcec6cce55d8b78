import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { checkScreen } from './check-screen'
import { CREATE_KEYSPACE, expect, test, type App } from './fixtures'
import { ImportPage, MOVIES } from './pages/import-page'

/** Runs a query in the first console. */
async function rowsOf({ cql, results }: App, query: string) {
  await cql.tab('Query 1').click()
  await cql.run(query)
  return results.allRows()
}

function write(folder: string, name: string, content: string | Buffer) {
  writeFileSync(join(folder, name), content)
  return join(folder, name)
}

test('movies.json goes into an empty directory whole, without any CQL', async ({ launch, scratch }) => {
  const app = await launch()
  await app.start.create(join(scratch, 'data'))
  const screen = new ImportPage(app.host)
  await screen.open()
  await checkScreen(app, 'import-empty')
  await screen.choose(MOVIES)
  await screen.into({ keyspace: 'films' })
  await expect(screen.importButton).toHaveText('Import 3,201 rows')
  await expect(screen.cql).toContainText(/CREATE KEYSPACE films .*CREATE TABLE films\.movies .*KEY \(row_number\)/s)
  await expect(screen.choice('Type of Release Date')).toHaveValue('date')
  await checkScreen(app, 'import')

  expect(await screen.run()).toBe('Imported 3,201 rows into films.movies')
  await expect(screen.headline).toBeFocused()
  await checkScreen(app, 'import-done')
  await screen.button('Show the rows').click()
  await expect(app.cql.tab('movies')).toHaveAttribute('aria-selected', 'true')
  expect(await rowsOf(app, 'SELECT count(*), count(title) FROM films.movies')).toEqual([['3201', '3200']])
})

test('each doubt comes with its answer, and rejected rows change nothing until accepted', async ({ app, scratch }) => {
  const lines = ['Town;Zip;Day;Size;Note', 'Köln;00501;03/04/2025;1,5;a', 'Köln;00502;05/06/2025;2,25;b']
  const text = [...lines, 'Bern;03001;07/08/2025;large;c', 'Köln;00501;03/04/2025;4,5;d', ''].join('\r\n')
  const screen = new ImportPage(app.host)
  await screen.open()
  await screen.choose(write(scratch, 'Town list.csv', Buffer.from(text, 'latin1')))
  await expect(screen.notes).toContainText([/UTF-8/])
  await expect(screen.importButton).toBeDisabled()
  await screen.button(/Windows-1252/).click()
  await expect(screen.notes).toContainText([/03\/04\/2025/])
  await expect(screen.importButton).toBeDisabled()
  await checkScreen(app, 'import-question')
  await screen.button(/^Day first/).click()
  await expect(screen.choice('Date order').locator(':checked')).toHaveText('Day first')

  await screen.choice('Type of Size').selectOption({ label: 'Another type…' })
  await screen.box('Type of Size').fill('lisst<')
  await expect(screen.problems).toContainText('not a CQL type')
  await screen.box('Type of Size').fill('decimal')
  await screen.choice('Key part of Town').selectOption('Partition')
  await screen.choice('Key part of Zip').selectOption('Clustering')
  await screen.root.getByRole('checkbox', { name: 'Note' }).uncheck()
  await screen.box('Column for Town').fill('Place')
  await expect(screen.cql).toContainText('size decimal, PRIMARY KEY ("Place", zip)')
  await screen.button('First rows').click()
  await expect(screen.firstRows.getByRole('row').nth(1)).toContainText('Köln')
  await checkScreen(app, 'import-rows')

  expect(await screen.run()).toBe('Nothing was imported: 2 rows of 4 cannot be stored')
  await expect(screen.rejected).toHaveText([/^4.*large/, /^5.*line 2/])
  await expect(app.schema.item('town_list')).toHaveCount(0)
  await checkScreen(app, 'import-rejected')
  await screen.button('Use a row number as the key').click()
  await expect(screen.cql).toContainText('PRIMARY KEY (row_number)')
  await screen.choice('Key part of Town').selectOption('Partition')
  await screen.choice('Key part of Zip').selectOption('Clustering')
  await screen.run()
  await screen.button('Keep the last row of each key').click()
  await screen.button('Import without these rows').click()
  await expect(screen.headline).toHaveText('Imported 2 rows into ks.town_list')
  await expect(screen.rejected).toHaveText([/^4.*large/])
  expect(await rowsOf(app, 'SELECT * FROM town_list')).toEqual([
    ['Köln', '00501', '2025-04-03', '4.5'],
    ['Köln', '00502', '2025-06-05', '2.25'],
  ])
})

test('a dropped file is mapped to an existing table, which asks first and outlasts a restart', async ({
  launch,
  scratch,
}) => {
  let app = await launch()
  await app.start.create(join(scratch, 'data'))
  await app.cql.run(`${CREATE_KEYSPACE} CREATE TABLE sums (id int PRIMARY KEY, formula text);
    INSERT INTO sums (id, formula) VALUES (1, 'old'); INSERT INTO sums (id, formula) VALUES (3, 'kept')`)
  let screen = new ImportPage(app.host)
  await screen.open()
  await screen.drop('more.tsv', "ID\tCell\n1\t'=A1\n2\t<b>x</b>\n")
  await screen.into({ table: 'sums' })
  await expect(screen.problems).toContainText('ks.sums exists')
  await expect(screen.importButton).toBeDisabled()

  await screen.choose(write(scratch, 'more.tsv', "ID\tCell\n1\t'=A1\n2\t<b>x</b>\n"))
  await screen.choice('Table').selectOption('sums')
  await expect(screen.choice('Column for Cell').locator(':checked')).toHaveText('Choose…')
  await screen.choice('Column for Cell').selectOption({ label: '(left out)' })
  await expect(screen.importButton).toBeEnabled()
  await screen.choice('Column for Cell').selectOption('formula')
  await screen.root.getByRole('checkbox', { name: 'Undo the formula guard' }).check()
  await expect(screen.columns).toContainText('=A1 · <b>x</b>')
  await expect(screen.importButton).toBeEnabled()
  await checkScreen(app, 'import-existing')
  await app.quit()

  app = await launch(join(scratch, 'data'))
  screen = new ImportPage(app.host)
  await screen.importButton.click()
  await app.page.getByRole('dialog', { name: 'Import into ks.sums?' }).getByText('Import the rows').click()
  await expect(screen.headline).toHaveText('Imported 2 rows into ks.sums')
  expect((await rowsOf(app, 'SELECT * FROM ks.sums')).sort()).toEqual([
    ['1', '=A1'],
    ['2', '<b>x</b>'],
    ['3', 'kept'],
  ])
})

test('an SQLite table is chosen, and a cancelled import leaves nothing', async ({ app, scratch }) => {
  const path = join(scratch, 'shop.db')
  const sqlite = new DatabaseSync(path)
  sqlite.exec(`CREATE TABLE items (id INTEGER PRIMARY KEY, name TEXT); INSERT INTO items VALUES (7, 'nail');
    CREATE TABLE sales AS WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c LIMIT 100000)
      SELECT n, 'sale ' || n AS label FROM c`)
  sqlite.close()
  const screen = new ImportPage(app.host)
  await screen.open()
  await screen.choose(path)
  await screen.button('Import sales').click()
  await expect(screen.importButton).toHaveText('Import 100,000 rows')
  await expect(screen.importButton).toBeEnabled()
  // Both clicks are made in the page, so that the import cannot end between them.
  await screen.importButton.evaluate(async (button: HTMLElement) => {
    button.click()
    await new Promise(requestAnimationFrame)
    ;(button.previousElementSibling as HTMLElement).click()
  })
  await expect(screen.notes).toContainText(['cancelled, and nothing has changed'])
  await expect(app.schema.item('sales')).toHaveCount(0)
  await checkScreen(app, 'import-cancelled')

  await screen.choice('SQLite table').selectOption('items')
  expect(await screen.run()).toBe('Imported 1 row into ks.items')
  expect(await rowsOf(app, 'SELECT * FROM items')).toEqual([['7', 'nail']])
})
