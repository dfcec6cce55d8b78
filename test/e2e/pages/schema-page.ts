import type { Locator, Page } from '@playwright/test'

export class SchemaPage {
  readonly tree: Locator
  readonly items: Locator
  readonly filter: Locator

  constructor(private readonly page: Page) {
    this.tree = page.getByRole('tree', { name: 'Schema' })
    this.items = this.tree.getByRole('treeitem')
    this.filter = page.getByRole('textbox', { name: 'Filter the schema' })
  }

  item(name: string): Locator {
    return this.items.filter({ has: this.page.getByText(name, { exact: true }) })
  }

  async act(name: string, action: string): Promise<void> {
    await this.item(name).click({ button: 'right' })
    await this.page.locator('.n-dropdown').getByText(action, { exact: true }).click()
  }
}
