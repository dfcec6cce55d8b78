import { readdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { checkScreen } from './check-screen'
import { expect, test } from './fixtures'
import { ExportPage } from './pages/export-page'

const ORDERS = `CREATE TABLE orders (id int PRIMARY KEY, note text, total decimal);
INSERT INTO orders (id, note, total) VALUES (1, '=SUM(A1)', 1.50);
INSERT INTO orders (id, note) VALUES (2, '');`

test('a table is exported from the tree, and a refusal keeps the form', async ({ app, scratch }) => {
  const { page, cql, schema, host } = app
  const exporter = new ExportPage(host)
  await cql.run(ORDERS)
  await schema.act('orders', 'Export the rows…')
  await expect(exporter.dialog).toContainText('SELECT * FROM ks.orders;')
  await expect(exporter.format('CSV')).toBeFocused()
  await checkScreen(app, 'export')

  await host.chooseFile(join(scratch, 'orders.json'), () => page.keyboard.press('Enter'))
  await expect(exporter.dialog.getByRole('alert')).toContainText('is named as a JSON file, but the format is CSV')
  await exporter.format('SQLite').check()
  await expect(exporter.dialog.getByRole('textbox', { name: 'Table' })).toHaveValue('orders')
  await exporter.saveAs(join(scratch, 'data', 'sibyl.manifest'))
  await expect(exporter.dialog.getByRole('alert')).toContainText('that name belongs to a data directory')
  await checkScreen(app, 'export-refused')

  await exporter.format('CSV').check()
  await exporter.saveAs(join(scratch, 'orders.csv'))
  await expect(exporter.outcome).toContainText('2 rows exported')
  await expect(exporter.dialog).toContainText(/1 cell was guarded.*--unguard/)
  expect(await readFile(join(scratch, 'orders.csv'), 'utf8')).toBe(`id,note,total\n1,'=SUM(A1),1.50\n2,"",\n`)
  await expect(exporter.button('Done')).toBeFocused()
  await checkScreen(app, 'export-done')
  await page.keyboard.press('Escape')
  await expect(exporter.dialog).toBeHidden()

  await schema.act('orders', 'Export the rows…')
  await exporter.dialog.getByRole('checkbox', { name: /^Guard/ }).uncheck()
  await exporter.saveAs(join(scratch, 'orders.csv'))
  await expect(exporter.outcome).toBeVisible()
  expect(await readFile(join(scratch, 'orders.csv'), 'utf8')).toContain('1,=SUM(A1),')
})

test("a query's whole result is exported from the grid, and stopping keeps the old file", async ({ app, scratch }) => {
  const { page, cql, host } = app
  const exporter = new ExportPage(host)
  const [source, target] = [join(scratch, 'numbers.csv'), join(scratch, 'out.jsonl')]
  await writeFile(source, Array.from({ length: 60_000 }, (_, id) => `${id},${id}\n`).join(''))
  await cql.run(`CREATE TABLE numbers (id int PRIMARY KEY, n varint); COPY numbers FROM '${source}';`)
  const exportResult = async (query: string) => {
    await cql.run(query)
    await page.getByRole('button', { name: 'Export' }).first().click()
    await exporter.format('JSON Lines').check()
    await exporter.saveAs(target)
  }

  await exportResult('SELECT id FROM numbers WHERE n < 15000 ALLOW FILTERING')
  await expect(exporter.outcome).toContainText('15,000 rows exported')
  const written = await readFile(target, 'utf8')
  expect(new Set(written.trim().split('\n')).size).toBe(15_000)
  await exporter.button('Done').click()
  await expect(exporter.dialog).toBeHidden()

  // Spelling numbers of this length keeps the export running for far longer than the test waits.
  await exportResult(`SELECT n${` * ${'7'.repeat(300)}`.repeat(20)} AS long FROM numbers`)
  await expect(exporter.dialog.getByRole('progressbar')).toBeVisible()
  await expect(page.locator('.status-bar')).toContainText('Query 1: Writing out.jsonl')
  await checkScreen(app, 'export-running')
  await host.tryToQuit()
  await exporter.button('Stop').click()
  await expect(exporter.dialog).toContainText('The export was cancelled. No file was changed.')
  expect(await readFile(target, 'utf8')).toBe(written)
  expect((await readdir(scratch)).filter((name) => name.includes('partial'))).toEqual([])
})
