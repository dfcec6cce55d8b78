import { expect, type Locator } from '@playwright/test'
import { join } from 'node:path'
import { ROOT, type Host } from '../hosts/host'
import { PalettePage } from './palette-page'

/** 3,201 rows, and no column that is unique. */
export const MOVIES = join(ROOT, 'node_modules/vega-datasets/data/movies.json')

export interface Destination {
  /** Made if absent. By default the first one, or `data` in an empty directory. */
  readonly keyspace?: string
  /** The name of the new table. By default the file's. */
  readonly table?: string
}

export class ImportPage {
  readonly root: Locator
  readonly notes: Locator
  readonly problems: Locator
  readonly columns: Locator
  readonly firstRows: Locator
  readonly cql: Locator
  /** Enabled once the whole file has been read and nothing is left to settle. */
  readonly importButton: Locator
  readonly report: Locator
  readonly headline: Locator
  readonly rejected: Locator

  constructor(private readonly host: Host) {
    this.root = host.page.getByRole('tabpanel', { name: /^Import/ })
    this.notes = this.root.getByRole('note')
    this.problems = this.root.getByRole('alert')
    this.columns = this.root.getByRole('table', { name: 'Columns' })
    this.firstRows = this.root.getByRole('table', { name: 'First rows' })
    this.cql = this.root.getByRole('region', { name: 'CQL' })
    this.importButton = this.root.getByRole('button', { name: /^Import( [\d,]+ rows?)?$/ })
    this.report = this.root.getByRole('region', { name: 'Import report' })
    this.headline = this.report.getByRole('heading')
    this.rejected = this.report.getByRole('region', { name: 'Rejected rows' }).locator('tbody tr')
  }

  button(name: string | RegExp): Locator {
    return this.root.getByRole('button', { name, exact: true })
  }

  /** A list to choose from, such as `Keyspace`, `Delimiter` or `Type of FIELD`. */
  choice(name: string): Locator {
    return this.root.getByRole('combobox', { name, exact: true })
  }

  /** A box to type in, such as `Name of the new table` or `Column for FIELD`. */
  box(name: string): Locator {
    return this.root.getByRole('textbox', { name, exact: true })
  }

  /** Opens a new Import tab. */
  async open(): Promise<void> {
    await expect(this.host.page.getByRole('tablist', { name: 'Tabs' })).toBeVisible()
    await new PalettePage(this.host.page).run('Import a file')
    await expect(this.button('Choose a file…')).toBeVisible()
  }

  async choose(path: string): Promise<void> {
    await this.host.chooseFile(path, () => this.button(/^Choose (a|another) file…$/).click())
    await expect(this.choice('Keyspace')).toBeVisible()
  }

  /** Drops a file that has no path, as a browser does. */
  async drop(name: string, text: string): Promise<void> {
    const dataTransfer = await this.host.page.evaluateHandle(
      ([fileName, content]) => {
        const transfer = new DataTransfer()
        transfer.items.add(new File([content], fileName))
        return transfer
      },
      [name, text],
    )
    await this.root.locator('> *').dispatchEvent('drop', { dataTransfer })
  }

  async into({ keyspace, table }: Destination): Promise<void> {
    if (keyspace !== undefined) {
      const exists = (await this.choice('Keyspace').getByRole('option', { name: keyspace, exact: true }).count()) > 0
      await this.choice('Keyspace').selectOption({ value: exists ? keyspace : '' })
      if (!exists) await this.box('Name of the new keyspace').fill(keyspace)
    }
    if (table === undefined) return
    // The proposed name comes with the preview, and must not land in the middle of the typing.
    await expect(this.box('Name of the new table')).not.toHaveValue('')
    await this.box('Name of the new table').fill(table)
  }

  /** Waits until the import can start, runs it, and gives the report's headline. */
  async run(): Promise<string> {
    await this.importButton.click({ timeout: 0 })
    return this.headline.innerText({ timeout: 0 })
  }

  /** From any screen to the report, with the proposed columns and key. Gives the report's headline. */
  async importFile(path: string, destination: Destination = {}): Promise<string> {
    await this.open()
    await this.choose(path)
    await this.into(destination)
    return this.run()
  }
}
