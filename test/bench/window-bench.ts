import type { Locator } from '@playwright/test'
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { expect, test, type App } from '../e2e/fixtures'
import { ExportPage } from '../e2e/pages/export-page'
import { ImportPage } from '../e2e/pages/import-page'
import { StoragePage } from '../e2e/pages/storage-page'
import { frameGaps, timeUntil } from './window-clock'

const { large, small, rowCount, figures } = JSON.parse(process.env.SIBYL_WINDOW_BENCH ?? '{}')

const FIRST_CELL = '[row-index="0"] [col-id="0"][aria-busy=false]'
const NOTHING_RUNS = '[aria-label=Activity]:not(:has(button))'
/** Each kind of work is cancelled once after each of these, in milliseconds. */
const CANCEL_DELAYS = [100, 250, 400, 550, 700]

function record(work: string, ours: number[], peer?: number[]) {
  appendFileSync(figures, `${JSON.stringify({ work, ours, peer })}\n`)
}

async function repeat(times: number, measure: () => Promise<number>) {
  const measured = []
  while (measured.length < times) measured.push(await measure())
  return measured
}

/** Work that has ended before its delay does not count. */
async function cancels(work: string, start: () => Promise<unknown>, stop: Locator, stopped: string) {
  const times = []
  for (const delay of CANCEL_DELAYS) {
    await start()
    await stop.waitFor()
    await setTimeout(delay)
    if (await stop.isVisible()) times.push(await timeUntil(stop, stopped))
  }
  record(`Cancel ${work}`, times)
}

async function tableOpens({ page, palette, rows }: App, table: string) {
  const elapsed = await timeUntil(page.getByRole('button', { name: `Show the rows of ${table}` }), FIRST_CELL)
  await rows.settled()
  await palette.run('close tab')
  return elapsed
}

async function queryShows({ cql, palette }: App, table: string) {
  await palette.run('new console')
  await cql.write(`SELECT * FROM bench.${table};`)
  const elapsed = await timeUntil(cql.button('Run statement'), FIRST_CELL)
  await palette.run('close tab')
  return elapsed
}

test('the window', async ({ launch, scratch }) => {
  const directory = join(scratch, 'data')
  let app = await launch(directory)
  const stopButton = () => app.cql.activity.getByRole('button', { name: /^Stop / })
  const importer = new ImportPage(app.host)
  await importer.importFile(small, { keyspace: 'bench', table: 'few' })

  const idle = await frameGaps(app.page, () => setTimeout(5000))
  await importer.open()
  await importer.choose(large)
  await cancels('reading a file', () => importer.button('Read it again').click(), stopButton(), NOTHING_RUNS)
  await importer.into({ table: 'people' })
  const reading = await frameGaps(app.page, async () => {
    await importer.button('Read it again').click()
    await expect(importer.importButton).toBeEnabled()
  })
  await cancels('an import', () => importer.importButton.click(), stopButton(), NOTHING_RUNS)
  const meanwhile: number[] = []
  const importing = await frameGaps(app.page, async () => {
    await importer.importButton.click()
    while (await stopButton().isVisible()) {
      meanwhile.push(await tableOpens(app, 'few'))
      await setTimeout(500)
    }
  })
  await expect(importer.headline).toContainText(`${rowCount.toLocaleString('en')} rows`)
  record('Between frames, reading the file', reading, idle)
  record('Between frames, importing', importing, idle)
  record("A small table's page, importing", meanwhile, await repeat(9, () => tableOpens(app, 'few')))

  await app.quit()
  app = await launch(directory)
  const { cql, palette, rows, schema, wizard } = app
  await expect(schema.item('people')).toBeVisible()
  await palette.run('new console')
  await setTimeout(2000)
  record('First page, first after starting', [await tableOpens(app, 'people')])
  for (const [work, show] of [
    ['First page of a table', tableOpens],
    ['First page of a query', queryShows],
  ] as const) {
    record(work, await repeat(9, () => show(app, 'people')), await repeat(9, () => show(app, 'few')))
  }

  await rows.open('people')
  const lastCell = `[row-index="${rowCount - 1}"] [col-id="0"][aria-busy=false]`
  record('Go to the last row', [await timeUntil(rows.button('Go to the end'), lastCell)])
  await expect(rows.rowCount).toHaveText(`${rowCount.toLocaleString('en')} rows, no more`)
  await expect(rows.cell(rowCount - 1, 0)).toBeInViewport()

  await palette.run('new console')
  await cql.write('SELECT max(to_json(bio)), max(to_json(name)), max(to_json(joined)) FROM bench.people;')
  await cancels('a query', () => cql.button('Run statement').click(), stopButton(), NOTHING_RUNS)

  await palette.run('create an index people.bio')
  await wizard.choose('Words')
  await wizard.goTo('Create')
  await cancels('an index build', () => wizard.button('Create the index').click(), stopButton(), NOTHING_RUNS)

  const storage = new StoragePage(app)
  await storage.open('people')
  await cancels('a compaction', () => storage.button('Compact').click(), stopButton(), NOTHING_RUNS)

  const exporter = new ExportPage(app.host)
  await schema.act('people', 'Export the rows…')
  const path = join(scratch, 'people.csv')
  await cancels('an export', () => exporter.saveAs(path), exporter.button('Stop'), 'form.export [type=submit]')
})
