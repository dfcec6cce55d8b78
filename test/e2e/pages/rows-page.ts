import { expect, type Locator, type Page } from '@playwright/test'
import { GridPage } from './grid-page'
import { SchemaPage } from './schema-page'

/** A table's tab. New rows stand above the stored ones. */
export class RowsPage extends GridPage {
  readonly filter: Locator
  /** The field of the cell that is being edited, in place or in the dialog. */
  readonly editor: Locator
  readonly hint: Locator
  readonly pending: Locator
  readonly changeCount: Locator
  readonly changes: Locator
  readonly preview: Locator

  constructor(page: Page) {
    super(page, 'Table data')
    this.filter = this.root.getByRole('textbox', { name: 'WHERE' })
    this.editor = page.getByRole('textbox', { name: /^Value of / })
    this.hint = page.getByRole('status', { name: 'Hint' })
    this.pending = this.root.getByRole('region', { name: 'Pending changes' })
    this.changeCount = this.pending.getByRole('status', { name: 'Change count' })
    this.changes = this.pending.getByRole('listitem')
    this.preview = this.pending.getByRole('group', { name: 'CQL to run' })
  }

  /** Waits until the rows have been read. */
  async settled(): Promise<void> {
    await expect(this.root).toHaveAttribute('aria-busy', 'false')
  }

  async open(table: string): Promise<void> {
    await new SchemaPage(this.page).act(table, 'Show the rows')
    await this.settled()
  }

  async where(filter: string): Promise<void> {
    await this.filter.fill(filter)
    await this.filter.press('Enter')
    await this.settled()
  }

  /** Adds a pending row. A column that `values` lacks stays null. A value must have one line. */
  async insert(values: Record<string, string>): Promise<void> {
    await this.button('Add a row').click()
    await this.fillOnwards(values)
  }

  /** Edits several cells of a row in place, going from each to the next with Tab. */
  async editRow(row: number, values: Record<string, string>): Promise<void> {
    await this.focus(row, 0)
    await this.page.keyboard.press('Enter')
    await this.fillOnwards(values)
  }

  private async fillOnwards(values: Record<string, string>): Promise<void> {
    const left = new Map(Object.entries(values))
    while (left.size > 0) {
      const column = (await this.editor.getAttribute('aria-label'))?.replace('Value of ', '') ?? ''
      const value = left.get(column)
      if (value === '') await this.button('Empty').click()
      else if (value !== undefined) await this.editor.fill(value)
      left.delete(column)
      await expect(this.editor).toHaveAttribute('aria-invalid', 'false')
      await this.editor.press(left.size > 0 ? 'Tab' : 'Enter')
    }
  }

  /** Makes a cell of a row in view the current one. `column` is a place or a name. */
  async focus(row: number, column: number | string): Promise<void> {
    const drawn = this.root.locator(`[row-index="${row}"] [col-id]:not([col-id=row])[aria-busy=false]`).first()
    await drawn.focus()
    let at = Number(await this.root.locator('[role=gridcell]:focus').getAttribute('col-id'))
    if (typeof column === 'string' && at > 0) {
      await this.page.keyboard.press('Control+ArrowLeft')
      await expect(this.cell(row, (at = 0))).toBeFocused()
    }
    const name = () => this.root.locator(`[role=columnheader][col-id="${at}"] .name .clipped`).textContent()
    while (column !== (typeof column === 'number' ? at : await name())) {
      const step = typeof column === 'number' && column < at ? -1 : 1
      await this.page.keyboard.press(step < 0 ? 'ArrowLeft' : 'ArrowRight')
      await expect(this.cell(row, (at += step))).toBeFocused()
    }
  }

  /** Gives a cell a pending value, in place or, if it or the old one needs that, in the dialog. */
  async edit(row: number, column: number | string, value: string | null): Promise<void> {
    await this.focus(row, column)
    if (value === null) return this.page.keyboard.press('Backspace')
    await this.page.keyboard.press(value.includes('\n') ? 'Shift+Enter' : 'Enter')
    await this.editor.fill(value)
    const isLarge = await this.editor.evaluate(({ tagName }) => tagName === 'TEXTAREA')
    await this.editor.press(isLarge ? 'Control+Enter' : 'Enter')
    await expect(this.editor).toHaveCount(0)
  }

  /** Fails unless the changes are applied. Where they delete rows, `yes` names the button that confirms it. */
  async apply(yes?: string): Promise<void> {
    await this.button('Apply').click()
    if (yes) await this.page.getByRole('dialog').getByRole('button', { name: yes, exact: true }).click()
    await expect(this.pending).toHaveCount(0)
    await this.settled()
  }
}
