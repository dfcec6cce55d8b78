import { asBuffer, liveValue, partitionPoint } from '../../storage'
import type { Binary, Memtable, Row } from '../../storage'
import type { Predicate } from '../where/predicate'
import { LONGEST_RUN } from './candidates'
import type { Candidates, ScanRange, Search } from './candidates'
import { SourceTally } from './profile'
import { driverOf } from './stage'

/** A memtable's candidates are always merged, so it needs no record of how the SSTables bear on it. */
export class MemtableCandidates implements Candidates {
  readonly settledIn: undefined = undefined
  readonly number: number = -1
  isIdle: boolean = false
  readonly tally: SourceTally

  private current: Binary = ''
  private keys: Iterator<Binary, void> | undefined = undefined
  private found: readonly Binary[] | undefined = undefined

  constructor(
    private readonly memtable: Memtable,
    private readonly search: Search,
  ) {
    this.tally = new SourceTally('memtable', memtable.rowCount)
  }

  /** Only the driver is applied. Within a partition that is by testing, whose few rows are at hand. */
  open(range: ScanRange): boolean {
    const driver = this.search.stage.searched.at(0)
    this.tally.isTouched = true
    this.keys = driver && !range.withinPartition ? this.foundIn(this.find(driver), range) : this.testedIn(range)
    return this.advance()
  }

  advance(): boolean {
    const next = this.keys?.next()
    if (!next || next.done) return false
    this.current = next.value
    return true
  }

  key(): Binary {
    return this.current
  }

  private find(driver: Predicate): readonly Binary[] {
    if (this.found) return this.found
    const { work, probe } = this.search
    const { index, query } = driver.search as NonNullable<Predicate['search']>
    const search = (): Binary[] => index.memoryOf(this.memtable).search(query, work)
    this.found = probe ? probe.profile.during(probe.searchOf(driver), search) : search()
    this.tally.found.push(this.found.length)
    return this.found
  }

  private *foundIn(keys: readonly Binary[], { from, to }: ScanRange): Generator<Binary, void> {
    const first = partitionPoint(0, keys.length, (place) => keys[place] < from)
    const limit = partitionPoint(first, keys.length, (place) => keys[place] < to)
    for (let i = first; i < limit; i++) {
      this.count(true)
      yield keys[this.search.reversed ? limit - 1 - (i - first) : i]
    }
  }

  private *testedIn(range: ScanRange): Generator<Binary, void> {
    let run = 0
    for (const row of this.memtable.range(range, this.search.reversed)) {
      const passes = this.passesDriver(row)
      this.count(passes)
      if (!passes && ++run <= LONGEST_RUN) continue
      run = 0
      yield row.key
    }
  }

  private count(passes: boolean): void {
    const { tally, search } = this
    search.work.rowsRead++
    tally.walked++
    if (passes || search.stage.searched.length === 0) tally.intersected++
    if (passes) tally.offered++
    this.isIdle = !passes
  }

  private passesDriver(row: Row): boolean {
    const driver = driverOf(this.search.stage)
    if (!driver) return true
    const value = liveValue(row, driver.column, 0)
    return !!value && driver.test(asBuffer(value), 0, value.length)
  }
}
