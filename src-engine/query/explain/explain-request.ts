import type { ExplainStatement, SelectStatement } from '../../cql'
import { SibylError } from '../../errors'
import type { SelectPlan } from '../select/select-plan'
import type { WritePlan } from '../write/write-plan'

export type Explainable = ExplainStatement['statement']

/** An EXPLAIN that is ready to run. */
export class ExplainRequest {
  readonly plan: SelectPlan | WritePlan
  /** Whether Cassandra requires ALLOW FILTERING, which the statement need not have in order to be explained. */
  readonly needsFiltering: boolean = false

  constructor(
    readonly statement: Explainable,
    readonly text: string,
    readonly markerCount: number,
    readonly analyze: boolean,
    compile: (statement: Explainable) => SelectPlan | WritePlan,
  ) {
    if (statement.kind !== 'select') {
      this.plan = compile(statement)
      return
    }
    const filtering = (allowFiltering: boolean): SelectStatement => ({ ...statement, allowFiltering })
    try {
      this.plan = compile(filtering(false))
    } catch (error) {
      if (!(error instanceof SibylError)) throw error
      this.needsFiltering = true
      this.plan = compile(filtering(true))
    }
    // A needless ALLOW FILTERING can still change which indexes are weighed.
    if (statement.allowFiltering && !this.needsFiltering) this.plan = compile(statement)
  }
}
