import { cellsIn, isLiveCell } from '../../storage'
import type { Binary, Row } from '../../storage'
import { RowReader } from '../../store'
import type { TableStore } from '../../store'
import { spread, sum } from '../planner/table-size'
import type { ScanRange } from '../scan/candidates'
import type { SelectRun } from '../select/select-run'
import { visitRows } from '../select/visit-rows'
import type { Predicate } from '../where/predicate'

const SAMPLED_ROWS = 4000
const SAMPLED_RANGES = 16

/** Expired cells count, as they do in Cassandra. */
function tombstonesOf(row: Row, now: number): number {
  const cells = row.cells.flatMap(cellsIn)
  const hasExpired = cells.length === 0 && row.marker !== undefined && now >= row.marker.expiresAt
  return (
    Number(row.deletion !== undefined || hasExpired) +
    row.ranges.length +
    sum(cells, (cell) => Number(!isLiveCell(cell, now)))
  )
}

/** The sum of `valueOf` over the numbers below `count`, from at most `samples` of them. */
function sampledSum(count: number, samples: number, valueOf: (place: number) => number): number {
  const taken = Math.min(samples, count)
  let total = 0
  // The golden ratio keeps the sample out of step with any pattern of deletes.
  for (let place = 0; place < taken; place++)
    total += valueOf(taken === count ? place : Math.floor(((place * 0.6180339887) % 1) * count))
  return total === 0 ? 0 : (total * count) / taken
}

function inRanges({ sstables, memtables }: TableStore, all: readonly ScanRange[], now: number): number {
  const ranges = spread(all, SAMPLED_RANGES)
  const samples = Math.ceil(SAMPLED_ROWS / ranges.length)
  let count = 0
  for (const range of ranges) {
    for (const sstable of sstables) {
      const [from, to] = sstable.rowsIn(range)
      count += sampledSum(to - from, samples, (place) => tombstonesOf(sstable.row(from + place, ''), now))
    }
    for (const memtable of memtables) for (const row of memtable.range(range)) count += tombstonesOf(row, now)
  }
  return (count * all.length) / (ranges.length || 1)
}

/** An index still names a row that is deleted or has expired, until its SSTable is compacted. */
function amongCandidates(
  table: TableStore,
  searches: readonly NonNullable<Predicate['search']>[],
  ranges: readonly ScanRange[],
  now: number,
): number {
  const work = { postingsRead: 0 }
  const reader = new RowReader(table, now)
  const deadAt = (key: Binary): number => Number(!reader.liveRow(key))
  const inFiles = sum(table.sstables, (sstable) => {
    const [first, ...others] = searches.map(({ index, query }) => index.fileOf(sstable).search(query, work))
    const rows: number[] = []
    for (const [from, to] of ranges.map((range) => sstable.rowsIn(range)))
      for (let row = first.next(from); row < to; row = first.next(row + 1))
        if (others.every((other) => other.next(row) === row)) rows.push(row)
    return sampledSum(
      rows.length,
      SAMPLED_ROWS,
      (place) => tombstonesOf(sstable.row(rows[place], ''), now) || deadAt(sstable.keys.binary(rows[place])),
    )
  })
  const inMemory = sum(table.memtables, (memtable) => {
    const [first, ...others] = searches.map(({ index, query }) => new Set(index.memoryOf(memtable).search(query, work)))
    const keys = [...first].filter((key) => others.every((other) => other.has(key)))
    const isRead = (key: Binary): boolean => ranges.some(({ from, to }) => key >= from && key < to)
    return sampledSum(keys.length, SAMPLED_ROWS, (place) => (isRead(keys[place]) ? deadAt(keys[place]) : 0))
  })
  return inFiles + inMemory
}

/** About how many Cassandra meets in the ranges, when it searches the indexes of these predicates. */
export function countTombstones(
  { plan, scope }: SelectRun,
  searched: readonly Predicate[],
  ranges: readonly ScanRange[],
): number {
  const lookUp = searched.at(0)?.lookUp
  if (lookUp) return inRanges(lookUp.hidden, [{ ...lookUp.partition, withinPartition: true }], scope.now)
  const searches = searched.flatMap(({ search }) => search ?? [])
  return searches.length > 0
    ? amongCandidates(plan.table, searches, ranges, scope.now)
    : inRanges(plan.table, ranges, scope.now)
}

/** The part of the ranges that is read before LIMIT is met. It runs the query to find that. */
export async function rangesUntilLimit(run: SelectRun, ranges: readonly ScanRange[]): Promise<readonly ScanRange[]> {
  const { plan, scope } = run
  let left = plan.limit(scope)
  if (left === Infinity || plan.selection.aggregates || plan.grouping || plan.nearest || plan.order.acrossPartitions)
    return ranges
  let read = ranges
  await visitRows(
    { ...run, work: { ...run.work } },
    undefined,
    plan.distinct ? 1 : plan.perPartitionLimit(scope),
    (row, place) => {
      if (--left > 0) return true
      read = [...ranges.slice(0, place), { ...ranges[place], [plan.order.reversed ? 'from' : 'to']: row.key() }]
      return false
    },
  )
  return read
}
