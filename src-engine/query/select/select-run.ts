import { invalid } from '../../errors'
import { Pacer } from '../../store'
import type { Store } from '../../store'
import type { ExecuteOptions, WorkCounters } from '../api'
import type { Profile } from '../scan/profile'
import type { AccessPath } from '../scan/stage'
import type { Scope } from '../terms/scope'
import type { BoundSelect } from './bind-select'
import type { SelectPlan } from './select-plan'

export interface SelectRun {
  readonly plan: SelectPlan
  readonly store: Store
  readonly scope: Scope
  readonly work: WorkCounters
  readonly options: ExecuteOptions
  /** Throws if the statement must stop. */
  readonly check: () => void
  /** Asked after each row of a paged read without groups. True ends the page there. */
  readonly endsPage?: () => boolean
  /** Set by EXPLAIN ANALYZE, which has planned the read already. */
  readonly explained?: { readonly bound: BoundSelect; readonly path: AccessPath; readonly profile: Profile }
}

export function noWork(): WorkCounters {
  return { rowsRead: 0, rowsMerged: 0, postingsRead: 0, sstablesRead: 0 }
}

/** Fails where the statement must stop, or what it reads has been dropped. */
export function pacerOf({ plan, store, check }: SelectRun): Pacer {
  const { table, filters, nearest } = plan
  return new Pacer(() => {
    check()
    if (table.definition.id >= 0) store.table(table.definition)
    const lost = [...filters.flatMap(({ indexes }) => indexes), ...(nearest ? [nearest.index] : [])].find(
      (index) => !table.indexes.includes(index),
    )
    if (lost) throw invalid(`Index ${lost.definition.name} was dropped or changed while the statement ran`)
  })
}
