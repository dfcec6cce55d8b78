/** From and before to. */
export type RowRange = readonly [number, number]

/** Rows by their places, so that a selection of any size costs nothing. It is immutable. */
export class RowSelection {
  static readonly NONE: RowSelection = new RowSelection([], undefined)

  /** `ranges` are in order, and none is empty. `anchor` is where a range that is extended starts. */
  private constructor(
    readonly ranges: readonly RowRange[],
    readonly anchor: number | undefined,
  ) {}

  /** Both ends count. */
  static between(anchor: number, end: number): RowSelection {
    return new RowSelection([[Math.min(anchor, end), Math.max(anchor, end) + 1]], anchor)
  }

  get size(): number {
    return this.ranges.reduce((sum: number, [from, to]: RowRange) => sum + to - from, 0)
  }

  has(row: number): boolean {
    return this.ranges.some(([from, to]: RowRange) => from <= row && row < to)
  }

  toggled(row: number): RowSelection {
    const others = this.ranges.flatMap(([from, to]: RowRange): RowRange[] => [
      [from, Math.min(to, row)],
      [Math.max(from, row + 1), to],
    ])
    const ranges: RowRange[] = this.has(row) ? others : [...others, [row, row + 1]]
    return new RowSelection(
      ranges.filter(([from, to]: RowRange) => from < to).sort((a: RowRange, b: RowRange) => a[0] - b[0]),
      row,
    )
  }
}
