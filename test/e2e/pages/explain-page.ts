import { expect, type Locator } from '@playwright/test'
import type { Host } from '../hosts/host'

export class ExplainPage {
  readonly root: Locator
  readonly error: Locator
  readonly findings: Locator
  readonly operators: Locator
  readonly cluster: Locator
  readonly choices: Locator
  readonly comparison: Locator
  readonly alternatives: Locator
  readonly dialog: Locator

  constructor(private readonly host: Host) {
    this.root = host.page.getByRole('region', { name: 'Explain' })
    this.error = this.root.getByRole('alert')
    this.findings = this.root.getByRole('region', { name: 'Findings' })
    this.operators = this.root.getByRole('region', { name: 'Operators' })
    this.cluster = this.root.getByRole('region', { name: 'On a cluster' })
    this.choices = this.root.getByRole('region', { name: 'Plans considered' })
    this.comparison = this.root.getByRole('table', { name: 'Comparison' })
    this.alternatives = this.root.getByRole('table', { name: 'Alternatives' })
    this.dialog = host.page.getByRole('dialog')
  }

  button(name: string): Locator {
    return this.root.getByRole('button', { name, exact: true })
  }

  view(name: string): Promise<void> {
    return this.button(name).click()
  }

  idle(): Promise<void> {
    return expect(this.root).toHaveAttribute('aria-busy', 'false')
  }

  /** Presses Apply on the first fix in view whose title contains `title`. */
  applyFix(title: string): Promise<void> {
    return this.findings.getByRole('group', { name: title }).first().getByRole('button', { name: 'Apply' }).click()
  }

  /** The comparison's two cells beside a label. */
  compared(label: string): Locator {
    const header = this.host.page.getByRole('rowheader', { name: label, exact: true })
    return this.comparison.getByRole('row').filter({ has: header }).getByRole('cell')
  }

  /** Gives the file name that was suggested. */
  export(format: string, path: string): Promise<string> {
    return this.host.saveFile(async () => {
      await this.button('Export').click()
      await this.host.page.locator('.n-dropdown').getByText(format, { exact: true }).click()
    }, path)
  }

  async open(path: string): Promise<void> {
    const [chooser] = await Promise.all([
      this.host.page.waitForEvent('filechooser'),
      this.button('Open a plan').click(),
    ])
    await chooser.setFiles(path)
  }
}
