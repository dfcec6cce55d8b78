import type { Locator, Page } from '@playwright/test'
import { GridPage } from './grid-page'

export type { Row } from './grid-page'

export class ResultsPage extends GridPage {
  readonly statements: Locator
  readonly scriptSummary: Locator

  constructor(page: Page) {
    super(page, 'Results')
    this.statements = this.root.getByRole('listbox', { name: 'Statements' })
    this.scriptSummary = this.root.getByRole('status', { name: 'Script' })
  }
}
