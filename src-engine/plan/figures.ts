// How a plan's numbers are spelled, wherever they are shown.

const WHOLE = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 })
const SIGNIFICANT = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 })

export function formatCount(count: number): string {
  return WHOLE.format(count)
}

/** "1 row", "1,200 rows" */
export function countOf(count: number, one: string, many: string = `${one}s`): string {
  return `${formatCount(count)} ${Math.round(count) === 1 ? one : many}`
}

export function formatMilliseconds(milliseconds: number): string {
  if (milliseconds < 0.01) return '<0.01 ms'
  if (milliseconds >= 1000) return `${SIGNIFICANT.format(milliseconds / 1000)} s`
  return `${milliseconds < 1 ? milliseconds.toFixed(2) : SIGNIFICANT.format(milliseconds)} ms`
}

export function formatCost(cost: number): string {
  return cost < 100 ? SIGNIFICANT.format(cost) : formatCount(cost)
}

/** Never 0% or 100% for a share that is not. */
export function formatShare(share: number): string {
  if (share > 0 && share < 0.001) return 'under 0.1%'
  if (share < 1 && share > 0.999) return 'over 99.9%'
  return `${(100 * share).toFixed(share < 0.1 || share > 0.99 ? 1 : 0).replace(/\.0$/, '')}%`
}

/** "a, b and c" */
export function listOf(items: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(items)
}

/** "840 B", "1.2 MiB" */
export function formatBytes(bytes: number): string {
  const power = Math.max(0, Math.min(3, Math.floor(Math.log2(Math.abs(bytes)) / 10)))
  const amount = bytes / 1024 ** power
  return `${amount.toFixed(power > 0 && Math.abs(amount) < 10 ? 1 : 0)} ${['B', 'KiB', 'MiB', 'GiB'][power]}`
}
