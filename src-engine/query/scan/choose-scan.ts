import type { TableStore } from '../../store'
import type { Predicate } from '../where/predicate'
import { LegacyScan } from './legacy-scan'
import { MergingScan } from './merging-scan'
import type { Scan, ScanSpec } from './merging-scan'
import { StaticScan } from './static-scan'

/**
 * Drives the scan by the first that there is of: the predicate on rows with the fewest postings in an attached index, one
 * on rows with a legacy index, an indexed one on a static column, and any on rows.
 */
export function chooseScan(
  table: TableStore,
  predicates: readonly Predicate[],
  namesPartitions: boolean,
  spec: Omit<ScanSpec, 'driver' | 'filters'>,
): Scan {
  const onRows = predicates.filter(({ column }) => column.kind !== 'static')
  const indexedOnRows = mostSelectiveFirst(table, onRows)
  const driver = indexedOnRows.at(0) ?? onRows.at(0)
  const filters = [...new Set([...indexedOnRows, ...predicates])].filter((predicate) => predicate !== driver)
  const rows = (): MergingScan => new MergingScan(table, { ...spec, driver, filters })
  if (indexedOnRows.length > 0) return rows()

  const lookUp = onRows.find((predicate) => predicate.lookUp)?.lookUp
  if (lookUp) return new LegacyScan(table, lookUp, { ...spec, driver: undefined, filters: predicates })

  const onStatics = namesPartitions ? [] : predicates.filter((predicate) => !onRows.includes(predicate))
  const onStatic = mostSelectiveFirst(table, onStatics).at(0) ?? onStatics.find((predicate) => predicate.lookUp)
  if (!onStatic) return rows()
  const heads = onStatic.lookUp
    ? new LegacyScan(table, onStatic.lookUp, { ...spec, driver: undefined, filters: [onStatic], gives: 'heads' })
    : new MergingScan(table, { ...spec, driver: onStatic, filters: [], gives: 'heads' })
  return new StaticScan(heads, rows())
}

function mostSelectiveFirst(table: TableStore, predicates: readonly Predicate[]): Predicate[] {
  const indexed = predicates.filter(({ search }) => search)
  if (indexed.length < 2) return indexed
  const estimate = ({ search }: Predicate): number =>
    table.sstables.reduce((sum, sstable) => sum + (search?.index.fileOf(sstable).estimate(search.query) ?? 0), 0)
  return indexed
    .map((predicate) => ({ predicate, postings: estimate(predicate) }))
    .sort((a, b) => a.postings - b.postings)
    .map(({ predicate }) => predicate)
}
