import type { SearchEstimate } from '../../index/index'
import { asBuffer, liveCollection, liveValue, readCollection } from '../../storage'
import type { Memtable, SSTable } from '../../storage'
import { isMultiCell } from '../../types'
import { rulesOut } from '../scan/zones'
import type { Predicate } from '../where/predicate'
import { spread, sum, TableSize } from './table-size'

/** Where no statistic serves, so many runs of rows are tested. */
const PROBED_RUNS = 4
/** Memtables with a smaller share of the table are taken to be like the SSTables. */
const SMALL_SHARE = 0.02

export interface Selectivity {
  /** The rows of the whole table that pass; for a static column, the partitions. */
  readonly matches: number
  /** Their share of all. */
  readonly share: number
  /** Whether the figure could be many times too high. */
  readonly isRough: boolean
  /** What a search of its attached index would read in the SSTables. */
  readonly search: Readonly<Omit<SearchEstimate, 'rows'>>
}

/** From term frequencies where there is an index, else from the histogram, else by testing some rows. */
export function estimateSelectivity(predicate: Predicate, size: TableSize): Selectivity {
  const { table, currentShares, inFiles, inMemory, effort } = size
  const { search, forms, column } = predicate
  const read = { lists: 0, postings: 0 }
  let matches = 0
  table.sstables.forEach((sstable, place) => {
    if (rulesOut(predicate, sstable)) return
    let found: number
    if (search) {
      const { rows, lists, postings } = search.index.fileOf(sstable).estimate(search.query)
      read.lists += lists
      read.postings += postings
      found = rows
    } else if (predicate.lookUp) return
    else if (forms) found = countByHistogram(predicate, sstable)
    else found = probeSSTable(predicate, sstable, effort)
    matches += found * (column.kind === 'static' ? 1 : currentShares[place])
  })

  if (predicate.lookUp) matches = countEntries(predicate.lookUp, effort)
  else if (inMemory < inFiles * SMALL_SHARE) matches *= 1 + inMemory / inFiles
  else matches += sum(table.memtables, (memtable) => countInMemtable(predicate, memtable, effort))
  const isRough = search ? search.query.length > 1 || search.query[0][0]?.kind !== 'range' : !predicate.lookUp
  return withMatches({ isRough, search: read }, predicate, matches, size)
}

export function withMatches(
  { isRough, search }: Pick<Selectivity, 'isRough' | 'search'>,
  { column }: Predicate,
  found: number,
  size: TableSize,
): Selectivity {
  const all = column.kind === 'static' ? size.partitions : size.rows
  // A head has its partition key too.
  const counted = column.kind === 'partition' && size.heads > 0 ? (found * all) / (all + size.heads) : found
  const matches = Math.min(counted, all)
  return { matches, share: all > 0 ? matches / all : 0, isRough, search }
}

function countByHistogram({ column, forms = [] }: Predicate, sstable: SSTable): number {
  const statistics = sstable.statistics(column.id)
  const sample = spread(forms, 32)
  const count = sum(sample, (range) => statistics.countIn(range))
  return count === 0 ? 0 : Math.min(statistics.values, (count * forms.length) / sample.length)
}

function countEntries({ hidden, partition }: NonNullable<Predicate['lookUp']>, effort: number): number {
  return new TableSize(hidden, [{ ...partition, withinPartition: true }], effort).rowsInRanges
}

/** Where no tested row passes, some that was not tested may. */
function scaled(hits: number, tested: number, all: number): number {
  return tested >= all ? hits : (Math.max(hits, 0.5) * all) / tested
}

function probeSSTable({ column, test }: Predicate, sstable: SSTable, effort: number): number {
  const values = sstable.values(column.id)
  if (!values) return 0
  const { rowCount } = sstable
  let [hits, tested] = [0, 0]
  for (let run = 0; run < PROBED_RUNS; run++) {
    const from = Math.floor((run * rowCount) / PROBED_RUNS)
    const to = Math.min(from + effort / PROBED_RUNS, Math.floor(((run + 1) * rowCount) / PROBED_RUNS))
    for (let row = from; row < to; row++, tested++) {
      if (!values.seek(row)) continue
      const value = isMultiCell(column.type)
        ? liveCollection(readCollection(values.reader(row)), column.type, 0)
        : values.value(row)
      if (value && test(asBuffer(value), 0, value.length)) hits++
    }
  }
  return scaled(hits, tested, rowCount)
}

function countInMemtable({ column, test, search }: Predicate, memtable: Memtable, effort: number): number {
  const { writes, rowCount } = memtable
  if (rowCount === 0) return 0
  const counts = search?.query.map((clause) => search.index.memoryOf(memtable).count(clause, effort) ?? NaN) ?? [NaN]
  const least = Math.min(...counts)
  if (!Number.isNaN(least)) return least
  const sample = spread(writes, effort)
  const hits = sum(sample, (row) => {
    const value = liveValue(row, column, 0)
    return value && test(asBuffer(value), 0, value.length) ? 1 : 0
  })
  return Math.min(rowCount, scaled(hits, sample.length, writes.length))
}
