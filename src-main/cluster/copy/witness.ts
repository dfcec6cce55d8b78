// A resumed copy trusts that what it wrote is still there. Each range keeps a witness of that: one of its latest writes.
import { fromHex, toHex } from '../../../src-engine/types'
import { cellsOf } from './cells'
import { digest, type Witness } from './checkpoint'
import type { Layer, LayerRow } from './layer'
import type { Side } from './side'

/** What a row holds that a later read would show unchanged, each with the seconds that it has left. */
function marksOf(layer: Layer, row: LayerRow): { mark: () => string; life: number }[] {
  if (layer.counters) {
    return row.values.flatMap((value, place) =>
      value ? { mark: (): string => digest([place, toHex(value)]), life: Infinity } : [],
    )
  }
  return cellsOf(layer, row).map(({ slot, timestamp, parts, ttl }) => ({
    mark: (): string => digest([slot, String(timestamp), parts.map((part) => toHex(part))]),
    life: ttl || Infinity,
  }))
}

/** The last of the cells that live longest, or else the last row. Undefined if writing these leaves no trace. */
export function witnessOf(layer: Layer, rows: readonly LayerRow[]): Witness | undefined {
  const keyOf = ({ key }: LayerRow): string[] => key.map((part) => toHex(part))
  let best: { row: LayerRow; mark: () => string; life: number } | undefined
  for (let place = rows.length - 1; place >= 0 && best?.life !== Infinity; place--) {
    for (const one of marksOf(layer, rows[place])) if (one.life > (best?.life ?? 0)) best = { row: rows[place], ...one }
  }
  if (best) return { key: keyOf(best.row), mark: best.mark() }
  const last = rows.at(-1)
  return last && layer.kind === 'regular' ? { key: keyOf(last) } : undefined
}

/** Whether the side's table has the row, and in it the cell with that value and write time. */
export async function holds(side: Side, layer: Layer, end: 'source' | 'target', witness: Witness): Promise<boolean> {
  const [row] = layer.rowsOf(await side.read(layer.lookUp(witness.key.map(fromHex), end)))
  if (!row) return false
  return witness.mark === undefined || marksOf(layer, row).some(({ mark }) => mark() === witness.mark)
}
