import { countOf, formatCount, formatMilliseconds, formatShare } from '../figures'
import type { PlanNode } from '../model'
import { outline } from './outline'

export interface Badge {
  readonly kind: 'slow' | 'misestimated'
  readonly label: string
  /** A sentence with the figures. */
  readonly reason: string
}

const SLOW_SHARE = 0.4
const SLOW_MILLISECONDS = 5
const MISESTIMATE_FACTOR = 5
const MISESTIMATE_ROWS = 20

/** The time of all the operators together, which is 0 for a plan that was not run. */
export function operatorTime(root: PlanNode): number {
  return outline(root).reduce((sum, { node }) => sum + (node.actual?.milliseconds ?? 0), 0)
}

/** `total` is the plan's `operatorTime`. A few milliseconds, or a few rows, earn no badge however large their share. */
export function badgesOf({ actual, estimatedRows }: PlanNode, total: number): Badge[] {
  if (!actual) return []
  const { milliseconds, rows } = actual
  const badges: Badge[] = []
  if (milliseconds >= SLOW_MILLISECONDS && milliseconds >= SLOW_SHARE * total) {
    const reason = `It took ${formatMilliseconds(milliseconds)}, which is ${formatShare(milliseconds / total)} of the time.`
    badges.push({ kind: 'slow', label: 'slow', reason })
  }
  const [fewer, more] = [Math.min(rows, estimatedRows), Math.max(rows, estimatedRows)]
  if (more >= MISESTIMATE_FACTOR * fewer && more - fewer >= MISESTIMATE_ROWS) {
    const reason = `It gave ${countOf(rows, 'row')}, where the planner expected ${formatCount(estimatedRows)}.`
    badges.push({ kind: 'misestimated', label: rows > estimatedRows ? 'underestimated' : 'overestimated', reason })
  }
  return badges
}
