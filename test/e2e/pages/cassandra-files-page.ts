import type { Locator, Page } from '@playwright/test'

/** The dialog that opens Cassandra's files, and the tab that loads them. */
export class CassandraFilesPage {
  readonly dialog: Locator
  readonly tab: Locator
  readonly target: Locator
  readonly outcome: Locator

  constructor(private readonly page: Page) {
    this.dialog = page.getByRole('dialog', { name: "Open Cassandra's files" })
    this.tab = page.getByRole('region', { name: "Cassandra's files" })
    this.target = this.dialog.getByRole('textbox', { name: 'Into the Sibyl directory' })
    this.outcome = this.tab.getByRole('status', { name: 'Outcome' })
  }

  /** A table's row and its remarks, in the preview or the report. */
  table(name: string): Locator {
    return this.page.getByRole('rowgroup').filter({ hasText: new RegExp(`^\\s*${name}(?!_)`) })
  }

  /** Drags a real folder onto the window. */
  async drop(path: string): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page)
    const data = { items: [], files: [path], dragOperationsMask: 1 }
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await session.send('Input.dispatchDragEvent', { type, x: 700, y: 400, data })
    await session.detach()
  }
}
