import { expect, type Locator, type Page } from '@playwright/test'

export type Row = (string | null)[]

/** A grid of rows with the line below it, in a console's results or in a table's tab. Rows and columns count from 0. */
export class GridPage {
  readonly root: Locator
  readonly rowCount: Locator
  readonly error: Locator
  readonly notes: Locator
  readonly headers: Locator
  readonly inspector: Locator
  private readonly viewport: Locator

  constructor(
    protected readonly page: Page,
    region: string,
  ) {
    this.root = page.getByRole('region', { name: region })
    this.rowCount = this.root.getByRole('status', { name: 'Row count' })
    this.error = this.root.getByRole('alert')
    this.notes = this.root.getByRole('note')
    this.headers = this.root.getByRole('columnheader')
    this.inspector = this.root.getByRole('complementary', { name: 'Inspector' })
    this.viewport = this.root.getByRole('grid')
  }

  button(name: string): Locator {
    return this.root.getByRole('button', { name, exact: true })
  }

  /** Only cells in view exist. The column `row` holds the row numbers. */
  cell(row: number, column: number | 'row'): Locator {
    return this.root.locator(`[row-index="${row}"] [col-id="${column}"]`)
  }

  /** The inspector's entry for a column. */
  field(name: string): Locator {
    return this.inspector.getByRole('group', { name, exact: true })
  }

  async rowsRead(): Promise<number> {
    const text = await this.root.getByRole('group', { name: 'Time and work' }).innerText()
    return Number(/([\d,]+) rows? read/.exec(text)?.[1].replaceAll(',', ''))
  }

  async knownRows(): Promise<number> {
    return parseInt((await this.rowCount.innerText()).replaceAll(',', ''))
  }

  /** To the end of the rows that are known so far. */
  scrollToEnd(): Promise<void> {
    return this.viewport.evaluate((element) => element.scrollTo(0, element.scrollHeight))
  }

  /** Waits until the last row is drawn and has the focus, and gives the number of rows. `button('Stop')` cancels it. */
  async goToEnd(): Promise<number> {
    await this.button('Go to the end').click()
    await expect(this.rowCount).toContainText('no more')
    const count = await this.knownRows()
    await expect(this.root.locator(`[row-index="${count - 1}"] [aria-busy=false]:focus`)).toBeInViewport()
    return count
  }

  /** Copies the selected rows or, without a selection, all that are known. */
  async copyAs(format: 'CSV' | 'JSON' | 'INSERT'): Promise<void> {
    await this.button('Copy').click()
    await this.choose(`Copy as ${format}`)
  }

  /** Picks an item of the menu that is open. */
  async choose(name: string): Promise<void> {
    await this.page.getByRole('menuitem', { name, exact: true }).click()
    await expect(this.page.getByRole('menu')).toHaveCount(0)
  }

  /** Reaches the end, and reads every row from the grid's cells while scrolling through it. */
  async allRows(): Promise<Row[]> {
    if ((await this.rowCount.innerText()).includes('more exist')) await this.goToEnd()
    if ((await this.knownRows()) === 0 && (await this.cell(0, 'row').count()) === 0) return []
    await expect(this.root.getByRole('gridcell').first()).toBeVisible()
    return this.viewport.evaluate(async (viewport) => {
      const [width, total] = ['aria-colcount', 'aria-rowcount'].map((name) => Number(viewport.getAttribute(name)) - 1)
      const rows: Row[] = Array.from({ length: total }, () => [])
      for (let row = 0; row < total; row++) {
        for (let step = 0; rows[row].length < width;) {
          const cell = viewport.querySelector(`[row-index="${row}"] [col-id="${rows[row].length}"][aria-busy=false]`)
          if (cell) {
            rows[row].push(cell.classList.contains('null-value') ? null : cell.textContent)
            continue
          }
          const isDrawn = viewport.querySelector(`[row-index="${row}"] [col-id=row][aria-busy=false]`)
          if (isDrawn) viewport.scrollTo({ left: ((step++ * viewport.clientWidth) / 2) % viewport.scrollWidth })
          else viewport.scrollTo({ top: (viewport.scrollHeight * row) / total })
          await new Promise(requestAnimationFrame)
          await new Promise(requestAnimationFrame)
        }
      }
      viewport.scrollTo(0, 0)
      return rows
    })
  }
}
