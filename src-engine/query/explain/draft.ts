import type { Actuals, PlanNode, SourceActuals } from '../../plan'
import { sum } from '../planner/table-size'
import type { Meter, SourceTally } from '../scan/profile'

export interface Measured extends Partial<Pick<Actuals, 'blocksSkipped' | 'staleCandidates' | 'tombstones'>> {
  readonly rows: number
  readonly meters: readonly Meter[]
  readonly sources?: readonly SourceActuals[]
}

/** A node of a plan that may still be run. */
export interface Draft extends Omit<PlanNode, 'actual' | 'sources' | 'children' | 'predicates'> {
  readonly predicates?: PlanNode['predicates']
  readonly children?: readonly Draft[]
  /** Called after the run. */
  readonly measure?: () => Measured
}

export function withMeters(draft: Draft, ...meters: Meter[]): Draft {
  const { measure } = draft
  return {
    ...draft,
    measure: measure && ((): Measured => ({ ...measure(), meters: [...measure().meters, ...meters] })),
  }
}

/** One entry for each source, though a scan has a tally for each version of the table. */
export function sourcesOf(tallies: readonly SourceTally[], rowsOf: (tally: SourceTally) => number): SourceActuals[] {
  return [...new Set(tallies.map(({ source }) => source))].map((source) => {
    const own = tallies.filter((tally) => tally.source === source)
    const read = { source, storedRows: Math.max(...own.map(({ storedRows }) => storedRows)), rows: sum(own, rowsOf) }
    return own.some(({ isTouched }) => isTouched)
      ? read
      : { ...read, skipped: `ruled out by ${own[0].skipped ?? 'its keys'}` }
  })
}

export function finish(draft: Draft, analyzed: boolean): PlanNode {
  const { measure, children = [], predicates = [], estimatedRows, ...rest } = draft
  const node = {
    ...rest,
    predicates,
    // An estimate of 0 says that there is no row.
    estimatedRows: estimatedRows > 0 ? Math.max(1, Math.round(estimatedRows)) : 0,
    children: children.map((child) => finish(child, analyzed)),
  }
  if (!analyzed || !measure) return node
  const { rows, meters, sources, blocksSkipped = 0, staleCandidates = 0, tombstones = 0 } = measure()
  const sstables = sources?.filter(({ source }) => source !== 'memtable') ?? []
  const sstablesSkipped = sstables.filter(({ skipped }) => skipped !== undefined).length
  const actual: Actuals = {
    rows,
    milliseconds: Math.round(sum(meters, ({ milliseconds }) => milliseconds) * 1000) / 1000,
    sstablesTouched: sstables.length - sstablesSkipped,
    sstablesSkipped,
    blocksRead: sum(meters, ({ blocksRead }) => blocksRead),
    blocksSkipped,
    staleCandidates,
    tombstones,
  }
  return sources ? { ...node, actual, sources } : { ...node, actual }
}
