import type { Checkpoint, Doubt } from './checkpoint'
import type { Layer, LayerRow } from './layer'
import type { Sides } from './side'

/** One run over one table. */
export interface Run extends Sides {
  readonly into: string
  /** Whether the target's table has one. */
  readonly vectorIndex: boolean
  /** Whether an earlier run may have written rows that this one writes again. */
  readonly again: boolean
  readonly checkpoint: Checkpoint
  readonly concurrency: number
  readonly signal: AbortSignal
}

/** How the rows of one kind of table are written. */
export interface RowCopy {
  /** For a page. */
  mostRows(layer: Layer): number
  /**
   * Calls `advance` as soon as a later run need not read the page again. Gives the rows that the target now holds, which
   * are all but those that an earlier run left in doubt.
   */
  write(layer: Layer, rows: readonly LayerRow[], advance: () => void): Promise<readonly LayerRow[]>
  /** Whether the target now holds the row. What would count twice beside a late write is sent only with `mayRepeat`. */
  settle(layer: Layer, doubt: Doubt, mayRepeat: boolean): Promise<boolean>
}
