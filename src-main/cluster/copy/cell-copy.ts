// Writing a cell again changes nothing, but a list's element is doubled. So where a write can arrive late, a row with
// elements is recorded as a doubt before it is sent. The doubt ends with the answer, or once the elements are seen there.
import { forEachBounded, LOOK_UPS_AT_ONCE } from './bounded'
import { cellsOf, impliedMarker, isAppended, stampOf, withoutHeldElements, type Cell, type Stamp } from './cells'
import type { Doubt, TableProgress } from './checkpoint'
import { doubtOf, keyOf, type Doubts } from './doubts'
import type { Layer, LayerRow } from './layer'
import { replacements, rowStatements } from './row-statements'
import type { RowCopy, Run } from './run'
import type { Statement } from './side'

/** Also the most rows of a range that one failure can leave in doubt. */
const LIST_PAGE_ROWS = 64

/** Writes the rows of a table without counters. */
export class CellCopy implements RowCopy {
  constructor(
    private readonly run: Run,
    private readonly progress: TableProgress,
    private readonly doubts: Doubts,
    private readonly defaultTtl: number,
  ) {}

  mostRows(layer: Layer): number {
    return this.run.target.writesLate && layer.columns.some(isAppended) ? LIST_PAGE_ROWS : Infinity
  }

  async write(layer: Layer, rows: readonly LayerRow[], advance: () => void): Promise<readonly LayerRow[]> {
    const { run, doubts } = this
    const keyed = (row: LayerRow): Doubt => doubtOf(layer, row)
    const fresh = run.target.writesLate ? rows.filter((row) => !doubts.earlier(keyed(row))) : rows
    const readAt = Date.now()
    const writes: Statement[][] = []
    const appending: LayerRow[] = []
    await forEachBounded(fresh, LOOK_UPS_AT_ONCE, async (row) => {
      const { statements, appends } = await this.lacking(layer, row, readAt, this.progress.occupied || run.again)
      writes.push(statements)
      if (appends && run.target.writesLate) appending.push(row)
    })
    const send = (): Promise<void> => run.target.write(writes, { vectorIndex: run.vectorIndex })
    await (appending.length > 0 ? doubts.during(appending.map(keyed), send) : send())
    advance()
    return fresh
  }

  async settle(layer: Layer, doubt: Doubt, mayRepeat: boolean): Promise<boolean> {
    const { source, target, vectorIndex } = this.run
    const markers = source.showsMarkers && layer.kind === 'regular'
    const [row] = layer.rowsOf(await source.read({ ...layer.lookUp(keyOf(doubt), 'source'), markers }))
    if (!row) return true
    const { statements, appends } = await this.lacking(layer, row, Date.now(), true)
    if (appends && !mayRepeat) return false
    await target.write([statements], { vectorIndex })
    return true
  }

  /** The statements that write a row. With `mayHold`, they replace older elements, and leave out those of lists that the target has. */
  private async lacking(
    layer: Layer,
    row: LayerRow,
    readAt: number,
    mayHold: boolean,
  ): Promise<{ statements: Statement[]; appends: boolean }> {
    const inList = ({ slot }: Cell): boolean => isAppended(layer.slots[slot].column)
    const cells = cellsOf(layer, row)
    const [held] = mayHold && cells.some(inList) ? layer.rowsOf(await this.run.target.read(layer.lookUp(row.key))) : []
    const lacking = held ? withoutHeldElements(layer, cells, cellsOf(layer, held)) : cells
    const age = Math.max(0, Math.floor((Date.now() - readAt) / 1000))
    const statements = [
      ...(mayHold ? replacements(layer, row.key, cells) : []),
      ...rowStatements(layer, row.key, this.markerOf(layer, row, cells), lacking, age),
    ]
    return { statements, appends: lacking.some(inList) }
  }

  private markerOf(layer: Layer, { values }: LayerRow, cells: readonly Cell[]): Stamp | undefined {
    if (layer.kind === 'static') return undefined
    if (this.run.source.showsMarkers) {
      const [writeTime, ttl] = values.slice(-2)
      return writeTime ? stampOf(writeTime, ttl) : undefined
    }
    return impliedMarker(cells) ?? { timestamp: BigInt(this.progress.startedAt) * 1000n, ttl: this.defaultTtl }
  }
}
