import type { Locator } from '@playwright/test'
import type { Host } from '../hosts/host'

export class ExportPage {
  readonly dialog: Locator
  readonly outcome: Locator

  constructor(private readonly host: Host) {
    this.dialog = host.page.getByRole('dialog').filter({ has: host.page.locator('form.export') })
    this.outcome = this.dialog.getByRole('status')
  }

  button(name: string): Locator {
    return this.dialog.getByRole('button', { name, exact: true })
  }

  format(name: string): Locator {
    return this.dialog.getByRole('radio', { name, exact: true })
  }

  saveAs(path: string): Promise<void> {
    return this.host.chooseFile(path, () => this.button('Export…').click())
  }
}
