import { expect, type Locator, type Page } from '@playwright/test'

/** The connection dialog, the saved connections, and the strip above the schema. */
export class ClusterPage {
  readonly dialog: Locator
  readonly saved: Locator
  readonly access: Locator

  constructor(private readonly page: Page) {
    this.dialog = page.getByRole('dialog', { name: /^Connect/ })
    this.saved = page.getByRole('region', { name: 'Clusters' })
    this.access = page.getByRole('region', { name: 'Connection' }).getByRole('status')
  }

  field(name: string): Locator {
    return this.dialog.getByLabel(name, { exact: true })
  }

  async fill(fields: Record<string, string>): Promise<void> {
    for (const [name, text] of Object.entries(fields)) await this.field(name).fill(text)
  }

  /** Waits until the cluster has accepted it. */
  async submit(): Promise<void> {
    await this.field('Contact points').press('Enter')
    await expect(this.dialog).toBeHidden()
  }

  async expectRefusal(message: RegExp): Promise<void> {
    await this.field('Contact points').press('Enter')
    await expect(this.dialog.getByRole('alert')).toContainText(message)
  }

  async allowChanges(): Promise<void> {
    await this.page.getByRole('button', { name: 'Allow changes…' }).first().click()
    await this.page.getByRole('dialog').getByRole('button', { name: 'Allow changes' }).click()
    await expect(this.access).toHaveText('Changes allowed')
    await expect(this.page.getByRole('dialog')).toHaveCount(0)
  }
}
