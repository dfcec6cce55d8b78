import { test as base, expect, type Page } from '@playwright/test'
import { mkdtemp, realpath, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { launchInBrowser } from './hosts/browser-host'
import { launchDesktop } from './hosts/desktop-host'
import type { Host, LaunchOptions } from './hosts/host'
import { ConsolePage } from './pages/console-page'
import { DesignerPage } from './pages/designer-page'
import { ExplainPage } from './pages/explain-page'
import { PalettePage } from './pages/palette-page'
import { ResultsPage } from './pages/results-page'
import { RowsPage } from './pages/rows-page'
import { SchemaPage } from './pages/schema-page'
import { StartPage } from './pages/start-page'
import { WizardPage } from './pages/wizard-page'

export interface HostOption {
  host: 'electron' | 'chromium'
}

export interface App {
  readonly host: Host
  readonly page: Page
  readonly start: StartPage
  readonly cql: ConsolePage
  readonly results: ResultsPage
  readonly rows: RowsPage
  readonly explain: ExplainPage
  readonly schema: SchemaPage
  readonly wizard: WizardPage
  readonly designer: DesignerPage
  readonly palette: PalettePage
  quit(): Promise<void>
}

interface Fixtures {
  /** An option: the zone that the host and the page run in. */
  timeZone: string | undefined
  /** An empty folder of the test's own. */
  scratch: string
  /** Starts the app. Every launch of one test has the same home. An error in a page fails the test. */
  launch: (directory?: string, folders?: Pick<LaunchOptions, 'home' | 'temporary'>) => Promise<App>
  /** The app on a new directory, with the keyspace `ks` in use. */
  app: App
}

export const CREATE_KEYSPACE = `CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};
USE ks;`

export const test = base.extend<Fixtures & HostOption>({
  host: ['chromium', { option: true }],
  timeZone: [undefined, { option: true }],

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  scratch: async ({}, use) => {
    const folder = await realpath(await mkdtemp(join(tmpdir(), 'sibyl-e2e-')))
    await use(folder)
    await rm(folder, { recursive: true, force: true, maxRetries: 5 })
  },

  launch: async ({ host: kind, scratch, timeZone }, use, info) => {
    const running = new Set<Host>()
    const pageErrors: string[] = []
    await use(async (directory, folders) => {
      const host = await (kind === 'electron' ? launchDesktop : launchInBrowser)({
        home: join(scratch, 'home'),
        directory,
        timeZone,
        ...folders,
      })
      const { page } = host
      running.add(host)
      page.setDefaultTimeout(60_000)
      page.on('pageerror', (error) => pageErrors.push(error.message))
      page.on('console', (message) => message.type() === 'error' && pageErrors.push(message.text()))
      return {
        host,
        page,
        start: new StartPage(host),
        cql: new ConsolePage(page),
        results: new ResultsPage(page),
        rows: new RowsPage(page),
        explain: new ExplainPage(host),
        schema: new SchemaPage(page),
        wizard: new WizardPage(page),
        designer: new DesignerPage(page),
        palette: new PalettePage(page),
        quit: () => (running.delete(host), host.quit()),
      }
    })
    for (const host of running) {
      if (info.status !== 'passed') await host.page.screenshot({ path: info.outputPath('failure.png') })
      await host.quit()
    }
    expect(pageErrors).toEqual([])
  },

  app: async ({ launch, scratch }, use) => {
    const app = await launch()
    await app.start.create(join(scratch, 'data'))
    await app.cql.run(CREATE_KEYSPACE)
    await use(app)
  },
})

export { expect }
