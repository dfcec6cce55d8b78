// A counter can only be added to, so no write of one may be repeated. Each is recorded as a doubt, with the place in the
// source that follows it, before it is sent. A doubt ends when its write is acknowledged, or its total is seen at the target.
import { SibylError } from '../../../src-engine/errors'
import { bigintBytes } from '../../../src-engine/query/terms/numbers'
import { forEachBounded, LOOK_UPS_AT_ONCE } from './bounded'
import type { Doubt, TableProgress } from './checkpoint'
import { doubtOf, keyOf, type Doubts } from './doubts'
import { bigintOf, type Layer, type LayerRow } from './layer'
import type { RowCopy, Run } from './run'
import type { Statement } from './side'

/** Also the most rows of a range that one failure can leave in doubt. */
const COUNTER_PAGE_ROWS = 32

/** Writes the rows of a table of counters. */
export class CounterCopy implements RowCopy {
  constructor(
    private readonly run: Run,
    private readonly progress: TableProgress,
    private readonly doubts: Doubts,
  ) {}

  mostRows(): number {
    return COUNTER_PAGE_ROWS
  }

  async write(layer: Layer, rows: readonly LayerRow[], advance: () => void): Promise<readonly LayerRow[]> {
    const fresh: LayerRow[] = []
    const writes = new Map<Doubt, Statement[]>()
    await forEachBounded(rows, LOOK_UPS_AT_ONCE, async (row) => {
      const doubt = doubtOf(layer, row)
      const earlier = this.doubts.earlier(doubt)
      if (earlier) return void (earlier.totals = doubt.totals)
      fresh.push(row)
      const statements = await this.additions(layer, doubt)
      if (statements.length > 0) writes.set(doubt, statements)
    })
    advance()
    await this.doubts.during([...writes.keys()], () => this.run.target.write([...writes.values()], { counters: true }))
    return fresh
  }

  async settle(layer: Layer, doubt: Doubt, mayRepeat: boolean): Promise<boolean> {
    const lacking = increment(layer, doubt, await this.held(layer, doubt))
    if (lacking.length === 0) return true
    if (mayRepeat) await this.run.target.write([lacking], { counters: true })
    return mayRepeat
  }

  /** The target may have been written since an earlier run found it empty, even by another copy of the same rows. */
  private async additions(layer: Layer, doubt: Doubt): Promise<Statement[]> {
    const { occupied } = this.progress
    const held = occupied || this.run.again ? await this.held(layer, doubt) : undefined
    const statements = increment(layer, doubt, held)
    if (occupied || statements.length === 0 || !held?.values.some(Boolean)) return statements
    throw new SibylError(
      'already-exists',
      `The row ${layer.spell(keyOf(doubt))} has counters in ${this.run.target.name} that this copy did not write`,
    )
  }

  private async held(layer: Layer, doubt: Doubt): Promise<LayerRow | undefined> {
    return layer.rowsOf(await this.run.target.read(layer.lookUp(keyOf(doubt)))).at(0)
  }
}

/** Adds what `held` lacks of the totals. Empty if there is nothing to add. */
function increment(layer: Layer, doubt: Doubt, held: LayerRow | undefined): Statement[] {
  const totals = new Map(doubt.totals)
  const amounts = layer.columns.map(({ name }, place) => {
    const total = totals.get(name)
    const present = held?.values[place]
    if (total === undefined || (present && bigintOf(present) === BigInt(total))) return undefined
    return bigintBytes(BigInt(total) - (present ? bigintOf(present) : 0n))
  })
  return amounts.some(Boolean) ? [{ cql: layer.update, values: [...amounts, ...keyOf(doubt)] }] : []
}
