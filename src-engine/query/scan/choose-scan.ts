import type { TableStore } from '../../store'
import type { Predicate } from '../where/predicate'
import { MergingScan } from './merging-scan'
import type { Scan, ScanSpec } from './merging-scan'
import { StaticScan } from './static-scan'

/** A scan driven by the indexed predicate with the fewest postings, or by the first predicate if none is indexed. */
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

  const onStatics = namesPartitions || indexedOnRows.length > 0 ? [] : predicates.filter((one) => !onRows.includes(one))
  const onStatic = mostSelectiveFirst(table, onStatics).at(0)
  const whole: ScanSpec = { ...spec, driver, filters }
  return onStatic ? new StaticScan(table, onStatic, whole) : new MergingScan(table, whole)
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
