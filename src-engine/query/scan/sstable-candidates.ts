import type { RowSet } from '../../index/index'
import { partitionOf } from '../../storage'
import type { Binary, Bitset, RowStanding, SSTable } from '../../storage'
import type { TableStore } from '../../store'
import { isMultiCell } from '../../types'
import type { Predicate } from '../where/predicate'
import { LONGEST_RUN } from './candidates'
import type { Candidates, ScanRange, Search } from './candidates'
import type { RowView } from './row-view'

/** Testing a row's value costs about as much as reading this many postings. */
const POSTINGS_PER_TEST = 64

/** How an SSTable checks each predicate: by postings, or by testing the stored values. */
interface Access {
  /** The rows that pass the driver. Without them, every row of the range is visited. */
  readonly driven: RowSet | undefined
  readonly driverTest: Predicate | undefined
  readonly sets: readonly Bitset[]
  readonly tests: readonly Predicate[]
}

export class SSTableCandidates implements Candidates {
  settledIn: SSTable | undefined = undefined
  number: number = -1

  private from: number = 0
  private to: number = 0
  private knownKey: Binary | undefined = undefined
  private access: Access | undefined = undefined
  private standing: RowStanding | undefined = undefined

  constructor(
    private readonly table: TableStore,
    private readonly sstable: SSTable,
    private readonly search: Search,
    /** For testing values. It is left on any row. */
    private readonly view: RowView,
  ) {}

  open(range: ScanRange): boolean {
    const { sstable, search } = this
    if (range.withinPartition && !sstable.mayContain(partitionOf(range.from))) return false
    ;[this.from, this.to] = sstable.rowsIn(range)
    if (this.from >= this.to) return false
    if (!this.access) {
      search.work.sstablesRead = search.searched.add(sstable.number).size
      this.access = this.chooseAccess(this.to - this.from)
      this.standing = this.table.standingOf(sstable)
    }
    this.number = search.reversed ? this.to : this.from - 1
    return this.advance()
  }

  advance(): boolean {
    const { from, to, sstable, view } = this
    const { driven, driverTest, sets, tests } = this.access as Access
    const { superseded, unsettled } = this.standing as RowStanding
    const { reversed, work } = this.search
    const inPlace =
      driverTest && !isMultiCell(driverTest.column.type) ? sstable.values(driverTest.column.id) : undefined
    this.knownKey = undefined

    rows: for (let number = this.number, run = 0; ;) {
      if (driven) number = reversed ? driven.previous(number - 1) : driven.next(number + 1)
      else number += reversed ? -1 : 1
      if (number < from || number >= to) return false
      if (superseded.has(number)) continue
      if (++run > LONGEST_RUN) return this.offer(number, undefined)

      const mustMerge = unsettled.has(number)
      if (!mustMerge) for (const set of sets) if (!set.has(number)) continue rows
      work.rowsRead++
      if (driverTest) {
        const passes = inPlace
          ? inPlace.seek(number) && driverTest.test(inPlace.bytes, inPlace.start, inPlace.end)
          : view.showStored(sstable, number).passes(driverTest)
        if (!passes) continue
      }
      if (mustMerge) return this.offer(number, undefined)
      for (const predicate of tests) if (!view.showStored(sstable, number).passes(predicate)) continue rows
      return this.offer(number, sstable)
    }
  }

  key(): Binary {
    return (this.knownKey ??= this.sstable.keys.binary(this.number))
  }

  private offer(number: number, settledIn: SSTable | undefined): true {
    this.number = number
    this.settledIn = settledIn
    return true
  }

  /** An index is read while that costs less than testing the rows that are still in question. */
  private chooseAccess(rowsInRange: number): Access {
    const { table, sstable } = this
    const { driver, filters, work } = this.search
    let inQuestion = rowsInRange
    const lookUp = ({ search }: Predicate): RowSet | undefined => {
      if (!search || inQuestion === 0 || !table.indexes.includes(search.index)) return undefined
      const file = search.index.fileOf(sstable)
      const budget = inQuestion * POSTINGS_PER_TEST
      if (budget < sstable.rowCount && file.estimate(search.query) > budget) return undefined
      const rows = file.search(search.query, work, this.search.resumes)
      inQuestion = Math.min(inQuestion, rows.size)
      return rows
    }

    const driven = driver && lookUp(driver)
    const sets: Bitset[] = []
    const tests: Predicate[] = []
    for (const predicate of filters) {
      const rows = lookUp(predicate)
      if (rows) sets.push(rows.toBitset())
      else tests.push(predicate)
    }
    return { driven, driverTest: driven ? undefined : driver, sets, tests }
  }
}
