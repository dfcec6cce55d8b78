import { asBuffer, liveValue, partitionPoint } from '../../storage'
import type { Binary, Memtable, Row } from '../../storage'
import type { TableStore } from '../../store'
import { LONGEST_RUN } from './candidates'
import type { Candidates, ScanRange, Search } from './candidates'

/** A memtable's candidates are always merged, so it needs no record of how the SSTables bear on it. */
export class MemtableCandidates implements Candidates {
  readonly settledIn: undefined = undefined
  readonly number: number = -1

  private current: Binary = ''
  private keys: Iterator<Binary, void> | undefined = undefined
  private found: readonly Binary[] | undefined = undefined

  constructor(
    private readonly table: TableStore,
    private readonly memtable: Memtable,
    private readonly search: Search,
  ) {}

  open(range: ScanRange): boolean {
    const { driver, work } = this.search
    const search = driver?.search
    if (search && !range.withinPartition && this.table.indexes.includes(search.index)) {
      this.found ??= search.index.memoryOf(this.memtable).search(search.query, work)
      this.keys = this.foundIn(this.found, range)
    } else {
      this.keys = this.testedIn(range)
    }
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

  private *foundIn(keys: readonly Binary[], { from, to }: ScanRange): Generator<Binary, void> {
    const first = partitionPoint(0, keys.length, (place) => keys[place] < from)
    const limit = partitionPoint(first, keys.length, (place) => keys[place] < to)
    for (let i = first; i < limit; i++) {
      this.search.work.rowsRead++
      yield keys[this.search.reversed ? limit - 1 - (i - first) : i]
    }
  }

  private *testedIn(range: ScanRange): Generator<Binary, void> {
    let run = 0
    for (const row of this.memtable.range(range, this.search.reversed)) {
      this.search.work.rowsRead++
      if (!this.passesDriver(row) && ++run <= LONGEST_RUN) continue
      run = 0
      yield row.key
    }
  }

  private passesDriver(row: Row): boolean {
    const { driver } = this.search
    if (!driver) return true
    const value = liveValue(row, driver.column, 0)
    return !!value && driver.test(asBuffer(value), 0, value.length)
  }
}
