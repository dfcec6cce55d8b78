import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from './fixtures'
import { ROOT } from './hosts/host'
import { ImportPage, MOVIES } from './pages/import-page'
import { SchemaScriptPage } from './pages/schema-script-page'
import { StoragePage } from './pages/storage-page'

const TITLES: unknown[] = JSON.parse(readFileSync(MOVIES, 'utf8')).map(({ Title }: { Title: unknown }) => Title)
const MOMENT = '2025-03-01 06:00:00.125Z'

function jsonRows(directory: string, ...args: string[]) {
  const command = [join(ROOT, 'out/main/cli.js'), 'cql', directory, '--format', 'json', ...args]
  const lines = execFileSync(process.execPath, command, { encoding: 'utf8', stdio: 'pipe' }).split('\n')
  return lines.filter(Boolean).map((line) => JSON.parse(line))
}

test('from a file to an index and an exported schema, without typing any CQL', async ({ launch, scratch }) => {
  const [directory, script] = [join(scratch, 'data'), join(scratch, 'schema.cql')]
  const app = await launch()
  const { start, schema, designer, wizard, results, rows } = app
  await start.create(directory)

  await test.step('import the movies', async () => {
    expect(await new ImportPage(app.host).importFile(MOVIES, { keyspace: 'films' })).toContain('3,201 rows')
  })

  await test.step('design a second table', async () => {
    await schema.act('films', 'Create a table…')
    await designer.designReadings('readings')
    await designer.create()
    await designer.button('Add rows').click()
    await rows.settled()
    await rows.insert({ sensor: 'north', at: MOMENT, site: 'Roof', tags: "{'dawn'}", value: '1.5' })
    await rows.apply()
  })

  await test.step('build a stemmed index, and run its sample query', async () => {
    await schema.act('title', 'Create an index…')
    await wizard.choose('Words')
    await wizard.goTo('Options')
    await wizard.choose('Stem words')
    await wizard.goTo('Try it')
    await wizard.realValues.nth(1).click()
    await wizard.settled()
    const title = await wizard.text.inputValue()
    expect(TITLES).toContain(title)
    await expect(wizard.tokens('Split').first()).toHaveText(/\w+/.exec(title)?.[0] ?? '')
    expect(TITLES).toContain('Dances with Wolves')
    await wizard.text.fill('Dances with Wolves')
    await expect(wizard.tokens('Indexed')).toHaveText(['danc', 'with', 'wolv'])
    await wizard.create()
    const [, word] = /LIKE '(\w+)'/.exec(await wizard.sampleQuery.innerText()) ?? []
    await wizard.runSample()
    expect(
      (await results.allRows()).filter((row) => row.join().toLowerCase().includes(word.toLowerCase())),
    ).not.toEqual([])
    expect(await results.rowsRead()).toBeLessThan(TITLES.length / 10)
  })

  await test.step('edit a row whose key has milliseconds', async () => {
    await rows.open('readings')
    await rows.edit(0, 'value', '2.25')
    await rows.apply()
    expect(await rows.allRows()).toEqual([['north', MOMENT, 'Roof', "{'dawn'}", '2.25']])
  })

  await test.step('flush, and see the index file beside its SSTable', async () => {
    await rows.open('movies')
    await rows.edit(0, 'director', 'Unknown')
    await rows.apply()
    const storage = new StoragePage(app)
    await storage.open('movies')
    await expect(storage.sstables).toHaveCount(1)
    await storage.perform('Flush')
    await expect(storage.sstables).toHaveCount(2)
    await expect(storage.indexFiles('movies_title_idx')).toHaveCount(2)
    const onDisk = readdirSync(directory, { recursive: true, withFileTypes: true }).map(({ name }) => name)
    expect(onDisk).toEqual(expect.arrayContaining(await storage.fileNames()))
  })

  await test.step('export the schema', async () => {
    const exported = new SchemaScriptPage(app)
    await exported.open('films')
    await exported.save(script)
  })
  await app.quit()

  const copy = join(scratch, 'copy')
  jsonRows(copy, '-f', script)
  for (const table of ['columns', 'indexes']) {
    const query = ['-e', `SELECT * FROM system_schema.${table} WHERE keyspace_name = 'films'`]
    expect(jsonRows(copy, ...query)).toEqual(jsonRows(directory, ...query))
    expect(jsonRows(copy, ...query).length).toBe(table === 'columns' ? 17 + 5 : 1)
  }
  const stored = jsonRows(directory, '-e', 'SELECT row_number, title FROM films.movies')
  expect(stored.sort((a, b) => a.row_number - b.row_number).map(({ title }) => title)).toEqual(
    TITLES.map((title) => (title === null ? null : String(title))),
  )
})
