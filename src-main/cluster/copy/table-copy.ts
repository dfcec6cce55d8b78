import { cancelled } from '../../../src-engine/errors'
import { bigintBytes } from '../../../src-engine/query/terms/numbers'
import { isCounterTable, type TableDefinition } from '../../../src-engine/schema'
import { forEachBounded, LOOK_UPS_AT_ONCE } from './bounded'
import { CellCopy } from './cell-copy'
import type { RangeProgress, TableProgress } from './checkpoint'
import { CounterCopy } from './counter-copy'
import { Doubts, keyOf } from './doubts'
import { layersOf, type Layers } from './layer'
import type { DoubtfulRow } from './model'
import type { RowCopy, Run } from './run'
import type { Page } from './side'
import { shareOf } from './token-ranges'
import { witnessOf } from './witness'

/** A page starts small and grows towards this many bytes, so that large values take no more memory than small ones. */
const PAGE_BYTES = 2 ** 20
const FIRST_PAGE_ROWS = 16
const MOST_PAGE_ROWS = 1000
const SAVE_MILLISECONDS = 250

/** Copies the rows of one table, and keeps `progress` such that a copy which goes on from it, at any time, is right. */
export class TableCopy {
  private readonly layers: Layers
  private readonly doubts: Doubts
  private readonly rows: RowCopy
  private pageSize: number = FIRST_PAGE_ROWS
  private savedAt: number = performance.now()

  constructor(
    private readonly run: Run,
    private readonly table: TableDefinition,
    private readonly progress: TableProgress,
  ) {
    this.layers = layersOf(table, run.into)
    this.doubts = new Doubts(progress, run.checkpoint)
    this.rows = isCounterTable(table)
      ? new CounterCopy(run, progress, this.doubts)
      : new CellCopy(run, progress, this.doubts, table.options.defaultTimeToLive)
  }

  async copyRows(onPage: () => void): Promise<void> {
    const { concurrency, signal } = this.run
    await forEachBounded(this.progress.ranges, concurrency, async (range, failed) => {
      while (range.done < 1 && !failed()) {
        if (signal.aborted) throw cancelled()
        await this.copyPage(range)
        onPage()
      }
    })
  }

  /** Ends the doubts that it can, and gives the others. */
  async settle(resend: boolean): Promise<DoubtfulRow[]> {
    const { run, progress, layers } = this
    await forEachBounded(progress.doubts, LOOK_UPS_AT_ONCE, async (doubt) => {
      if (run.signal.aborted) throw cancelled()
      if (await this.rows.settle(layers[doubt.layer], doubt, resend || !run.target.writesLate)) this.doubts.end([doubt])
    })
    return progress.doubts.map((doubt) => ({ table: this.table.name, key: layers[doubt.layer].spell(keyOf(doubt)) }))
  }

  private async copyPage(range: RangeProgress): Promise<void> {
    const { run, progress } = this
    const layer = this.layers[range.layer]
    const page = await run.source.read({
      cql: layer.scan,
      values: [range.from, range.to].map((token) => bigintBytes(BigInt(token))),
      pageSize: Math.min(this.pageSize, this.rows.mostRows(layer)),
      pagingState: range.pagingState,
      markers: run.source.showsMarkers && !layer.counters && layer.kind === 'regular',
    })
    const rows = layer.rowsOf(page)
    const advance = (): void => {
      const last = rows.at(-1)
      range.pagingState = page.pagingState
      range.done = page.pagingState === undefined ? 1 : last ? shareOf(range, last.token) : range.done
      if (layer.kind === 'regular') progress.rows += page.rows.length
    }
    if (rows.length === 0) return advance()

    this.fitPageSize(page)
    range.witness = witnessOf(layer, await this.rows.write(layer, rows, advance)) ?? range.witness
    if (performance.now() - this.savedAt < SAVE_MILLISECONDS) return
    this.savedAt = performance.now()
    await run.checkpoint.save()
  }

  private fitPageSize({ rows }: Page): void {
    const bytes = rows.reduce((all, row) => row.reduce((sum, value) => sum + 4 + (value?.length ?? 0), all), 0)
    const fitting = Math.ceil((PAGE_BYTES * rows.length) / bytes)
    this.pageSize = Math.min(fitting, Math.max(this.pageSize, 4 * rows.length), MOST_PAGE_ROWS)
  }
}
