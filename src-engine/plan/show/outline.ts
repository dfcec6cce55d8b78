import { formatCount, formatMilliseconds } from '../figures'
import type { Actuals, PlanNode } from '../model'

export interface OutlineRow {
  readonly node: PlanNode
  /** 0 for the root. */
  readonly depth: number
}

/** Every operator, each before its children. */
export function outline(node: PlanNode, depth: number = 0): OutlineRow[] {
  return [{ node, depth }, ...node.children.flatMap((child) => outline(child, depth + 1))]
}

export interface FigureColumn {
  readonly title: string
  readonly meaning: string
  /** Empty where the operator has nothing to show. */
  text(node: PlanNode): string
}

function measured(title: string, meaning: string, text: (actual: Actuals) => string): FigureColumn {
  return { title, meaning, text: ({ actual }) => (actual ? text(actual) : '') }
}

function usedAndSkipped(used: number, skipped: number): string {
  if (skipped > 0) return `${formatCount(used)} of ${formatCount(used + skipped)}`
  return used > 0 ? formatCount(used) : ''
}

const COLUMNS: readonly FigureColumn[] = [
  {
    title: 'Estimated',
    meaning: 'The rows that the planner expected it to give',
    text: ({ estimatedRows }) => formatCount(estimatedRows),
  },
  measured('Rows', 'The rows that it gave', ({ rows }) => formatCount(rows)),
  measured('Time', "Its own time, without its children's", ({ milliseconds }) => formatMilliseconds(milliseconds)),
  measured('SSTables', 'SSTables touched, and of how many where it skipped some', (actual) =>
    usedAndSkipped(actual.sstablesTouched, actual.sstablesSkipped),
  ),
  measured('Blocks', 'Blocks read, and of how many where it skipped some', (actual) =>
    usedAndSkipped(actual.blocksRead, actual.blocksSkipped),
  ),
  measured('Stale', 'Candidates that a later write had replaced', (actual) =>
    usedAndSkipped(actual.staleCandidates, 0),
  ),
  measured('Tombstones', 'Candidates that were deleted or expired', (actual) => usedAndSkipped(actual.tombstones, 0)),
]

/** The columns of a table of these operators, without those that would be empty. */
export function figureColumns(rows: readonly OutlineRow[]): FigureColumn[] {
  return COLUMNS.filter((column) => rows.some(({ node }) => column.text(node) !== ''))
}
