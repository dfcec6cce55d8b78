import { markRaw } from 'vue'
import type { TimedStep } from '../../src-main/workbench/api'
import { enginePages } from './engine-pages'
import { PagedRows, type Extent } from './paged-rows'

/** One statement's result. Its step must have been run with the spelling `hex`. */
export class StatementResult {
  /** Made when first asked for, since most results of a long script are never seen. */
  private paged: PagedRows | undefined

  constructor(readonly step: TimedStep) {
    markRaw(this)
  }

  /** Absent for a statement that gives no rows. */
  get rows(): PagedRows | undefined {
    const { step } = this
    const { columns } = step.result
    return columns.length > 0 ? (this.paged ??= new PagedRows(enginePages(step, columns), step)) : undefined
  }

  get extent(): Extent {
    const { result, milliseconds } = this.step
    const { warnings, work } = result
    return this.rows?.extent.value ?? { rowCount: 0, hasMore: false, warnings, work, milliseconds }
  }

  /** Stops any fetching of further pages. */
  stop(): void {
    this.paged?.stop()
  }
}
