import { readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { Random } from '../support/random.mjs'
import { checkScreen } from './check-screen'
import { expect, test } from './fixtures'

const DATA = resolve('node_modules/vega-datasets/data')
const TITLES: string[] = JSON.parse(readFileSync(join(DATA, 'movies.json'), 'utf8')).map(
  ({ Title }: { Title: unknown }) => String(Title ?? ''),
)

test('a stemmed index on real titles is designed, tried, built and queried', async ({ app, scratch }) => {
  const { wizard } = app
  const path = join(scratch, 'titles.csv')
  writeFileSync(path, TITLES.map((title, id) => `${id},"${title.replaceAll('"', '""')}"\n`).join(''))
  await app.cql.run(`CREATE TABLE movies (id int PRIMARY KEY, title text); COPY movies (id, title) FROM '${path}'`)

  await app.schema.act('movies', 'Create an index…')
  await expect(wizard.button('Next')).toBeDisabled()
  await wizard.pickColumn('ks.movies', 'id')
  await expect(wizard.field('Exact value')).toHaveAccessibleDescription(/only partition key/)
  await wizard.pickColumn('ks.movies', 'title')
  await expect(wizard.field('SAI')).toBeChecked()
  await wizard.choose('Words')
  await expect(wizard.field('SASI')).toBeChecked()
  await expect(wizard.field('SAI')).toBeDisabled()
  await expect(wizard.field('SAI')).toHaveAccessibleDescription("SAI does not serve LIKE 'x' on text.")
  await expect(wizard.root).toContainText('Cassandra deprecates SASI')
  await checkScreen(app, 'wizard-search')

  await app.page.keyboard.press('ControlOrMeta+Enter')
  await wizard.field('Language').selectOption('da')
  await expect(wizard.field('Skip stop words')).toBeDisabled()
  await wizard.field('Language').selectOption('en')
  await wizard.choose('Skip stop words', 'Stem words', 'Fold to ASCII')
  await expect(wizard.field('Fold to ASCII')).toHaveAccessibleDescription(/^Sibyl only/)
  await expect(wizard.warnings).toContainText("Portability: Cassandra's SASI ignores 'ascii_only'")
  await wizard.field('Fold to ASCII').uncheck()
  await expect(wizard.warnings).toBeHidden()
  await expect(wizard.cql).toContainText("'tokenization_enable_stemming': 'true'")
  await checkScreen(app, 'wizard-options')

  await wizard.goTo('Try it')
  expect(TITLES).toContain(await wizard.text.inputValue())
  await expect(wizard.matches.first()).toBeVisible()
  await expect(wizard.figures).toContainText(
    `Distinct values${new Set(TITLES.filter(Boolean)).size.toLocaleString('en-US')}`,
  )
  await expect(wizard.figures).toContainText('Counted in every row')
  await expect(wizard.operators).toHaveText(["LIKE 'x'", "LIKE 'x%'"])
  await wizard.text.fill('The Chronicles of Narnia: Prince Caspian')
  await expect(wizard.tokens('Split')).toHaveText(['The', 'Chronicles', 'of', 'Narnia', 'Prince', 'Caspian'])
  await expect(wizard.tokens('Stop words').and(app.page.locator('del'))).toHaveText(['the', 'of'])
  await expect(wizard.tokens('Indexed')).toHaveText(['chronicl', 'narnia', 'princ', 'caspian'])
  await wizard.search('Runs')
  const running = TITLES.filter((title) => /\brun(s|ning|nings)?\b/i.test(title))
  expect((await wizard.matches.allTextContents()).sort()).toEqual(running.sort())
  await expect(wizard.matchCount).toHaveText(`${running.length} matches in 3,201 rows`)
  await checkScreen(app, 'wizard-try')

  await wizard.goTo('Create')
  await wizard.field('Name').fill('no good')
  await expect(wizard.warnings).toContainText('Illegal index name')
  await expect(wizard.button('Create the index')).toBeDisabled()
  await wizard.field('Name').fill('')
  await checkScreen(app, 'wizard-create')
  await wizard.create()
  await expect(wizard.sampleQuery).toContainText('WHERE title LIKE')
  await checkScreen(app, 'wizard-built')
  await wizard.runSample()
  expect((await app.results.allRows()).length).toBeGreaterThan(0)

  await app.palette.run('Create an index ks.movies.title')
  await expect(app.page.getByRole('tabpanel', { name: 'New index' })).toBeFocused()
  await wizard.goTo('Try it')
  await app.cql.tab('Query 1').click()
  await app.cql.run("INSERT INTO movies (id, title) VALUES (-1, 'New')")
  await app.cql.tab('New index').click()
  await expect(wizard.figures).toContainText('Rows3,202')
  await expect(wizard.matchCount).toContainText('in 3,202 rows')
})

test('changing an index asks first, and keeps the old one where the new one fails', async ({
  app,
  launch,
  scratch,
}) => {
  await app.cql
    .run(`CREATE TABLE zips (zip text PRIMARY KEY, latitude double, longitude double, city text, state text, county text);
    COPY zips (zip, latitude, longitude, city, state, county) FROM '${join(DATA, 'zipcodes.csv')}' WITH HEADER = true;
    CREATE INDEX by_latitude ON zips (latitude) USING 'sai'`)
  await app.schema.act('zips', 'Create an index…')
  await app.wizard.pickColumn('ks.zips', 'latitude')
  await expect(app.wizard.warnings).toContainText('latitude already has the index by_latitude')
  await app.wizard.button('Change it instead').click()
  await app.wizard.goTo('Search')
  await app.wizard.choose('SASI')
  await app.wizard.goTo('Options')
  await app.wizard.choose('SPARSE')
  await app.wizard.goTo('Try it')
  await expect(app.wizard.figures).toContainText('From a sample of')
  await expect(app.wizard.warnings).toContainText('Creating the index will fail')
  await checkScreen(app, 'wizard-sampled')
  await app.wizard.field('From').fill('north')
  await expect(app.wizard.root.getByRole('alert')).toContainText('north')
  await app.wizard.goTo('Create')
  await app.quit()

  const again = await launch(join(scratch, 'data'))
  const { wizard } = again
  await expect(wizard.cql).toContainText(/^DROP INDEX ks.by_latitude;.*'mode': 'SPARSE'/s)
  await wizard.replace()
  await expect(wizard.root.getByRole('alert')).toContainText(/more than 5 keys.*The index by_latitude is as it was/s)
  await expect(wizard.root.getByRole('region', { name: 'Current index' })).toContainText("USING 'sai'")
  await checkScreen(again, 'wizard-failed')

  await wizard.goTo('Options')
  await wizard.choose('PREFIX')
  await wizard.goTo('Create')
  await wizard.replace()
  await expect(wizard.outcome).toHaveText('The index by_latitude is ready.')
  await wizard.runSample()
  await expect(again.results.cell(0, 0)).toBeVisible()
  await again.cql.run('SELECT index_name, options FROM system_schema.indexes')
  expect(await again.results.allRows()).toEqual([['by_latitude', expect.stringContaining('PREFIX')]])
})

test('lists, maps and vectors are tried, and a build can be cancelled', async ({ app, scratch }) => {
  const { wizard } = app
  const random = new Random(1)
  const path = join(scratch, 'things.csv')
  const row = (id: number) =>
    `${id},"${id === 7 ? 'teal| dark red' : 'blue|green'}","{'size': ${id % 50}}","[${id},${Array.from({ length: 7 }, () => random.integer(0, 9999))}]"\n`
  writeFileSync(path, Array.from({ length: 60_000 }, (_, id) => row(id)).join(''))
  await app.cql.run(`CREATE TABLE things (id int PRIMARY KEY, tags text, sizes map<text, int>, v vector<float, 8>);
    COPY things (id, tags, sizes, v) FROM '${path}'`)

  await app.schema.act('tags', 'Create an index…')
  await wizard.choose('Delimited item')
  await wizard.goTo('Options')
  await wizard.field('Delimiter').fill('||')
  await expect(wizard.warnings).toContainText('Only single character delimiters')
  await wizard.field('Delimiter').fill('|')
  await wizard.goTo('Try it')
  await wizard.text.fill('teal| dark red')
  await expect(wizard.tokens('Indexed')).toHaveText(['teal', '␣dark red'])
  await wizard.search('teal')
  await expect(wizard.matchCount).toContainText('in the first 50,000 rows')
  await wizard.button('Search every row').click()
  await expect(wizard.matchCount).toHaveText('1 match in 60,000 rows')
  await checkScreen(app, 'wizard-items')

  await wizard.goTo('Search')
  await wizard.pickColumn('ks.things', 'sizes')
  await wizard.goTo('Options')
  await wizard.choose('Entries')
  await expect(wizard.field('Fold to ASCII')).toHaveAccessibleDescription(/cannot be analyzed/)
  await wizard.goTo('Try it')
  await wizard.field('Value').fill('49')
  await expect(wizard.matches.first()).toHaveText("{'size': 49}")

  await wizard.goTo('Search')
  await wizard.pickColumn('ks.things', 'v')
  await wizard.goTo('Options')
  await wizard.choose('Euclidean')
  await wizard.goTo('Try it')
  await expect(wizard.matches.first()).toHaveText(await wizard.field('Search for').inputValue())
  await checkScreen(app, 'wizard-vectors')
  await wizard.goTo('Create')
  // The page cancels as soon as it shows progress, since the build could end during a slow round trip.
  await wizard.root.evaluate((root) => {
    new MutationObserver((_, observer) => {
      const cancel = [...root.querySelectorAll('button')].find((one) => one.textContent?.trim() === 'Cancel the build')
      if (!cancel || !root.querySelector('[role=progressbar], progress')) return
      observer.disconnect()
      cancel.click()
    }).observe(root, { subtree: true, childList: true })
  })
  await wizard.button('Create the index').click()
  await expect(wizard.root).toContainText('The build was cancelled. No index was created.')
  await expect(app.schema.item('things_v_idx')).toHaveCount(0)
})
