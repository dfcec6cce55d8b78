import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from './fixtures'
import { ROOT } from './hosts/host'

const script = readFileSync(join(ROOT, 'resources/sample/nursery.cql'), 'utf8')
const plants = [...script.matchAll(/VALUES \((\d+), '(.+?)', '\w+', (\d+), ([\d.]+), (\w+), \{.*\}, '(.+)'\);/g)].map(
  ([, id, name, height, price, inStock, description]) => ({
    id,
    name,
    height: +height,
    price: +price,
    inStock: inStock === 'true',
    description,
  }),
)

const READY_QUERIES: Record<string, (plant: (typeof plants)[number]) => boolean> = {
  'Prefix search': ({ name }) => /^mo/i.test(name),
  'Stemmed search': ({ description }) => /\bclimb(s|ing)?\b/i.test(description),
  Intersection: ({ description, height }) => /scented/i.test(description) && height >= 150,
  'A bad index': ({ inStock }) => inStock,
  'A wide range': ({ price }) => price > 7,
}

test("each of the sample's ready queries shows what its comment says", async ({ launch }) => {
  expect(plants).toHaveLength(300)
  const { start, cql, results } = await launch()
  await start.openSample()
  await expect(cql.tabs).toHaveText(Object.keys(READY_QUERIES))

  for (const [title, matches] of Object.entries(READY_QUERIES)) {
    await cql.tab(title).click()
    await cql.runAtCursor()
    const expected = plants.filter(matches).map(({ id, name }) => `${id} ${name}`)
    expect(expected.length).toBeGreaterThan(5)
    expect((await results.allRows()).map(([id, name]) => `${id} ${name}`).sort()).toEqual(expected.sort())
    expect((await results.rowsRead()) > plants.length / 2).toBe(expected.length > plants.length / 2)
    await expect(results.notes.filter({ hasText: 'Portability' })).toHaveCount(0)
  }
})

test('the schema tree marks keys, filters, and shows a table from the keyboard', async ({ launch }) => {
  const { start, rows, schema, page } = await launch()
  await start.openSample()
  await expect(schema.item('plant_id').getByRole('img')).toHaveAccessibleName('Partition key')
  await expect(schema.item('day').getByRole('img')).toHaveAccessibleName('Clustering column')
  await expect(schema.item('greenhouse').getByRole('img')).toHaveAccessibleName('Static column')
  await expect(schema.item('seasons')).toContainText('set<text>')

  await schema.filter.fill('QUANT')
  await expect(schema.items).toHaveText([/nursery/, /deliveries/, /quantity/])
  await schema.tree.press('ArrowDown')
  await page.keyboard.press('Enter')
  await expect(rows.rowCount).toHaveText('60 rows, no more')
  await expect(rows.headers.filter({ hasText: 'plant_id' }).getByRole('img')).toHaveAccessibleName('Partition key')
})

test('an empty directory leads, by the steps that it offers, to an indexed table', async ({ launch, scratch }) => {
  const { cql, results, schema, designer, wizard } = await launch(join(scratch, 'new'))
  await cql.button('Create a keyspace').first().click()
  await designer.name.fill('shop')
  await designer.create()
  await schema.item('Create a table…').click()
  await designer.name.fill('items')
  await designer.addColumn('name', 'text')
  await designer.create()
  await schema.item('Create an index…').click()
  await wizard.pickColumn('shop.items', 'name')
  await wizard.create()
  await expect(schema.item('items_name_idx')).toBeVisible()
  await cql.finish(() => schema.act('items', 'Count the rows'))
  expect(await results.allRows()).toEqual([['0']])
})

test("a table's actions and a result's values can be reached without a mouse", async ({ launch }) => {
  const { start, cql, results, schema, page } = await launch()
  await start.openSample()
  await schema.filter.press('Tab')
  for (const key of ['Tab', 'Tab', 'Tab', 'ArrowDown', 'Space']) await page.keyboard.press(key)
  await expect(page.getByText('Count the rows')).toBeVisible()
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowDown']) await page.keyboard.press(key)
  await cql.finish(() => page.keyboard.press('Enter'))
  await expect(results.cell(0, 0)).toHaveText('60')
  await expect(cql.editor).toBeFocused()

  await page.getByRole('separator', { name: 'Height of the editor' }).press('Tab')
  await page.keyboard.press('ArrowRight')
  await expect(results.cell(0, 0)).toBeFocused()
  await page.keyboard.press('Tab')
  await expect(cql.button('Copy')).toBeFocused()
})
