import { readdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { checkScreen } from './check-screen'
import { expect, test } from './fixtures'
import { StoragePage } from './pages/storage-page'

const SHOPS = ['Oslo', 'Bergen', 'Oslo', 'Tromsø', 'Oslo', 'Bergen', 'Bodø']
const ITEMS = ['Red roses', 'Climbing rose', 'Red maples', 'Ferns', 'Climbing beans', 'Water lilies']
const TABLE = `CREATE TABLE sales (shop text, id int, item text, price int, PRIMARY KEY (shop, id));
CREATE CUSTOM INDEX by_item ON sales (item) USING 'org.apache.cassandra.index.sasi.SASIIndex' WITH OPTIONS = {
  'analyzer_class': 'org.apache.cassandra.index.sasi.analyzer.StandardAnalyzer',
  'tokenization_enable_stemming': 'true', 'tokenization_normalize_lowercase': 'true'};
CREATE INDEX by_price ON sales (price) USING 'sai';`

async function loading(folder: string, rows: number) {
  const path = join(folder, 'sales.csv')
  const lines = Array.from({ length: rows }, (_, id) => `${SHOPS[id % 7]},${id},${ITEMS[id % 6]},${id % 150}`)
  await writeFile(path, lines.join('\n'))
  return `COPY sales (shop, id, item, price) FROM '${path}';`
}

test('a table is flushed, compacted and rebuilt, and its files, tombstones and terms follow', async ({
  app,
  scratch,
}) => {
  const storage = new StoragePage(app)
  const onDisk = async () => (await readdir(join(scratch, 'data', 'sstables'))).sort()
  await app.cql.run(`${TABLE} ${await loading(scratch, 1500)}
    DELETE FROM sales WHERE shop = 'Tromsø' AND id < 0; DELETE FROM sales WHERE shop = 'Oslo' AND id = 0;
    INSERT INTO sales (shop, id, item, price) VALUES ('Oslo', 9000, 'Moss', null);
    SELECT * FROM sales WHERE price = 3;`)
  await storage.open('sales')
  await expect(storage.memtable).toContainText('3 rows')
  await expect(storage.sstables).toHaveCount(1)
  await expect(storage.index('by_price')).toContainText('1 of 1 query')
  await expect(storage.index('by_item')).toContainText('0 of 1 query')
  await expect(storage.contents).toContainText('1,500 live rows in 4 partitions')
  await expect(storage.tombstones('Deleted rows')).toHaveText('1')
  await expect(storage.largestPartitions.first()).toContainText("shop = 'Oslo'")

  await storage.perform('Flush')
  await expect(storage.memtable).toContainText('Empty')
  await expect(storage.indexFiles('by_item')).toHaveText([/^\d{8}\.index\s*by_item\s*\d/, /\.index/])
  expect(await storage.fileNames()).toEqual(await onDisk())
  await checkScreen(app, 'storage')

  await storage.button('Terms of by_item').click()
  await expect.poll(() => storage.shownTerms()).toContain('rose ×499')
  await checkScreen(app, 'storage-terms')
  const jump = storage.terms.getByLabel('Jump to')
  await expect(jump).toBeFocused()
  await jump.fill('RO')
  await expect.poll(() => storage.shownTerms()).toEqual(['rose ×499', 'water ×250'])

  await storage.button('Terms of by_price').click()
  await expect.poll(() => storage.shownTerms()).toHaveLength(100)
  await storage.button('Next').click()
  await expect.poll(async () => (await storage.shownTerms())[0]).toBe('100 ×10')
  await expect(storage.button('Next')).toBeDisabled()
  await jump.fill('cheap')
  await jump.press('Enter')
  await expect(storage.terms.getByRole('alert')).toContainText("from 'cheap'")

  await jump.press('Escape')
  await expect(storage.button('Terms of by_price')).toBeFocused()

  const before = await storage.fileNames()
  await storage.perform('Rebuild by_price')
  expect((await storage.fileNames()).filter((name) => !before.includes(name))).toHaveLength(2)
  await storage.perform('Compact')
  await expect(storage.sstables).toHaveCount(1)
  expect(await storage.fileNames()).toEqual(await onDisk())

  await storage.button("shop = 'Bodø'").click()
  await expect(app.cql.editor).toHaveText("SELECT * FROM ks.sales WHERE shop = 'Bodø';")
})

test('the screen follows what happens elsewhere, and scans a large table only when asked', async ({ app, scratch }) => {
  const storage = new StoragePage(app)
  await app.cql
    .run(`CREATE TABLE sales (shop text, id int, item text, price int, look vector<float, 2>, PRIMARY KEY (shop, id));
    CREATE INDEX by_item ON sales (item); CREATE INDEX by_look ON sales (look) USING 'sai';`)
  await storage.open('sales')
  await expect(storage.section('SSTables')).toContainText('The table is empty')
  await expect(storage.button('Flush')).toBeDisabled()
  await storage.button('Terms of by_look').click()
  await expect(storage.terms).toContainText('A vector index has no terms')
  await checkScreen(app, 'storage-empty')

  await app.cql.tab('Query 1').click()
  await app.cql.write(await loading(scratch, 21_000))
  await app.cql.button('Run script').click()
  await app.cql.tab('Storage of sales').click()
  await expect(storage.section('Hidden table of by_item')).toContainText('21,000 entries')
  await expect(storage.largestPartitions).toHaveCount(0)
  await storage.button('Scan the table').click()
  await expect(storage.contents).toContainText('21,000 live rows')
  await storage.button('Terms of by_item').click()
  await expect.poll(() => storage.shownTerms()).toEqual(ITEMS.toSorted().map((item) => `${item} ×3,500`))
  await checkScreen(app, 'storage-legacy')

  await app.cql.tab('Query 1').click()
  await app.cql.run('DROP TABLE sales;')
  await app.cql.tab('Storage of sales').click()
  await expect(storage.panel).toContainText('ks.sales no longer exists')
})
