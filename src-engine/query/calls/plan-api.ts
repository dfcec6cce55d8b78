import type { Alternative, ClusterSize, Plan, Trial } from '../../plan'

/** One statement to plan for. */
export interface PlanSubject {
  readonly cql: string
  readonly keyspace?: string
  readonly cluster: ClusterSize
}

/** The session's methods of the same names. */
export interface PlanCalls {
  explain: { request: PlanSubject & { readonly analyze: boolean; readonly plan?: string }; answer: Plan }
  alternatives: { request: PlanSubject; answer: Alternative[] }
  tryAlternatives: { request: PlanSubject; answer: Trial[] }
  applyAlternative: { request: PlanSubject & { readonly id: string }; answer: Alternative }
}
