import { isKeyColumn, requireColumn } from '../../schema'
import type { TableDefinition } from '../../schema'
import { hasSpellings, toBinary } from '../../storage'
import { expiring, isCollectionData, isLiveCell, KeyLayout, liveUntil, liveValue, RowBuilder } from '../../storage'
import type { Cell } from '../../storage'
import type { Derivation, ViewFilter } from './derivation'

/**
 * A base row has one view row while it is live, or while the one column of the view's key that is not in its own key is.
 * No cell outlives that, so the view row's cells need no rule of their own.
 */
export function viewRows(view: TableDefinition, base: TableDefinition, filter: ViewFilter): Derivation {
  const layout = new KeyLayout(view, 'empty keys')
  const baseKeyLength = new KeyLayout(base).length
  const origins = view.columns.map(({ name }) => requireColumn(base, name))
  const keyOrigins = origins.slice(0, layout.length)
  const promoted = keyOrigins.filter((column) => !isKeyColumn(column))
  // The base table tells these apart by their bytes, and so must the view, which compares them by value.
  const spelled = keyOrigins.flatMap(({ kind, type }, place) =>
    place >= layout.partitionColumns.length && kind !== 'clustering' && hasSpellings(type) ? place : [],
  )
  const passes = filter(view, base)

  const rows: Derivation['rows'] = (row, timestamp, now) => {
    if (row.keyValues.length < baseKeyLength) return []
    const until =
      promoted.length > 0 ? liveUntil({ ...row, marker: undefined }, promoted) : liveUntil(row, base.columns)
    if (until <= now || !passes(row)) return []

    const restamp = <T extends Cell>(cell: T): T => ({
      ...cell,
      ...expiring(timestamp, Math.min(cell.expiresAt, until), now),
    })
    const derived = new RowBuilder()
    derived.marker = expiring(timestamp, until, now)
    for (let place = layout.length; place < origins.length; place++) {
      const data = row.cells[origins[place].id]
      const { id } = view.columns[place]
      if (data && isCollectionData(data)) {
        derived.put(id, {
          deletion: undefined,
          elements: data.elements.filter((one) => isLiveCell(one, now)).map(restamp),
        })
      } else if (data && isLiveCell(data, now)) {
        derived.put(id, restamp(data))
      }
    }
    const keyValues = keyOrigins.flatMap((column) => liveValue(row, column, now) ?? [])
    const spellings = spelled.map((place) => `${keyValues[place].length}:${toBinary(keyValues[place])}`)
    return [derived.build(layout.key(keyValues) + spellings.join(''), keyValues)]
  }
  return { rows }
}
