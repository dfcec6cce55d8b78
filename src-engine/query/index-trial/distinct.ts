/** Below this the model is that of equally common items, which it reaches only in the limit. */
const LEAST_SKEW = 1e-3

/**
 * How many different items a sample would show if it were `factor` times as large, from how often it has each of those
 * that it shows. A larger one follows Fisher's gamma-Poisson model, fitted to the items that were seen once, twice and
 * three times. That covers unique values, equally common ones, and words.
 */
export function distinctAt(counts: Iterable<number>, factor: number): number {
  const seen = [0, 0, 0, 0]
  let [all, kept] = [0, 0]
  for (const count of counts) {
    all++
    if (count < seen.length) seen[count]++
    if (factor < 1) kept += 1 - (1 - factor) ** count
  }
  if (factor < 1) return kept
  const [, once, twice, thrice] = seen
  const added = factor - 1
  if (once === 0 || twice === 0) return all + once * added
  const skew = Math.min(1, Math.max(LEAST_SKEW, (3 * thrice) / twice - (2 * twice) / once))
  const shape = (2 * twice) / once / skew - 1
  const growth = Math.log1p(skew * added)
  return all + (once / skew) * (shape === 0 ? growth : -Math.expm1(-shape * growth) / shape)
}

export function tally<Item>(items: Iterable<Item>, counts: Map<Item, number> = new Map()): Map<Item, number> {
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1)
  return counts
}
