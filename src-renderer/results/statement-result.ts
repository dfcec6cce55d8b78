import { markRaw } from 'vue'
import type { TimedStep } from '../../src-main/workbench/api'
import { enginePages } from './engine-pages'
import { PagedRows, type Extent } from './paged-rows'

/** One statement's result. Its step must have been run with the spelling `hex`. */
export class StatementResult {
  /** Absent for a statement that gives no rows. */
  readonly rows: PagedRows | undefined

  constructor(readonly step: TimedStep) {
    const { columns } = step.result
    this.rows = columns.length > 0 ? new PagedRows(enginePages(step, columns), step) : undefined
    markRaw(this)
  }

  get extent(): Extent {
    const { result, milliseconds } = this.step
    const { warnings, work } = result
    return this.rows?.extent.value ?? { rowCount: 0, hasMore: false, warnings, work, milliseconds }
  }
}
