import type { RowSet } from '../../index/index'
import { partitionOf } from '../../storage'
import type { Binary, Bitset, Column, RowStanding, SSTable } from '../../storage'
import type { TableStore } from '../../store'
import { isMultiCell } from '../../types'
import type { Predicate } from '../where/predicate'
import { LONGEST_RUN } from './candidates'
import type { Candidates, ScanRange, Search } from './candidates'
import { SourceTally } from './profile'
import type { RowView } from './row-view'
import { rowsLeft, rulesOut } from './zones'

/** A stage as it stands for one SSTable. */
interface Access extends Pick<RowStanding, 'superseded' | 'unsettled'> {
  /** The rows to visit. Undefined for every row of the range. */
  readonly walk: Pick<Bitset, 'next' | 'previous'> | undefined
  /** The driver, unless an index has applied it. */
  readonly driverTest: Predicate | undefined
  /** Its column, where that can be tested in place. */
  readonly inPlace: Column | undefined
  readonly sets: readonly Bitset[]
  readonly tests: readonly Predicate[]
}

export class SSTableCandidates implements Candidates {
  settledIn: SSTable | undefined = undefined
  number: number = -1
  isIdle: boolean = false
  readonly tally: SourceTally

  private from: number = 0
  private to: number = 0
  private knownKey: Binary | undefined = undefined
  /** Null where no row of the SSTable can match. */
  private access: Access | null | undefined = undefined

  constructor(
    private readonly table: TableStore,
    private readonly sstable: SSTable,
    private readonly search: Search,
    /** For testing values. It is left on any row. */
    private readonly view: RowView,
  ) {
    this.tally = new SourceTally(sstable.name, sstable.rowCount)
  }

  open(range: ScanRange): boolean {
    const { sstable, search } = this
    if (this.access === null) return false
    if (range.withinPartition && !sstable.mayContain(partitionOf(range.from))) return this.skip('its Bloom filter')
    ;[this.from, this.to] = sstable.rowsIn(range)
    if (this.from >= this.to) return this.skip('its keys')
    if (!this.access) {
      this.access = this.prepare(range)
      if (!this.access) return this.skip('its least and greatest values')
      this.tally.isTouched = true
      search.work.sstablesRead = search.counted.add(sstable.number).size
    }
    this.number = search.reversed ? this.to : this.from - 1
    return this.advance()
  }

  advance(): boolean {
    const { from, to, sstable, view, tally } = this
    const { walk, driverTest, inPlace, sets, tests, superseded, unsettled } = this.access as Access
    const { reversed, work } = this.search
    let { number } = this
    let walked = 0
    let read = 0
    let outcome: 'settled' | 'unsettled' | 'idle' | undefined

    rows: for (;;) {
      if (walk) number = reversed ? walk.previous(number - 1) : walk.next(number + 1)
      else number += reversed ? -1 : 1
      if (number < from || number >= to) break
      if (superseded.has(number)) {
        tally.superseded++
        continue
      }
      const mustMerge = unsettled.has(number)
      if (mustMerge && this.isUnwanted(number)) continue
      walked++
      check: {
        if (!mustMerge) for (let i = 0; i < sets.length; i++) if (!sets[i].has(number)) break check
        read++
        if (driverTest) {
          const passes = inPlace
            ? inPlace.seek(number) && driverTest.test(inPlace.bytes, inPlace.start, inPlace.end)
            : view.showStored(sstable, number).passes(driverTest)
          if (!passes) break check
        }
        if (!mustMerge)
          for (let i = 0; i < tests.length; i++) if (!view.showStored(sstable, number).passes(tests[i])) break check
        outcome = mustMerge ? 'unsettled' : 'settled'
        tally.offered++
        break rows
      }
      if (walked > LONGEST_RUN) {
        outcome = 'idle'
        break
      }
    }

    tally.walked += walked
    tally.intersected += read
    work.rowsRead += read
    this.number = number
    this.knownKey = undefined
    this.settledIn = outcome === 'settled' ? sstable : undefined
    this.isIdle = outcome === 'idle'
    return outcome !== undefined
  }

  key(): Binary {
    return (this.knownKey ??= this.sstable.keys.binary(this.number))
  }

  /** Whether an unsettled row is plainly of a kind that the scan does not give: a row, a head, or a head with a live row. */
  private isUnwanted(number: number): boolean {
    const { sstable, table } = this
    const { gives } = this.search
    const isHead = sstable.properties.heads > 0 && !sstable.values(table.layout.partitionColumns.length)?.seek(number)
    if (!isHead) return gives === 'heads'
    if (gives !== 'rows-or-heads') return gives === 'rows'
    const { superseded, unsettled } = this.access as Access
    const next = number + 1
    if (next === sstable.rowCount || superseded.has(next) || unsettled.has(next)) return false
    return sstable.keys.binary(next).startsWith(sstable.keys.binary(number))
  }

  private skip(reason: string): false {
    this.tally.skipped = reason
    return false
  }

  private prepare(range: ScanRange): Access | null {
    const { table, sstable } = this
    const { stage, gives } = this.search
    const { searched, tested } = stage
    const predicates = [...searched, ...tested]
    const ruledOutBy = predicates.findIndex((predicate) => rulesOut(predicate, sstable))
    if (ruledOutBy === 0) return null
    const { superseded, unsettled } = table.standingOf(sstable)
    if (ruledOutBy > 0 && unsettled.next(0) === unsettled.capacity) return null

    if (searched.length > 0) {
      const walk = this.find(searched[0])
      const sets = walk.size > 0 ? searched.slice(1).map((predicate) => this.find(predicate).toBitset()) : []
      return { superseded, unsettled, walk, driverTest: undefined, inPlace: undefined, sets, tests: tested }
    }
    // Every head is unsettled.
    const onlyHeads = gives === 'heads'
    const isLong = !range.withinPartition || this.to - this.from > sstable.zoneRows
    const left =
      isLong && (onlyHeads || tested.length > 0) ? rowsLeft(sstable, tested, unsettled, onlyHeads) : undefined
    this.tally.blocksSkipped = left?.zonesSkipped ?? 0
    const driverTest = tested.at(0)
    const inPlace =
      driverTest && !isMultiCell(driverTest.column.type) ? sstable.values(driverTest.column.id) : undefined
    return { superseded, unsettled, walk: left?.rows, driverTest, inPlace, sets: [], tests: tested.slice(1) }
  }

  private find(predicate: Predicate): RowSet {
    const { work, resumes, probe } = this.search
    const { index, query } = predicate.search as NonNullable<Predicate['search']>
    const search = (): RowSet => index.fileOf(this.sstable).search(query, work, resumes)
    const rows = probe ? probe.profile.during(probe.searchOf(predicate), search) : search()
    this.tally.found.push(rows.size)
    return rows
  }
}
