import { expect, type Locator, type Page } from '@playwright/test'

export type WizardStep = 'Search' | 'Options' | 'Try it' | 'Create'

/** The index wizard that is shown. A tree's "Create an index…" or "Change…" opens one. */
export class WizardPage {
  readonly root: Locator
  readonly cql: Locator
  readonly operators: Locator
  readonly warnings: Locator
  readonly figures: Locator
  readonly text: Locator
  readonly realValues: Locator
  readonly matchCount: Locator
  /** The indexed column's cell in each row that matches. */
  readonly matches: Locator
  readonly sampleQuery: Locator
  readonly outcome: Locator

  constructor(private readonly page: Page) {
    const root = (this.root = page.getByRole('region', { name: 'Index wizard' }))
    this.cql = root.getByRole('region', { name: 'CQL' }).locator('code')
    this.operators = root.getByRole('list', { name: 'Operators served' }).getByRole('listitem')
    this.warnings = root.getByRole('region', { name: 'Warnings' })
    this.figures = root.getByRole('region', { name: 'Figures' })
    this.text = root.getByRole('textbox', { name: 'Analyze' })
    this.realValues = root.getByRole('group', { name: 'Real values' }).locator('[aria-pressed]')
    this.matchCount = root.getByRole('status', { name: 'Matches' })
    this.matches = root.getByRole('group', { name: 'Matching rows' }).locator('td.value')
    this.sampleQuery = root.getByRole('region', { name: 'Sample query' }).locator('code')
    this.outcome = root.getByRole('status', { name: 'Outcome' })
  }

  button(name: string): Locator {
    return this.root.getByRole('button', { name, exact: true })
  }

  /** A radio button, a check box, a list or a text field, by its title: "Words", "Stem words", "Language". */
  field(name: string): Locator {
    return this.root.getByLabel(name, { exact: true })
  }

  async choose(...names: string[]): Promise<void> {
    for (const name of names) await this.field(name).check()
  }

  /** `table` has its keyspace. */
  async pickColumn(table: string, column: string): Promise<void> {
    await this.field('Table').selectOption({ label: table })
    await this.field('Column').selectOption(column)
  }

  async goTo(step: WizardStep): Promise<void> {
    await this.root.getByRole('navigation', { name: 'Steps' }).getByRole('button', { name: step }).click()
    await this.settled()
  }

  async settled(): Promise<void> {
    await expect(this.root.locator('[aria-busy=true]')).toHaveCount(0)
  }

  /** The tokens in a row of the analyzer's stages: "Split", "Stem", "Indexed". */
  tokens(stage: string): Locator {
    return this.root
      .getByRole('group', { name: 'Stages of the analyzer' })
      .getByRole('row')
      .filter({ has: this.page.getByRole('rowheader', { name: new RegExp(`^${stage}`) }) })
      .locator('.form:not(:empty)')
  }

  async search(text: string): Promise<void> {
    await this.field('Search for').fill(text)
    await this.settled()
  }

  async create(): Promise<void> {
    await this.goTo('Create')
    await this.button('Create the index').click()
    await expect(this.outcome).toContainText('is ready')
  }

  /** Answers the question with yes. */
  async replace(): Promise<void> {
    await this.button('Replace the index…').click()
    await this.page.getByRole('dialog').getByRole('button', { name: 'Replace the index' }).click()
    await expect(this.page.getByRole('dialog')).toHaveCount(0)
  }

  /** Leaves the console shown, with the query's result. */
  async runSample(): Promise<void> {
    await this.button('Run the sample query').click()
    await expect(this.page.getByRole('status', { name: 'Row count' })).toBeVisible()
  }
}
