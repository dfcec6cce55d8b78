import type { Locator } from '@playwright/test'
import { appendFileSync, utimesSync } from 'node:fs'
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
/** Each kind of work is cancelled once at each of these shares of its duration. */
const CANCEL_POINTS = [0.1, 0.3, 0.5, 0.7, 0.85]

interface Work {
  start(): Promise<unknown>
  readonly stop: Locator
  /** Matches once the work has stopped. */
  readonly stopped?: string
  /** Takes back the run, if it reached its end. */
  undo?(): Promise<unknown>
}

function record(work: string, ours: number[], peer?: number[]) {
  appendFileSync(figures, `${JSON.stringify({ work, ours, peer })}\n`)
}

async function repeat(times: number, measure: () => Promise<number>) {
  const measured = []
  while (measured.length < times) measured.push(await measure())
  return measured
}

/** Runs the work once to its end, and then cancels it at each point. Work that ends before its point does not count. */
async function cancels(name: string, { start, stop, stopped = NOTHING_RUNS, undo }: Work) {
  const begin = () => start().then(() => stop.waitFor())
  await begin()
  const begunAt = performance.now()
  while (await stop.isVisible()) await setTimeout(50)
  const whole = performance.now() - begunAt
  await undo?.()
  const times = []
  for (const point of CANCEL_POINTS) {
    await begin()
    await setTimeout(point * whole)
    try {
      times.push(await timeUntil(stop, stopped, { timeout: 1000 }))
    } catch (error) {
      if (await stop.isVisible()) throw error
    }
    await undo?.()
  }
  record(`Cancel ${name} (${(whole / 1000).toFixed(1)} s)`, times)
}

/** False if the schema has nothing of that name. */
async function dropped({ page, schema }: App, name: string) {
  if (!(await schema.item(name).isVisible())) return false
  await schema.act(name, 'Drop…')
  await page.getByRole('dialog').getByRole('button', { name: 'Drop' }).click()
  await expect(schema.item(name)).toHaveCount(0)
  await expect(page.getByRole('dialog')).toHaveCount(0)
  return true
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
  await importer.into({ table: 'people' })
  await expect(importer.importButton).toBeEnabled()
  // A file that has not changed is not read twice.
  const reread = () => (utimesSync(large, new Date(), new Date()), importer.button('Read it again').click())
  await cancels('reading a file', { start: reread, stop: stopButton() })
  const reading = await frameGaps(app.page, async () => {
    await reread()
    await stopButton().waitFor()
    await expect(importer.importButton).toBeEnabled()
  })
  await cancels('an import', {
    start: () => importer.importButton.click(),
    stop: stopButton(),
    async undo() {
      if (!(await dropped(app, 'people'))) return
      await importer.open()
      await importer.choose(large)
      await importer.into({ table: 'people' })
    },
  })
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
  await cancels('a query', { start: () => cql.button('Run statement').click(), stop: stopButton() })

  const design = async () => {
    await palette.run('create an index people.bio')
    await wizard.choose('Words')
    await wizard.goTo('Create')
  }
  await design()
  await cancels('an index build', {
    start: () => wizard.button('Create the index').click(),
    stop: stopButton(),
    undo: async () => (await dropped(app, 'people_bio_idx')) && design(),
  })

  const storage = new StoragePage(app)
  await storage.open('people')
  await cancels('a compaction', { start: () => storage.button('Compact').click(), stop: stopButton() })

  const exporter = new ExportPage(app.host)
  const openExport = () => schema.act('people', 'Export the rows…')
  await openExport()
  await cancels('an export', {
    start: () => exporter.saveAs(join(scratch, 'people.csv')),
    stop: exporter.button('Stop'),
    stopped: 'form.export [type=submit]',
    undo: async () => (await exporter.outcome.isVisible()) && exporter.button('Done').click().then(openExport),
  })
})
