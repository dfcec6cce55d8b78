import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { checkScreen } from './check-screen'
import { expect, test } from './fixtures'
import { contents, spoil } from './folder-contents'
import { ROOT } from './hosts/host'
import { CassandraFilesPage } from './pages/cassandra-files-page'

const RECORDED = join(ROOT, 'src-engine/cassandra-files/testdata')

test('a snapshot is opened, given a CONTAINS index and queried, and a node is loaded beside it', async ({
  launch,
  scratch,
}) => {
  const [books, node, directory] = ['books', 'node', 'library'].map((name) => join(scratch, name))
  cpSync(join(RECORDED, 'books'), books, { recursive: true })
  cpSync(join(RECORDED, 'node'), node, { recursive: true })
  mkdirSync(join(node, 'commitlog'))
  writeFileSync(join(node, 'commitlog/CommitLog-7-1.log'), 'unflushed')
  const visits = readdirSync(join(node, 'data/shop')).filter((name) => name.startsWith('visits'))[0]
  spoil(join(node, 'data/shop', visits, 'oa-1-big-Data.db'), 20)
  const before = [contents(books), contents(node)]

  const app = await launch(books)
  const { page, host, cql, wizard, results, rows, start } = app
  const files = new CassandraFilesPage(page)
  await expect(files.table('library.books')).toContainText('schema.cql')
  await expect(files.target).toHaveValue(/sibyl-books/)
  await files.target.fill(join(books, 'inside'))
  await cql.button('Load 1 table').click()
  await expect(files.dialog.getByRole('alert')).toContainText('only to be read')
  await files.target.fill(directory)
  await checkScreen(app, 'cassandra-files-open')
  await files.dialog.getByRole('button', { name: 'Cancel' }).click()
  await expect(start.recent.getByRole('listitem')).toHaveCount(0)
  expect(existsSync(directory)).toBe(false)

  await start.open(books)
  await expect(files.target).toHaveValue(/sibyl-books/)
  await files.dialog.getByRole('button', { name: 'Cancel' }).click()
  await expect(files.dialog).toHaveCount(0)

  await files.drop(books)
  await expect(files.target).toHaveValue(/sibyl-books/)
  await files.target.fill(directory)
  await cql.button('Load 1 table').click()
  await expect(files.outcome).toHaveText(/^Loaded 1 table, with 26 rows$/)

  await cql.button('New index…').click()
  await wizard.field('Column').selectOption('title')
  await wizard.choose('Contains')
  await expect(wizard.cql).toContainText("'mode': 'CONTAINS'")
  await wizard.create()
  await cql.tab('Query 1').click()
  await cql.run("SELECT title FROM library.books WHERE title LIKE '%ense%'")
  expect(await results.allRows()).toEqual([['Sense and Sensibility']])

  await cql.button("Load Cassandra's files").click()
  await host.chooseFolder('Choose a folder…', node)
  await expect(files.tab.getByRole('note').first()).toContainText('commit log')
  await expect(files.tab.getByRole('region', { name: 'Left out' })).toContainText('system')
  await files.table('shop.broad').getByRole('checkbox').uncheck()
  await expect(cql.button('Load 2 tables')).toBeEnabled()
  await checkScreen(app, 'cassandra-files-preview')
  await cql.button('Load 2 tables').click()
  await expect(files.outcome).toContainText('Loaded 1 of 2 tables')
  await expect(files.table('shop.visits').getByRole('alert')).toContainText('oa-1-big-Data.db')
  await checkScreen(app, 'cassandra-files-report')
  await files.table('shop.orders').getByRole('button', { name: 'Show the rows' }).click()
  await expect(rows.cell(0, 0)).toBeVisible()
  expect([contents(books), contents(node)]).toEqual(before)
})

test('files without a schema are loaded by a CQL file that the user chooses', async ({ launch, scratch }) => {
  const [books, schema] = ['books', 'library.cql'].map((name) => join(scratch, name))
  cpSync(join(RECORDED, 'books'), books, { recursive: true })
  renameSync(join(books, 'schema.cql'), schema)
  const app = await launch(books)
  const files = new CassandraFilesPage(app.page)
  await expect(files.dialog).toContainText('None found')
  await checkScreen(app, 'cassandra-files-no-schema')
  await app.host.chooseFile(schema, () => app.cql.button('Choose a CQL file…').click())
  await expect(files.table('library.books')).toContainText('library.cql')
  await files.target.fill(join(scratch, 'library'))
  await app.cql.button('Load 1 table').click()
  await expect(files.outcome).toHaveText(/^Loaded 1 table, with 26 rows$/)
})
