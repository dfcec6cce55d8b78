import { invalid } from '../../errors'
import { requireColumn } from '../../schema'
import type { TableDefinition } from '../../schema'
import { partitionOf, prefixEnd } from '../../storage'
import type { Binary } from '../../storage'
import { Pacer, RowReader } from '../../store'
import type { Store } from '../../store'
import type { ExecuteOptions, WorkCounters } from '../api'
import type { ScanRange } from '../scan/candidates'
import { chooseScan } from '../scan/choose-scan'
import { GIVE_WAY, rangeAfter } from '../scan/merging-scan'
import type { OriginalData, RowView } from '../scan/row-view'
import type { Scope } from '../terms/scope'
import { clusteringTest } from '../where/key-ranges'
import { bindPredicates, bindRanges } from './bind-select'
import { catchUpIndexes } from './catch-up-indexes'
import type { PagePosition } from './paging-state'
import { checkSparse, watchSasiGaps } from './sasi-limits'
import type { SelectPlan } from './select-plan'

export interface SelectRun {
  readonly plan: SelectPlan
  readonly store: Store
  readonly scope: Scope
  readonly work: WorkCounters
  readonly options: ExecuteOptions
  /** Throws if the statement must stop. */
  readonly check: () => void
}

/** Takes the matching rows, and tells by false that it wants no more. */
export type Visitor = (row: RowView, range: number, returnedFromPartition: number) => boolean

/** Fails where the statement must stop, or what it reads has been dropped. */
export function pacerOf({ plan, store, check }: SelectRun): Pacer {
  const { table, filters, nearest } = plan
  return new Pacer(() => {
    check()
    if (table.definition.id >= 0) store.table(table.definition)
    const lost = [...filters.flatMap(({ indexes }) => indexes), ...(nearest ? [nearest.index] : [])].find(
      (index) => !table.indexes.includes(index),
    )
    if (lost) throw invalid(`Index ${lost.definition.name} was dropped or changed while the statement ran`)
  })
}

/** Visits the rows that pass the WHERE clause, in the order of their ranges, and at most `perPartition` of a partition. */
export async function visitRows(
  run: SelectRun,
  start: PagePosition | undefined,
  perPartition: number,
  visit: Visitor,
): Promise<void> {
  const { plan, store, scope, work } = run
  const { table, gives, wanted, keyTested } = plan
  const { reversed } = plan.order
  const ranges = bindRanges(plan, scope)
  const predicates = bindPredicates(plan, store, scope)
  const keyTest = keyTested.length > 0 ? clusteringTest(table.layout, keyTested, scope) : undefined
  if (!predicates) return

  const pacer = pacerOf(run)
  if (predicates.some(({ search }) => search)) {
    await catchUpIndexes(store, table, predicates, pacer)
    await checkSparse(table, predicates, scope, pacer)
    pacer.check()
  }
  const watch = watchSasiGaps(table, predicates, gives, scope)
  const originalData = plan.base && readFromBase(store, table.definition, plan.base, scope.now)
  const spec = {
    gives,
    reversed,
    resumes: start !== undefined,
    wanted,
    originalData,
    now: scope.now,
    work,
    searched: new Set<number>(),
  }
  const scan = chooseScan(table, predicates, plan.keyed.length > 0, spec)

  let partition = start && partitionOf(start.key)
  let fromPartition = start?.returnedFromPartition ?? 0
  for (let place = start?.range ?? 0; place < ranges.length; place++) {
    const range = ranges[place]
    scan.open(place === start?.range ? rangeAfter(range, start.key, reversed) : range)
    for (let row = scan.next(); row; row = scan.next()) {
      if (row === GIVE_WAY) {
        if (pacer.due) await pacer.pause()
        continue
      }
      if (keyTest && !keyTest(row.key())) continue
      if (perPartition !== Infinity) {
        const key = row.key()
        if (partition === undefined || !key.startsWith(partition)) [partition, fromPartition] = [partitionOf(key), 0]
        if (++fromPartition > perPartition) {
          scan.open(rangePast(range, partition, reversed))
          continue
        }
      }
      watch?.(row)
      if (!visit(row, place, fromPartition)) return
    }
    if (ranges.length > 1 && pacer.due) await pacer.pause()
  }
}

function rangePast(range: ScanRange, partition: Binary, reversed: boolean): ScanRange {
  return reversed ? { ...range, to: partition } : { ...range, from: prefixEnd(partition) }
}

/** A view's cells have write times of Sibyl's own, and may expire early. The base row has the real ones. */
function readFromBase(store: Store, view: TableDefinition, base: TableDefinition, now: number): OriginalData {
  return (row, { name }) => {
    const table = store.table(base)
    const keyColumns = base.columns.slice(0, table.layout.length)
    const key = table.layout.key(keyColumns.flatMap((column) => row.value(requireColumn(view, column.name)) ?? []))
    const { id } = requireColumn(base, name)
    return new RowReader(table, now, new Set([id])).liveRow(key)?.cells[id]
  }
}
