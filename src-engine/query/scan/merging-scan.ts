import { prefixEnd, successor } from '../../storage'
import type { Binary } from '../../storage'
import { RowReader } from '../../store'
import type { TableStore } from '../../store'
import type { Predicate } from '../where/predicate'
import type { Candidates, ScanRange, Search } from './candidates'
import { MemtableCandidates } from './memtable-candidates'
import { RowView } from './row-view'
import type { OriginalData } from './row-view'
import { SSTableCandidates } from './sstable-candidates'
import { driverOf, EVERY_ROW } from './stage'

/** No row yet. Only after this may the caller let other work run, and the table change. */
export const GIVE_WAY = Symbol('give way')

/** The live rows of a key range that pass some predicates, in key order. */
export interface Scan {
  open(range: ScanRange): void
  /** Undefined at the end. The view serves until the next call. */
  next(): RowView | typeof GIVE_WAY | undefined
}

export interface ResumableScan extends Scan {
  /** Fixes the place to go on from. After this the table may change, as it may when the scan gives way. */
  passed(key: Binary): void
}

/** A predicate on a static column can be among a stage's `searched` or `tested` only in a scan of heads. */
export interface ScanSpec extends Search {
  /** The columns whose cells are looked at. */
  readonly wanted: ReadonlySet<number>
  readonly originalData: OriginalData | undefined
  readonly now: number
}

/** The scan offers to give way after this many candidates, or rows read. */
const STRETCH = 1024

/** The part of a range that a scan has before it when it has passed `key`. */
export function rangeAfter(range: ScanRange, key: Binary, reversed: boolean): ScanRange {
  if (reversed) return key < range.to ? { ...range, to: key } : range
  return key >= range.from ? { ...range, from: successor(key) } : range
}

interface Sources {
  readonly version: number
  readonly reader: RowReader
  readonly view: RowView
  readonly all: readonly Candidates[]
}

/**
 * Merges the candidates of every memtable and SSTable by key. It holds no snapshot: if the table changes while it gives
 * way, it goes on from the same key in the table as it is then.
 */
export class MergingScan implements ResumableScan {
  private readonly judge: RowJudge
  private sources: Sources | undefined = undefined
  private range: ScanRange = { from: '', to: '', withinPartition: false }
  private active: Candidates[] = []
  /** The source whose candidate has been dealt with, and which must move on. */
  private spent: Candidates | undefined = undefined
  private lastMerged: Binary | undefined = undefined
  private gaveWay: boolean = false
  private candidates: number = 0
  private stretchEnd: number

  constructor(
    private readonly table: TableStore,
    private readonly spec: ScanSpec,
  ) {
    this.judge = new RowJudge(table, spec)
    this.stretchEnd = spec.work.rowsRead + STRETCH
  }

  open(range: ScanRange): void {
    if (this.sources?.version !== this.table.version) this.sources = this.currentSources()
    this.range = range
    this.active = range.from < range.to ? this.sources.all.filter((source) => source.open(range)) : []
    this.spent = this.lastMerged = undefined
  }

  next(): RowView | typeof GIVE_WAY | undefined {
    if (this.sources?.version !== this.table.version) this.open(this.range)
    const { reader, view } = this.sources as Sources
    const { work, gives } = this.spec
    for (;;) {
      const { spent } = this
      if (spent) {
        if (!this.gaveWay && work.rowsRead + ++this.candidates > this.stretchEnd) {
          this.stretchEnd = work.rowsRead + this.candidates + STRETCH
          this.passed(spent.key())
          this.gaveWay = true
          return GIVE_WAY
        }
        if (!spent.advance()) this.active = this.active.filter((source) => source !== spent)
      }
      this.gaveWay = false
      const first = (this.spent = this.firstSource())
      if (!first) return undefined

      if (first.settledIn) {
        view.showStored(first.settledIn, first.number)
        if (gives !== 'heads' && this.judge.passesLate(view)) return view
        continue
      }
      const key = first.key()
      if (key === this.lastMerged) continue
      this.lastMerged = key
      const row = this.judge.rowAt(key, reader, view, first.isIdle)
      if (row) return row
    }
  }

  passed(key: Binary): void {
    this.range = rangeAfter(this.range, key, this.spec.reversed)
  }

  private firstSource(): Candidates | undefined {
    const { active } = this
    let first = active.length > 0 ? active[0] : undefined
    for (let i = 1; first && i < active.length; i++) {
      if (this.spec.reversed ? active[i].key() > first.key() : active[i].key() < first.key()) first = active[i]
    }
    return first
  }

  private currentSources(): Sources {
    const { table, spec } = this
    const search = this.sources ? { ...spec, resumes: true } : spec
    const reader = new RowReader(table, spec.now, spec.wanted)
    const view = new RowView(reader, spec.now, spec.originalData)
    const all: Candidates[] = table.sstables.map((sstable) => new SSTableCandidates(table, sstable, search, view))
    for (const memtable of table.memtables) {
      if (memtable.rowCount > 0) all.push(new MemtableCandidates(memtable, search))
    }
    spec.probe?.tallies.push(...all.map(({ tally }) => tally))
    return { version: table.version, reader, view, all }
  }
}

/** Decides on a candidate by merging its row. */
export class RowJudge {
  private readonly predicates: readonly Predicate[]
  private rowProbe: MergingScan | undefined = undefined

  constructor(
    private readonly table: TableStore,
    private readonly spec: ScanSpec,
  ) {
    this.predicates = [...spec.stage.searched, ...spec.stage.tested]
  }

  /** `view` on the row, if the scan is to give it. */
  rowAt(key: Binary, reader: RowReader, view: RowView, isIdle: boolean = false): RowView | undefined {
    const { probe } = this.spec
    const passes = probe
      ? probe.profile.during(probe.fetch, () => this.merge(key, reader, view, isIdle))
      : this.merge(key, reader, view, isIdle)
    return passes && this.passesLate(view) ? view : undefined
  }

  /** For a whole row that has passed the other predicates. */
  passesLate(view: RowView): boolean {
    const { stage, probe } = this.spec
    const passes = passesAll(view, stage.late)
    if (probe) {
      probe.fetched++
      probe.given += Number(passes)
    }
    return passes
  }

  private merge(key: Binary, reader: RowReader, view: RowView, isIdle: boolean): boolean {
    const { stage, gives, work, probe } = this.spec
    const isHead = this.table.layout.isHead(key)
    if (gives === (isHead ? 'rows' : 'heads')) return false
    work.rowsMerged++
    const row = reader.liveRow(key)
    if (row && passesAll(view.showRow(row), this.predicates))
      return !isHead || gives === 'heads' || !this.hasLiveRow(key)
    if (probe && !isIdle) {
      const driver = driverOf(stage)
      if (!row) probe.tombstones++
      else if (driver && !view.passes(driver)) probe.staleCandidates++
    }
    return false
  }

  private hasLiveRow(partition: Binary): boolean {
    const spec: ScanSpec = { ...this.spec, stage: EVERY_ROW, gives: 'rows', wanted: new Set(), probe: undefined }
    const probe = (this.rowProbe ??= new MergingScan(this.table, spec))
    probe.open({ from: successor(partition), to: prefixEnd(partition), withinPartition: true })
    let row = probe.next()
    while (row === GIVE_WAY) row = probe.next()
    return row !== undefined
  }
}

function passesAll(view: RowView, predicates: readonly Predicate[]): boolean {
  for (const predicate of predicates) if (!view.passes(predicate)) return false
  return true
}
