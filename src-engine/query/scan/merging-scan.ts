import { prefixEnd, successor } from '../../storage'
import type { Binary } from '../../storage'
import { RowReader } from '../../store'
import type { TableStore } from '../../store'
import type { WorkCounters } from '../api'
import type { Predicate } from '../where/predicate'
import type { Candidates, ScanRange, Search } from './candidates'
import { MemtableCandidates } from './memtable-candidates'
import { RowView } from './row-view'
import type { OriginalData } from './row-view'
import { SSTableCandidates } from './sstable-candidates'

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

export interface ScanSpec {
  /** It picks the candidates. If it is on a static column, the scan must be of heads. */
  readonly driver: Predicate | undefined
  readonly filters: readonly Predicate[]
  /** With `rows-or-heads`, a partition with live static cells and no live row gives its head. */
  readonly gives: 'rows' | 'rows-or-heads' | 'heads'
  readonly reversed: boolean
  readonly resumes: boolean
  /** The columns whose cells are looked at. */
  readonly wanted: ReadonlySet<number>
  readonly originalData: OriginalData | undefined
  readonly now: number
  readonly work: WorkCounters
  readonly searched: Search['searched']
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
  private readonly search: Search
  private readonly judge: RowJudge
  private readonly onStatics: readonly Predicate[]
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
    const { driver, filters, reversed, resumes, work, searched } = spec
    this.search = {
      driver,
      filters: filters.filter(({ column }) => column.kind !== 'static'),
      reversed,
      resumes,
      work,
      searched,
    }
    this.onStatics = filters.filter(({ column }) => column.kind === 'static')
    this.judge = new RowJudge(table, spec)
    this.stretchEnd = work.rowsRead + STRETCH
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
    const { work } = this.spec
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
        if (this.spec.gives !== 'heads' && passesAll(view, this.onStatics)) return view
        continue
      }
      const key = first.key()
      if (key === this.lastMerged) continue
      this.lastMerged = key
      const row = this.judge.rowAt(key, reader, view)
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
    const search = this.sources ? { ...this.search, resumes: true } : this.search
    const reader = new RowReader(table, spec.now, spec.wanted)
    const view = new RowView(reader, spec.now, spec.originalData)
    const all: Candidates[] = table.sstables.map((sstable) => new SSTableCandidates(table, sstable, search, view))
    for (const memtable of table.memtables) {
      if (memtable.rowCount > 0) all.push(new MemtableCandidates(table, memtable, search))
    }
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
    this.predicates = spec.driver ? [spec.driver, ...spec.filters] : spec.filters
  }

  /** `view` on the row, if the scan is to give it. */
  rowAt(key: Binary, reader: RowReader, view: RowView): RowView | undefined {
    const { gives, work } = this.spec
    const isHead = this.table.layout.isHead(key)
    if (gives === (isHead ? 'rows' : 'heads')) return undefined
    work.rowsMerged++
    const row = reader.liveRow(key)
    if (!row || !passesAll(view.showRow(row), this.predicates)) return undefined
    return isHead && gives !== 'heads' && this.hasLiveRow(key) ? undefined : view
  }

  private hasLiveRow(partition: Binary): boolean {
    const spec: ScanSpec = { ...this.spec, driver: undefined, filters: [], gives: 'rows', wanted: new Set() }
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
