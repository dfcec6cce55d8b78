import { countOf, formatCount } from '../../src-engine/plan'
import type { SearchTrial } from '../../src-engine/query/index-trial/model'

/** How many rows match, and of how many that were read. */
export function searchSummary({ rows, matches, rowsRead, isWhole }: SearchTrial): string {
  const read = `${isWhole ? '' : 'the first '}${countOf(rowsRead, 'row')}`
  if (rows.at(0)?.score !== undefined) return `The ${formatCount(matches)} nearest of ${read}`
  if (matches === 0) return `No match in ${read}`
  const shown = rows.length < matches ? `; ${formatCount(rows.length)} are shown` : ''
  return `${countOf(matches, 'match', 'matches')} in ${read}${shown}`
}
