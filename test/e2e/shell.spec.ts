import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { checkScreen } from './check-screen'
import { expect, test } from './fixtures'

test('the palette reaches commands, tabs and every part of the schema', async ({ launch }) => {
  const app = await launch()
  const { page, cql, results, palette } = app
  await expect(page.getByRole('heading', { name: 'Sibyl' })).toBeVisible()
  await checkScreen(app, 'start')
  await palette.run('sample')
  await expect(cql.editor).toBeFocused()

  await palette.search('')
  await checkScreen(app, 'palette')
  await page.keyboard.type('no such thing')
  await expect(palette.options).toHaveCount(0)
  await page.keyboard.press('Escape')
  await expect(cql.editor).toBeFocused()

  await cql.finish(() => palette.run('count deliv'))
  expect(await results.allRows()).toEqual([['60']])
  await palette.run('go tab intersection')
  await expect(cql.tab('Intersection')).toHaveAttribute('aria-selected', 'true')
  await palette.run('close tab')
  await expect(cql.tab('Intersection')).toHaveCount(0)
  await palette.run('go schema')
  await expect(app.schema.tree).toBeFocused()
  await palette.run('dark')
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark')
})

test('the tree asks before it drops or truncates, and names what goes', async ({ app }) => {
  const { page, cql, results, schema } = app
  await cql.run(`CREATE TABLE "Items" (id int PRIMARY KEY, name text);
    CREATE INDEX by_name ON "Items" (name);
    INSERT INTO "Items" (id) VALUES (1);`)
  const dialog = page.getByRole('dialog')

  await schema.item('Items').click({ button: 'right' })
  await checkScreen(app, 'tree-actions')
  await page.locator('.n-dropdown').getByText('Drop…').click()
  await expect(dialog).toContainText('DROP TABLE ks."Items"')
  await expect(dialog).toContainText('with all its rows and its index by_name')
  await checkScreen(app, 'drop')
  await page.keyboard.press('Escape')
  await expect(dialog).toHaveCount(0)
  await cql.run('SELECT id FROM "Items"')
  expect(await results.allRows()).toEqual([['1']])

  await schema.act('Items', 'Truncate…')
  await dialog.getByRole('button', { name: 'Truncate' }).click()
  await expect(page.getByText('Truncated Items')).toBeVisible()
  await cql.run('SELECT count(*) FROM "Items"')
  expect(await results.allRows()).toEqual([['0']])

  await schema.act('ks', 'Drop…')
  await dialog.getByRole('button', { name: 'Drop' }).click()
  await expect(page.getByText('No keyspaces yet')).toBeVisible()
})

test('COPY TO asks before it replaces a file, and not before it makes one', async ({ app, scratch }) => {
  const { page, cql } = app
  const path = join(scratch, 'out.csv')
  await cql.run('CREATE TABLE t (k int PRIMARY KEY); INSERT INTO t (k) VALUES (7)')
  await cql.write(`COPY t TO '${path}'`)
  await cql.runAtCursor()
  expect(readFileSync(path, 'utf8').trim()).toBe('7')
  writeFileSync(path, 'mine')
  await cql.button('Run script').click()
  await expect(page.getByRole('dialog')).toContainText(`What the file ${path} holds now`)
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click()
  await cql.run('SELECT k FROM t')
  expect(readFileSync(path, 'utf8')).toBe('mine')
})

test('tabs of every screen come back after a restart, and one whose table has gone says so', async ({
  launch,
  scratch,
}) => {
  const directory = join(scratch, 'data')
  const first = await launch(directory)
  await first.cql.run(`CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};
    CREATE TABLE ks.t (id int PRIMARY KEY, v text);`)
  const actions = [
    'Show the rows',
    'Show the storage',
    'Create an index…',
    'Create a view…',
    'Import a file…',
    'Alter…',
  ]
  for (const action of [...actions, 'Show the rows']) await first.schema.act('t', action)
  for (const action of ['Show the diagram', 'Export the schema', 'Create a type…', 'Alter…'])
    await first.schema.act('ks', action)
  await expect(first.cql.tabs).toHaveCount(11)
  const titles = await first.cql.tabs.allInnerTexts()
  await first.schema.act('ks', 'Drop…')
  await first.page.getByRole('dialog').getByRole('button', { name: 'Drop' }).click()
  await expect(first.page.getByText('No keyspaces yet')).toBeVisible()
  for (const title of titles) await first.cql.tab(title).click()
  await first.quit()

  const { cql, page } = await launch(directory)
  await expect(cql.tabs).toHaveText(titles)
  for (const title of titles) {
    await cql.tab(title).click()
    await expect(page.getByRole('tabpanel', { name: title })).toContainText(/\w/)
  }
})
