import type { Handlers } from './handlers'
import type { PlanCalls } from './plan-api'

export const PLAN_CALLS: Handlers<PlanCalls> = {
  explain: ({ session, signal, onProgress }, { cql, ...options }) =>
    session.explain(cql, [], { ...options, signal, onProgress }),
  alternatives: ({ session, signal, onProgress }, { cql, ...options }) =>
    session.alternatives(cql, [], { ...options, signal, onProgress }),
  tryAlternatives: ({ session, signal, onProgress }, { cql, ...options }) =>
    session.tryAlternatives(cql, [], { ...options, signal, onProgress }),
  applyAlternative: ({ session, signal, onProgress }, { cql, id, ...options }) =>
    session.applyAlternative(cql, id, [], { ...options, signal, onProgress }),
}
