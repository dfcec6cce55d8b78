import { expect, type Locator, type Page } from '@playwright/test'

export class ConsolePage {
  readonly editor: Locator
  readonly underlined: Locator
  readonly tabs: Locator
  readonly keyspace: Locator
  readonly history: Locator
  readonly activity: Locator
  private readonly results: Locator

  constructor(private readonly page: Page) {
    this.editor = page.getByRole('textbox', { name: 'CQL' })
    this.underlined = page.locator('.cm-lintRange-error')
    this.tabs = page.getByRole('tab')
    this.keyspace = page.getByRole('combobox', { name: 'Keyspace' })
    this.history = page.getByRole('complementary', { name: 'History' })
    this.activity = page.getByRole('status', { name: 'Activity' })
    this.results = page.getByRole('region', { name: 'Results' })
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true })
  }

  tab(name: string): Locator {
    return this.page.getByRole('tab', { name, exact: true })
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
    const before = await this.results.getAttribute('data-run')
    await start()
    await expect.poll(() => this.results.getAttribute('data-run')).not.toBe(before)
    await expect(this.results).toHaveAttribute('aria-busy', 'false')
  }

  runAtCursor(): Promise<void> {
    return this.finish(() => this.page.keyboard.press('ControlOrMeta+Enter'))
  }

  async attempt(script: string): Promise<void> {
    await this.write(script)
    await this.finish(() => this.button('Run script').click())
  }

  /** Fails if the script does. */
  async run(script: string): Promise<void> {
    await this.attempt(script)
    expect(await this.results.getByRole('alert').allTextContents()).toEqual([])
  }
}
