import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { checkScreen } from './check-screen'
import { expect, test } from './fixtures'
import { DiagramPage } from './pages/diagram-page'
import { SchemaScriptPage } from './pages/schema-script-page'

const SHOP = `CREATE TYPE point (lat double, lon double);
CREATE TYPE address (street text, city text, at frozen<point>);
CREATE TABLE customers (id uuid PRIMARY KEY, name text, email text, home frozen<address>, tags set<text>)
  WITH comment = 'Who buys; it''s "private"';
CREATE TABLE orders (customer uuid, placed timestamp, tier text STATIC, total decimal, ship_to frozen<address>,
  PRIMARY KEY (customer, placed));
CREATE TABLE visits (page text, day date, hits counter, PRIMARY KEY (page, day));
CREATE INDEX by_total ON orders (total) USING 'sai';
CREATE INDEX by_tag ON customers (tags);
CREATE CUSTOM INDEX by_name ON customers (name) USING 'org.apache.cassandra.index.sasi.SASIIndex'
  WITH OPTIONS = {'analyzer_class': 'org.apache.cassandra.index.sasi.analyzer.SimpleAnalyzer'};
CREATE MATERIALIZED VIEW by_email AS SELECT id, email, name FROM customers
  WHERE email IS NOT NULL AND id IS NOT NULL PRIMARY KEY (email, id);`

test('the schema is shown with its notes, copied and saved, and runs in an empty directory', async ({
  app,
  scratch,
}) => {
  const script = new SchemaScriptPage(app)
  await app.cql.run(SHOP)
  await script.open('ks')
  await expect(script.panel).toContainText('3 tables, 1 view, 3 indexes, 2 types')
  await expect(script.notes).toContainText([/Portability: .*SimpleAnalyzer/])
  await script.notes.first().getByRole('button', { name: 'by_name' }).click()
  await expect.poll(() => app.page.evaluate(() => String(getSelection()))).toContain('CREATE CUSTOM INDEX by_name')
  await checkScreen(app, 'schema-script')

  const brief = await script.copy()
  expect(brief).not.toContain('gc_grace_seconds')
  await script.panel.getByLabel('Default options').check()
  const full = await script.save(join(scratch, 'ks.cql'))
  expect(full).toContain('gc_grace_seconds = 864000')

  await app.cql.button('Close directory').click()
  await app.start.create(join(scratch, 'copy'))
  await app.cql.run(brief)
  await app.palette.run('Export the schema')
  await expect(script.panel).toContainText('All keyspaces')
  await script.panel.getByLabel('Default options').check()
  expect(await script.save(join(scratch, 'copy.cql'))).toBe(full)
})

test('the diagram is walked by keyboard, panned, exported, and still fits with forty tables', async ({
  app,
  scratch,
}) => {
  const { page, cql } = app
  const diagram = new DiagramPage(app)
  await diagram.open('ks')
  await expect(diagram.panel).toContainText('ks has no tables yet')
  await cql.tab('Query 1').click()
  await cql.run(SHOP)
  await diagram.open('ks')
  await expect(diagram.boxes).toHaveCount(9)
  await expect(diagram.links).toHaveCount(7)
  await expect(diagram.box('orders')).toContainText('frozen<address>')

  await diagram.button('Export').focus()
  await page.keyboard.press('Tab')
  await expect(diagram.selection).toContainText('view of customers')
  await page.keyboard.press('ArrowLeft')
  await expect(diagram.box('customers')).toBeFocused()
  await checkScreen(app, 'diagram')
  const fitted = await diagram.scale.innerText()
  await page.keyboard.press('+')
  await expect(diagram.scale).not.toHaveText(fitted)
  await page.keyboard.press('0')
  await expect(diagram.scale).toHaveText(fitted)
  await page.keyboard.press('Enter')
  await expect(cql.tab('customers')).toHaveAttribute('aria-selected', 'true')
  for (const [name, tab] of [
    ['by_total', 'Change by_total'],
    ['point', 'Alter point'],
  ]) {
    await diagram.open('ks')
    await diagram.box(name).dblclick()
    await expect(cql.tab(tab)).toHaveAttribute('aria-selected', 'true')
  }

  await diagram.open('ks')
  const before = await diagram.box('visits').boundingBox()
  await page.mouse.move(before.x + 20, before.y + 10)
  await page.mouse.down()
  await page.mouse.move(before.x + 80, before.y + 10, { steps: 3 })
  await page.mouse.up()
  expect((await diagram.box('visits').boundingBox()).x).toBeCloseTo(before.x + 60, 0)

  expect(await diagram.export('SVG', join(scratch, 'out.svg'))).toBe('ks.svg')
  const svg = await readFile(join(scratch, 'out.svg'), 'utf8')
  expect(svg).toContain('>frozen&lt;address&gt;</text>')
  await diagram.export('PNG', join(scratch, 'out.png'))
  const png = await readFile(join(scratch, 'out.png'))
  expect(png.readUInt32BE(16)).toBe(2 * Number(/width="(\d+)"/.exec(svg)[1]))
  expect(png.length, 'a blank picture would be far smaller').toBeGreaterThan(50_000)

  await cql.tab('Query 1').click()
  const more = Array.from({ length: 37 }, (_, n) => {
    const index = n % 4 === 0 ? `CREATE INDEX ON report_${n} (body);` : ''
    return `CREATE TABLE report_${n} (id int, at date, body text, place ${n % 5 ? 'int' : 'frozen<address>'}, PRIMARY KEY (id, at)); ${index}`
  })
  await cql.run(more.join('\n'))
  await diagram.open('ks')
  await diagram.button('Fit').click()
  await expect(diagram.boxes).toHaveCount(56)
  expect(parseInt(await diagram.scale.innerText())).toBeGreaterThanOrEqual(75)
  await checkScreen(app, 'diagram-large')
  await diagram.button('Columns').click()
  await diagram.panel.getByLabel('Go to').selectOption('report_35')
  await expect(diagram.scale).toHaveText('100%')
  const [box, canvas] = await Promise.all([diagram.box('report_35').boundingBox(), diagram.canvas.boundingBox()])
  expect(box.x + box.width / 2).toBeCloseTo(canvas.x + canvas.width / 2, -1)
  expect(box.y + box.height / 2).toBeCloseTo(canvas.y + canvas.height / 2, -1)
})
