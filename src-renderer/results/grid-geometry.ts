// Where rows and columns lie, in CSS pixels.
import type { CellPlace } from './grid-model'

export const ROW_HEIGHT = 24
export const HEADER_HEIGHT = 39
export const NUMBERS_WIDTH = 76

/**
 * Chromium cuts an element off at 2^25 device pixels. Beyond this height, which allows for a fourfold zoom, each pixel of
 * the scroll bar stands for several of the rows'.
 */
const TALLEST = 8_000_000
const ROWS_AROUND = 3

/** The rows' full height, against the height that is scrolled. An `offset` is into the first. */
export class RowScale {
  readonly height: number
  private readonly lastOffset: number
  /** Pixels of rows for each that is scrolled. */
  readonly ratio: number

  constructor(
    private readonly rowCount: number,
    private readonly viewHeight: number,
  ) {
    this.height = Math.min(rowCount * ROW_HEIGHT, TALLEST)
    this.lastOffset = Math.max(0, rowCount * ROW_HEIGHT - viewHeight)
    this.ratio = this.height < TALLEST ? 1 : this.lastOffset / (this.height - viewHeight)
  }

  clamped(offset: number): number {
    return Math.max(0, Math.min(this.lastOffset, offset))
  }

  /** A scroll position is rounded, so the last pixel counts as the end. */
  offsetAt(scrollTop: number): number {
    const isAtEnd = this.ratio > 1 && scrollTop >= this.height - this.viewHeight - 1
    return isAtEnd ? this.lastOffset : this.clamped(scrollTop * this.ratio)
  }

  /** The nearest offset at which all of the row shows. */
  offsetShowing(row: number, offset: number): number {
    return this.clamped(shifted(offset, this.viewHeight, row * ROW_HEIGHT, ROW_HEIGHT))
  }

  /** The first and the last row to draw. */
  rowsAt(offset: number): [number, number] {
    const last = Math.floor((offset + this.viewHeight) / ROW_HEIGHT) + ROWS_AROUND
    return [Math.max(0, Math.floor(offset / ROW_HEIGHT) - ROWS_AROUND), Math.min(this.rowCount - 1, last)]
  }
}

/** Where a view of `length` must start, as near to `start` as can be, to show a part. The part's own start wins. */
export function shifted(start: number, length: number, partStart: number, partLength: number): number {
  return Math.min(partStart, Math.max(start, partStart + partLength - length))
}

export interface ColumnBox {
  readonly place: number
  /** From the right edge of the row numbers. */
  readonly left: number
  readonly width: number
}

export function columnBoxes(widths: readonly number[]): ColumnBox[] {
  let right = 0
  return widths.map((width, place) => ({ place, left: (right += width) - width, width }))
}

/** Where a key leads from a cell, if it is one that moves. `end` is the last cell. */
export function movedPlace(
  { key, ctrlKey, metaKey }: Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey'>,
  { row, column }: CellPlace,
  end: CellPlace,
  viewHeight: number,
): CellPlace | undefined {
  const page = Math.max(1, Math.floor(viewHeight / ROW_HEIGHT) - 1)
  const isFar = ctrlKey || metaKey
  const step = isFar ? Infinity : 1
  const steps: Partial<Record<string, readonly [number, number]>> = {
    ArrowUp: [-step, 0],
    ArrowDown: [step, 0],
    ArrowLeft: [0, -step],
    ArrowRight: [0, step],
    ...(!isFar && { PageUp: [-page, 0], PageDown: [page, 0], Home: [0, -Infinity], End: [0, Infinity] }),
  }
  const move = steps[key]
  const within = (value: number, last: number): number => Math.max(0, Math.min(last, value))
  return move && { row: within(row + move[0], end.row), column: within(column + move[1], end.column) }
}
