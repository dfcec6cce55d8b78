import type { Locator, Page } from '@playwright/test'

/** Presses `button`, and gives the milliseconds by the page's clock until it has drawn a frame in which `selector` matches. */
export async function timeUntil(button: Locator, selector: string, click?: { timeout: number }): Promise<number> {
  const watch = await button.page().evaluateHandle(
    (awaited) => ({
      elapsed: new Promise<number>((resolve) => {
        const start = ({ timeStamp }: Event) => {
          const look = () => {
            if (document.querySelector(awaited)) setTimeout(() => resolve(performance.now() - timeStamp))
            else requestAnimationFrame(look)
          }
          requestAnimationFrame(look)
        }
        addEventListener('click', start, { capture: true, once: true })
      }),
    }),
    selector,
  )
  await button.click(click)
  return watch.evaluate(({ elapsed }) => elapsed)
}

/** The milliseconds between the frames that the page draws while `work` runs, shortest first. */
export async function frameGaps(page: Page, work: () => Promise<unknown>): Promise<number[]> {
  const watch = await page.evaluateHandle(() => {
    const state = { times: [] as number[], watching: true }
    const note = () => state.times.push(performance.now()) && state.watching && requestAnimationFrame(note)
    requestAnimationFrame(note)
    return state
  })
  await work()
  const times = await watch.evaluate((state) => ((state.watching = false), state.times))
  return times
    .slice(1)
    .map((time, before) => time - times[before])
    .sort((a, b) => a - b)
}
