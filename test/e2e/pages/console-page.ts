import { expect, type Locator, type Page } from '@playwright/test'

export class ConsolePage {
  readonly editor: Locator
  readonly underlined: Locator
  readonly tabs: Locator
  readonly keyspace: Locator
  readonly history: Locator
  readonly activity: Locator
  readonly problems: Locator
  readonly values: Locator
  readonly offers: Locator
  readonly dialog: Locator
  private readonly results: Locator

  constructor(private readonly page: Page) {
    this.editor = page.getByRole('textbox', { name: 'CQL' })
    this.underlined = page.locator('.cm-lintRange-error')
    this.tabs = page.getByRole('tab')
    this.keyspace = page.getByRole('combobox', { name: 'Keyspace' })
    this.history = page.getByRole('complementary', { name: 'History' })
    this.activity = page.getByRole('status', { name: 'Activity' })
    this.problems = page.getByRole('region', { name: 'Problems' })
    this.values = page.getByRole('region', { name: 'Bind values' })
    this.offers = page.getByRole('listbox', { name: 'Completions' }).locator('.cm-completionLabel')
    this.dialog = page.getByRole('dialog')
    this.results = page.getByRole('region', { name: 'Results' })
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true })
  }

  tab(name: string): Locator {
    return this.page.getByRole('tab', { name, exact: true })
  }

  /** The row of the bind form for `:name`, or for `? column`. */
  value(label: string): Locator {
    return this.values.getByRole('group', { name: label, exact: true })
  }

  /** Replaces the editor's text by pasting. */
  async write(text: string): Promise<void> {
    await this.editor.press('ControlOrMeta+a')
    await this.editor.evaluate((element, pasted) => {
      const clipboardData = new DataTransfer()
      clipboardData.setData('text/plain', pasted)
      element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }))
    }, text)
  }

  /** Waits for the end of the run that `start` starts. */
  async finish(start: () => Promise<void>): Promise<void> {
    const before = await this.results.evaluateAll((shown) => shown.at(0)?.getAttribute('data-run') ?? null)
    await start()
    await expect.poll(() => this.results.getAttribute('data-run')).not.toBe(before)
    await expect(this.results).toHaveAttribute('data-run')
    await expect(this.results).toHaveAttribute('aria-busy', 'false')
  }

  runAtCursor(): Promise<void> {
    return this.finish(() => this.page.keyboard.press('ControlOrMeta+Enter'))
  }

  /** Starts the tab's script, and agrees if it asks before removing something. */
  async startScript(): Promise<void> {
    const before = await this.results.evaluateAll((shown) => shown.at(0)?.getAttribute('data-run') ?? null)
    const agree = this.button('Remove and run')
    await this.button('Run script').click()
    await expect(async () => {
      if (await agree.isVisible()) {
        await agree.click()
        await agree.waitFor({ state: 'detached' })
      }
      expect(await this.results.getAttribute('data-run')).not.toBe(before)
      await expect(this.results).toHaveAttribute('data-run')
    }).toPass({ intervals: [20, 50, 100] })
  }

  async attempt(script: string): Promise<void> {
    await this.write(script)
    await this.finish(() => this.startScript())
  }

  /** Fails if the script does. */
  async run(script: string): Promise<void> {
    await this.attempt(script)
    expect(await this.results.getByRole('alert').allTextContents()).toEqual([])
  }
}
