import { expect, type Locator } from '@playwright/test'
import type { App } from '../fixtures'

export class DiagramPage {
  readonly panel: Locator
  readonly canvas: Locator
  readonly boxes: Locator
  readonly links: Locator
  readonly selection: Locator
  readonly scale: Locator

  constructor(private readonly app: App) {
    this.panel = app.page.getByRole('tabpanel', { name: /^Diagram of / })
    this.canvas = this.panel.getByRole('group', { name: /^Tables, views/ })
    this.boxes = this.canvas.getByRole('button')
    this.links = this.canvas.locator('.route')
    this.selection = this.panel.getByRole('group', { name: 'Selection' })
    this.scale = this.panel.getByText(/^\d+%$/)
  }

  async open(keyspace: string): Promise<void> {
    await this.app.schema.act(keyspace, 'Show the diagram')
    await expect(this.panel).toBeVisible()
  }

  box(name: string): Locator {
    return this.canvas.getByRole('button', { name: new RegExp(`^${name}, `) })
  }

  button(name: string): Locator {
    return this.panel.getByRole('button', { name, exact: true })
  }

  /** Gives the file name that was suggested. */
  export(format: 'SVG' | 'PNG', path: string): Promise<string> {
    return this.app.host.saveFile(async () => {
      await this.button('Export').click()
      await this.app.page.locator('.n-dropdown').getByText(`${format} picture`).click()
    }, path)
  }
}
