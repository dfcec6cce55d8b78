import AxeBuilder from '@axe-core/playwright'
import { expect, test } from '@playwright/test'
import { join } from 'node:path'
import type { App } from './fixtures'

/**
 * Fails on a serious or critical violation that axe finds in either theme, and saves both pictures in the folder that
 * SIBYL_SCREENSHOTS names. The hosts draw the same page, so only Chromium is checked.
 */
export async function checkScreen({ page }: App, name: string): Promise<void> {
  if (test.info().project.name === 'electron') return
  const folder = process.env.SIBYL_SCREENSHOTS
  const violations: string[] = []
  for (const theme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme: theme })
    await expect(page.locator('html')).toHaveAttribute('data-theme', theme)
    // A colour is measured once its transition has ended, and ending one can start that of a child.
    await page.waitForFunction(() => {
      const ending = document.getAnimations().filter(({ effect }) => effect?.getComputedTiming().endTime !== Infinity)
      ending.forEach((animation) => animation.finish())
      return ending.length === 0
    })
    if (folder) await page.screenshot({ path: join(folder, `${name}-${theme}.png`) })
    // Loading axe costs as much as running it, and the themes differ only in their colours.
    const isLoaded = await page.evaluate(() => 'axe' in window)
    const report = await new AxeBuilder({ page, axeSource: isLoaded ? ';' : undefined })
      .setLegacyMode()
      .options({
        resultTypes: ['violations'],
        ...(theme === 'dark' && { runOnly: ['color-contrast', 'link-in-text-block'] }),
      })
      .analyze()
    for (const { id, impact, nodes } of report.violations) {
      if (impact !== 'serious' && impact !== 'critical') continue
      violations.push(...nodes.map((node) => `${theme}: ${id}: ${node.html.slice(0, 200)}: ${node.failureSummary}`))
    }
  }
  expect(violations, `What axe finds on "${name}"`).toEqual([])
}
