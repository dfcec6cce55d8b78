import { shallowReactive } from 'vue'
import { formatCount } from '../../src-engine/plan'
import type { HexRow, Query } from '../../src-engine/query/browse/model'
import type { PagedRows } from './paged-rows'
import { RowSelection, type RowRange } from './row-selection'
import type { GridColumn } from './values'

export interface CellPlace {
  readonly row: number
  readonly column: number
}

/** A row as the grid draws it, with its pending changes. */
export interface ShownRow {
  readonly values: HexRow
  /** Absent for a new row. */
  readonly stored?: HexRow
  /** Names a new row's pending change. */
  readonly id?: string
  readonly change?: 'new' | 'changed' | 'deleted'
  /** Why its change cannot be applied. */
  readonly problem?: string
}

/** Lays pending changes over a result. It must be reactive. */
export interface RowOverlay {
  /** They stand above the stored rows. */
  readonly added: readonly ShownRow[]
  over(stored: HexRow): ShownRow
}

/** An entry of the grid's menu, and of the command palette. */
export interface GridAction {
  readonly title: string
  /** Any of them works while the grid has the focus. */
  readonly keys?: readonly string[]
  readonly enabled?: () => boolean
  run(): unknown
}

const NO_CHANGES: RowOverlay = { added: [], over: (stored) => ({ values: stored, stored }) }

/** The most rows that are copied or deleted at once. */
const MOST_CHOSEN = 50_000

/** What a grid shows, and where the user is in it. Its fields are reactive, one level deep. */
export class GridModel {
  current: CellPlace | undefined = undefined
  selection: RowSelection = RowSelection.NONE
  /** The last row that is drawn. */
  lastInView: number = 0

  /** `pages` may be replaced by a later reading with the same columns. */
  private constructor(
    readonly query: Query,
    public pages: PagedRows,
    readonly overlay: RowOverlay,
  ) {}

  static of(query: Query, pages: PagedRows, overlay: RowOverlay = NO_CHANGES): GridModel {
    return shallowReactive(new GridModel(query, pages, overlay))
  }

  get columns(): readonly GridColumn[] {
    return this.pages.columns
  }

  get rowCount(): number {
    return this.overlay.added.length + this.pages.extent.value.rowCount
  }

  get currentRow(): ShownRow | undefined {
    return this.current && this.rowAt(this.current.row)
  }

  /** The place among the stored rows. It is negative for a new one. */
  storedIndex(row: number): number {
    return row - this.overlay.added.length
  }

  /** Undefined while it is being read. */
  rowAt(row: number): ShownRow | undefined {
    if (this.storedIndex(row) < 0) return this.overlay.added[row]
    const stored = this.pages.rowAt(this.storedIndex(row))
    return stored && this.overlay.over(stored)
  }

  /** The selected rows or, without a selection, those of `otherwise`. It rejects if they are too many to hold. */
  async chosenRows(otherwise: RowRange): Promise<ShownRow[]> {
    const { selection, overlay, pages } = this
    const ranges = selection.size > 0 ? selection.ranges : [otherwise]
    if ((selection.size || otherwise[1] - otherwise[0]) > MOST_CHOSEN) {
      throw new Error(`Select ${formatCount(MOST_CHOSEN)} rows at most. Export writes any number to a file.`)
    }
    const parts: ShownRow[][] = []
    for (const [from, to] of ranges) {
      const stored = await pages.rowsIn(Math.max(0, this.storedIndex(from)), this.storedIndex(to))
      parts.push(
        overlay.added.slice(from, to),
        stored.map((row: HexRow) => overlay.over(row)),
      )
    }
    return parts.flat()
  }
}
