import { expect, type Locator, type Page } from '@playwright/test'

export class PalettePage {
  readonly options: Locator
  private readonly field: Locator

  constructor(private readonly page: Page) {
    this.options = page.getByRole('listbox', { name: 'Commands' }).getByRole('option')
    this.field = page.getByRole('combobox', { name: 'Command' })
  }

  async search(words: string): Promise<void> {
    await this.page.keyboard.press('ControlOrMeta+k')
    await expect(this.field).toBeFocused()
    await this.field.fill(words)
  }

  /** Runs the best match. */
  async run(words: string): Promise<void> {
    await this.search(words)
    await this.field.press('Enter')
    await expect(this.field).toHaveCount(0)
  }
}
