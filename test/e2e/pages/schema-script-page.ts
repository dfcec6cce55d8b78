import { expect, type Locator } from '@playwright/test'
import { readFile } from 'node:fs/promises'
import type { App } from '../fixtures'

export class SchemaScriptPage {
  readonly panel: Locator
  readonly text: Locator
  readonly notes: Locator

  constructor(private readonly app: App) {
    this.panel = app.page.getByRole('tabpanel', { name: /^Schema( of |$)/ })
    this.text = this.panel.getByRole('textbox', { name: 'Schema script' })
    this.notes = this.panel.getByRole('complementary', { name: 'Notes' }).getByRole('note')
  }

  async open(keyspace: string): Promise<void> {
    await this.app.schema.act(keyspace, 'Export the schema')
    await expect(this.text).toBeVisible()
  }

  async copy(): Promise<string> {
    await this.panel.getByRole('button', { name: 'Copy' }).click()
    await expect(this.app.page.getByText('Copied the schema').last()).toBeVisible()
    return this.app.host.clipboard()
  }

  /** Gives what the file then holds. */
  async save(path: string): Promise<string> {
    await this.app.host.chooseFile(path, () => this.panel.getByRole('button', { name: 'Save…' }).click())
    await expect(this.app.page.getByText(`Saved ${path}`)).toBeVisible()
    return readFile(path, 'utf8')
  }
}
