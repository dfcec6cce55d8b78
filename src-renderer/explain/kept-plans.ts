import { watch } from 'vue'
import { SibylError } from '../../src-engine/errors'
import { readPlan } from '../../src-engine/plan/plan-file'
import { useSessionStore } from '../common'
import { api } from '../host'
import type { PlanDesk, PlanEntry } from './plan-desk'

interface KeptPlans {
  readonly entries: readonly PlanEntry[]
  /** By their numbers. */
  readonly shown?: number
  readonly baseline?: number
}

/** Another version of Sibyl may have written the plan. */
function isReadable({ plan }: PlanEntry): boolean {
  try {
    readPlan('A plan', new TextEncoder().encode(JSON.stringify(plan)))
    return true
  } catch (error) {
    if (error instanceof SibylError) return false
    throw error
  }
}

function restore(desk: PlanDesk, json: string | undefined): void {
  if (json === undefined || desk.entries.length > 0) return
  const { entries, shown, baseline } = JSON.parse(json) as KeptPlans
  desk.entries = entries.filter(isReadable)
  desk.shown = desk.entries.find(({ number }: PlanEntry) => number === shown) ?? desk.entries.at(-1)
  desk.baseline = desk.entries.find(({ number }: PlanEntry) => number === baseline)
}

/** Gives a desk the plans that its tab had, and has the host keep each change. */
export function keepPlans(desk: PlanDesk, tab: string): void {
  const { report } = useSessionStore()
  api
    .keptPlans(tab)
    .then((json: string | undefined) => restore(desk, json))
    .catch(report)
  watch(
    (): KeptPlans => ({ entries: desk.entries, shown: desk.shown?.number, baseline: desk.baseline?.number }),
    (kept: KeptPlans) => api.keepPlans({ tab, plans: JSON.stringify(kept) }).catch(report),
  )
}
