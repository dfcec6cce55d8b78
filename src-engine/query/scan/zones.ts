import { Bitset } from '../../storage'
import type { BinaryRange, SSTable } from '../../storage'
import type { Predicate } from '../where/predicate'

// What the least and greatest values of a column rule out. Where that goes by the driver, no row can match. Where it
// goes by another predicate, the rows that must be merged are left, since their value may lie elsewhere.

/** From the least sort form that passes to the greatest. Undefined where the predicate does not go by sort forms. */
export function spanOf({ forms }: Predicate): BinaryRange | undefined {
  return forms && { from: forms.at(0)?.from ?? '', to: forms.at(-1)?.to ?? '' }
}

export function rulesOut(predicate: Predicate, sstable: SSTable): boolean {
  const span = spanOf(predicate)
  return span !== undefined && !sstable.statistics(predicate.column.id).mayHold(span)
}

/** A test of whether a zone may hold a value that passes. */
export function zoneTest(predicate: Predicate, sstable: SSTable): (zone: number) => boolean {
  const span = spanOf(predicate)
  if (!span) return () => true
  const statistics = sstable.statistics(predicate.column.id)
  return (zone) => statistics.zoneMayHold(zone, span)
}

export interface RowsLeft {
  /** Undefined for all. */
  readonly rows: Bitset | undefined
  readonly zonesSkipped: number
}

/** The rows that a scan must visit for the predicates, of which the first drives. */
export function rowsLeft(
  sstable: SSTable,
  predicates: readonly Predicate[],
  unsettled: Bitset,
  onlyUnsettled: boolean,
): RowsLeft {
  const { rowCount, zoneRows } = sstable
  const tests = predicates.map((predicate) => zoneTest(predicate, sstable))
  let rows: Bitset | undefined
  let zonesSkipped = 0
  for (let zone = 0, from = 0; from < rowCount; zone++, from += zoneRows) {
    let failed = 0
    while (failed < tests.length && tests[failed](zone)) failed++
    const passes = failed === tests.length
    if (!passes) zonesSkipped++
    if (!rows && passes && !onlyUnsettled) continue
    if (!rows) (rows = new Bitset(rowCount)).addRange(0, from)
    const to = Math.min(from + zoneRows, rowCount)
    if (passes && !onlyUnsettled) rows.addRange(from, to)
    else if (passes || failed > 0) rows.addFrom(unsettled, from, to)
  }
  return { rows, zonesSkipped }
}
