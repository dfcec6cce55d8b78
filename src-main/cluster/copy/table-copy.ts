import { cancelled } from '../../../src-engine/errors'
import { isCounterTable, type TableDefinition } from '../../../src-engine/schema'
import { KeyLayout } from '../../../src-engine/storage'
import { toHex } from '../../../src-engine/types'
import { forEachBounded, LOOK_UPS_AT_ONCE } from './bounded'
import { CellCopy } from './cell-copy'
import type { RangeProgress, TableProgress } from './checkpoint'
import { CounterCopy } from './counter-copy'
import { Doubts, keyOf } from './doubts'
import { compared } from './gaps'
import { layersOf, type Layer, type LayerRow, type Layers } from './layer'
import type { DoubtfulRow } from './model'
import type { RowCopy, Run } from './run'
import type { Page } from './side'
import { boundsOf, shareOf } from './token-ranges'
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

  /** Writes the rows that count as copied, and that the target lacks all the same. It counts those rows anew. */
  async fillGaps(): Promise<void> {
    const { run, progress } = this
    const layout = new KeyLayout(this.table)
    let rows = 0
    await forEachBounded(progress.ranges, run.concurrency, async (range, failed) => {
      const lacking: LayerRow['key'][] = []
      for await (const { key, isLacking } of compared(run, this.layers[range.layer], layout, range)) {
        if (failed()) return
        if (range.layer === 'regular') rows++
        if (isLacking && lacking.push(key) === LOOK_UPS_AT_ONCE) await this.copyKeys(range, lacking.splice(0))
      }
      await this.copyKeys(range, lacking)
    })
    progress.rows = rows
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

  /** How many of the source's rows the target does not show, or not with every column. Static cells count as a row. */
  async countMissing(): Promise<number> {
    const { run } = this
    const layout = new KeyLayout(this.table)
    let missing = 0
    await forEachBounded(this.progress.ranges, run.concurrency, async (range, failed) => {
      for await (const { isMissing } of compared(run, this.layers[range.layer], layout, range)) {
        if (failed()) return
        if (isMissing) missing++
      }
    })
    return missing
  }

  private async copyPage(range: RangeProgress): Promise<void> {
    const { run, progress } = this
    const layer = this.layers[range.layer]
    const page = await run.source.read({
      cql: layer.scan,
      values: boundsOf(range),
      pageSize: Math.min(this.pageSize, this.rows.mostRows(layer)),
      pagingState: range.pagingState,
      markers: this.readsMarkers(layer),
    })
    const rows = layer.rowsOf(page)
    const advance = (): void => {
      const last = layer.entriesOf(page).at(-1)
      range.pagingState = page.pagingState
      if (last) range.reached = last.key.map((part) => toHex(part))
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

  private async copyKeys(range: RangeProgress, keys: readonly LayerRow['key'][]): Promise<void> {
    const layer = this.layers[range.layer]
    const markers = this.readsMarkers(layer)
    const rows: LayerRow[] = []
    await forEachBounded(keys, LOOK_UPS_AT_ONCE, async (key) => {
      rows.push(...layer.rowsOf(await this.run.source.read({ ...layer.lookUp(key, 'source'), markers })))
    })
    if (rows.length > 0) await this.rows.write(layer, rows, () => {})
  }

  private readsMarkers({ counters, kind }: Layer): boolean {
    return this.run.source.showsMarkers && !counters && kind === 'regular'
  }

  private fitPageSize({ rows }: Page): void {
    const bytes = rows.reduce((all, row) => row.reduce((sum, value) => sum + 4 + (value?.length ?? 0), all), 0)
    const fitting = Math.ceil((PAGE_BYTES * rows.length) / bytes)
    this.pageSize = Math.min(fitting, Math.max(this.pageSize, 4 * rows.length), MOST_PAGE_ROWS)
  }
}
