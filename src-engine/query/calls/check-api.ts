import type { CheckReport, CheckRequest } from '../check/model'

export type { CheckReport, Fix, Problem, Span, StatementToCheck, TextEdit, TypedMarker } from '../check/model'

export interface CheckCalls {
  /** What running the statements would refuse or warn of, and the types of their markers. Nothing is run. */
  check: { request: CheckRequest; answer: CheckReport }
}
