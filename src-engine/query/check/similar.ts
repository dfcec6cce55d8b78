import { distance } from 'fastest-levenshtein'

const sorted = (text: string): string => [...text].sort().join('')

/** Two letters that have changed places count as one slip. */
function slips(a: string, b: string): number {
  const edits = distance(a, b)
  return edits === 2 && sorted(a) === sorted(b) ? 1 : edits
}

/** The candidates that `written` could be a slip for, all equally near it. Letter case counts for nothing. */
export function similar<Candidate>(
  written: string,
  candidates: readonly Candidate[],
  nameOf: (candidate: Candidate) => string,
): Candidate[] {
  const distances = candidates.map((one) => slips(written.toLowerCase(), nameOf(one).toLowerCase()))
  const allowed = Math.min(written.length - 1, Math.max(written.length > 3 ? 2 : 1, Math.floor(written.length / 3)))
  const least = distances.reduce((a, b) => Math.min(a, b), allowed)
  return candidates.filter((_, place) => distances[place] === least).slice(0, 3)
}
