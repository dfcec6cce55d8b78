import { expect, type Locator, type Page } from '@playwright/test'

export type Row = (string | null)[]

export class ResultsPage {
  readonly root: Locator
  readonly rowCount: Locator
  readonly error: Locator
  readonly notes: Locator
  readonly headers: Locator
  readonly statements: Locator
  readonly scriptSummary: Locator
  private readonly viewport: Locator

  constructor(page: Page) {
    this.root = page.getByRole('region', { name: 'Results' })
    this.rowCount = this.root.getByRole('status', { name: 'Row count' })
    this.error = this.root.getByRole('alert')
    this.notes = this.root.getByRole('note')
    this.headers = this.root.getByRole('columnheader')
    this.statements = this.root.getByRole('listbox', { name: 'Statements' })
    this.scriptSummary = this.root.getByRole('status', { name: 'Script' })
    this.viewport = this.root.locator('.ag-grid-viewport')
  }

  cell(row: number, column: number): Locator {
    return this.root.locator(`[row-index="${row}"] [col-id="${column}"]`)
  }

  async rowsRead(): Promise<number> {
    const text = await this.root.getByRole('group', { name: 'Time and work' }).innerText()
    return Number(/([\d,]+) rows? read/.exec(text)?.[1].replaceAll(',', ''))
  }

  scrollToEnd(): Promise<void> {
    return this.viewport.evaluate((element) => element.scrollTo(0, element.scrollHeight))
  }

  /** Fetches every page, and reads every row from the grid's cells while scrolling through it. */
  async allRows(): Promise<Row[]> {
    if ((await this.rowCount.innerText()).includes('more exist'))
      await this.root.getByRole('button', { name: 'Load all' }).click()
    await expect(this.rowCount).toContainText('no more')
    const count = parseInt((await this.rowCount.innerText()).replaceAll(',', ''))
    if (count === 0) return []
    await expect(this.headers.first()).toBeVisible()
    return this.viewport.evaluate(async (viewport, total) => {
      const width = Number(viewport.closest('[aria-colcount]')?.getAttribute('aria-colcount')) - 1
      const rows: Row[] = []
      while (rows.length < total) {
        const cells = [...viewport.querySelectorAll(`[row-index="${rows.length}"] [col-id]:not([col-id=row])`)]
        if (cells.length === width && !cells[0].closest('.ag-row-loading')) {
          rows.push(cells.map((cell) => (cell.classList.contains('null-value') ? null : cell.textContent)))
        } else {
          viewport.scrollTo(0, (viewport.scrollHeight * rows.length) / total)
          await new Promise(requestAnimationFrame)
        }
      }
      return rows
    }, count)
  }
}
