// A record says how far a copy came. It cannot know what has happened at either end since, or what an earlier deletion at
// the target hides. Only comparing the two tells.
import { cancelled } from '../../../src-engine/errors'
import { asBuffer, type KeyLayout } from '../../../src-engine/storage'
import { fromHex } from '../../../src-engine/types'
import type { RangeProgress } from './checkpoint'
import type { Layer, LayerRow } from './layer'
import type { Run } from './run'
import { boundsOf } from './token-ranges'

const PAGE_ROWS = 500

type Ends = Pick<Run, 'source' | 'target' | 'signal'>

interface Compared {
  readonly key: LayerRow['key']
  /** The target has no such row, or no value in a column that has one at the source. */
  readonly isMissing: boolean
  /** Writing the row again may change the target. */
  readonly isLacking: boolean
}

/** The source's rows in the part of `range` that counts as copied. */
export async function* compared(
  ends: Ends,
  layer: Layer,
  layout: KeyLayout,
  range: RangeProgress,
): AsyncGenerator<Compared, void> {
  if (!range.reached && range.done < 1) return
  const end = range.reached && range.done < 1 ? layout.key(range.reached.map(fromHex)) : undefined
  const held = stamps(ends, 'target', layer, range)
  const nextHeld = async (): Promise<(LayerRow & { place: string }) | undefined> => {
    const { value } = await held.next()
    return value ? { ...value, place: layout.key(value.key) } : undefined
  }
  let theirs = await nextHeld()
  for await (const ours of stamps(ends, 'source', layer, range)) {
    const place = layout.key(ours.key)
    if (end !== undefined && place > end && !place.startsWith(end)) return
    while (theirs && theirs.place < place) theirs = await nextHeld()
    const match = theirs?.place === place ? theirs : undefined
    yield { key: ours.key, isMissing: misses(layer, match, ours), isLacking: lacks(layer, match, ours) }
  }
}

function misses(layer: Layer, theirs: LayerRow | undefined, ours: LayerRow): boolean {
  return theirs ? ours.values.some((value, place) => value && !theirs.values[place]) : lacks(layer, theirs, ours)
}

/** A counter has no write time to go by, so a row of them is either there or not. */
function lacks(layer: Layer, theirs: LayerRow | undefined, { key, values }: LayerRow): boolean {
  if (key.length < layer.key.length) return false
  if (!theirs) return layer.kind === 'regular' || values.some(Boolean)
  if (layer.counters) return values.some(Boolean) && !theirs.values.some(Boolean)
  return values.some((time, place) => time && !asBuffer(time).equals(theirs.values[place] ?? Buffer.alloc(0)))
}

async function* stamps(
  ends: Ends,
  end: 'source' | 'target',
  layer: Layer,
  range: RangeProgress,
): AsyncGenerator<LayerRow, void> {
  const query = { cql: layer.stamps(end), values: boundsOf(range), pageSize: PAGE_ROWS, everyReplica: end === 'target' }
  let pagingState: string | undefined
  do {
    if (ends.signal.aborted) throw cancelled()
    const page = await ends[end].read({ ...query, pagingState })
    yield* layer.entriesOf(page)
    pagingState = page.pagingState
  } while (pagingState !== undefined)
}
