import { expect, type Locator } from '@playwright/test'
import type { App } from '../fixtures'

export class StoragePage {
  readonly panel: Locator
  readonly memtable: Locator
  /** The table's own, oldest first. */
  readonly sstables: Locator
  readonly contents: Locator
  readonly largestPartitions: Locator
  readonly outcome: Locator
  readonly terms: Locator

  constructor(private readonly app: App) {
    this.panel = app.page.getByRole('tabpanel', { name: /^Storage of / })
    this.memtable = this.section('Memtable')
    this.sstables = this.section('SSTables').locator('.sstable')
    this.contents = this.section('Contents')
    this.largestPartitions = this.contents.getByRole('table', { name: 'Largest partitions' }).locator('tbody tr')
    this.outcome = this.panel.getByRole('status')
    this.terms = this.panel.getByRole('complementary', { name: /^Terms of / })
  }

  async open(table: string): Promise<void> {
    await this.app.schema.act(table, 'Show the storage')
    await expect(this.memtable).toBeVisible()
  }

  section(name: string): Locator {
    return this.panel.getByRole('region', { name, exact: true })
  }

  button(name: string): Locator {
    return this.panel.getByRole('button', { name, exact: true })
  }

  /** Presses Flush, Compact or "Rebuild NAME", and waits for it to succeed. */
  async perform(button: string): Promise<void> {
    await this.button(button).click()
    await expect(this.outcome).toContainText(/^(Flushed|Compacted|Rebuilt) in /)
  }

  /** The index's file beside each SSTable, with its name and size. */
  indexFiles(index: string): Locator {
    return this.sstables.locator('.file').filter({ has: this.app.page.getByText(index, { exact: true }) })
  }

  /** Those of hidden tables too. */
  async fileNames(): Promise<string[]> {
    return (await this.panel.locator('.file code').allTextContents()).sort()
  }

  index(name: string): Locator {
    return this.section('Indexes')
      .getByRole('row')
      .filter({ has: this.app.page.getByRole('rowheader', { name, exact: true }) })
  }

  tombstones(kind: string): Locator {
    return this.contents.getByRole('table', { name: 'Tombstones' }).getByRole('row', { name: kind }).locator('.figure')
  }

  /** The page that is shown, each as "term ×rows". */
  shownTerms(): Promise<string[]> {
    return this.terms
      .locator('tbody tr')
      .evaluateAll((rows) => rows.map(({ children: [term, count] }) => `${term.textContent} ×${count.textContent}`))
  }
}
