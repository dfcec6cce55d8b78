/** For each token range. */
export const LOOK_UPS_AT_ONCE = 16

/**
 * Runs `task` for the items in order, at most `most` at a time. After a failure it starts no more, and throws once those
 * that are running have ended. They can see it coming in `failed`.
 */
export async function forEachBounded<Item>(
  items: readonly Item[],
  most: number,
  task: (item: Item, failed: () => boolean) => Promise<void>,
): Promise<void> {
  const failures: unknown[] = []
  const failed = (): boolean => failures.length > 0
  let next = 0
  const work = async (): Promise<void> => {
    while (next < items.length && !failed()) await task(items[next++], failed).catch((error) => failures.push(error))
  }
  await Promise.all(Array.from({ length: Math.min(most, items.length) }, work))
  if (failed()) throw failures[0]
}
