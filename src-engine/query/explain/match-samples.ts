import { partitionOf } from '../../storage'
import type { Binary } from '../../storage'
import { GIVE_WAY } from '../scan/merging-scan'
import { openScan } from '../scan/open-scan'
import { EVERY_ROW } from '../scan/stage'
import type { BoundSelect } from '../select/bind-select'
import { noWork, pacerOf } from '../select/select-run'
import type { SelectRun } from '../select/select-run'
import type { Predicate } from '../where/predicate'

/** A sample ends after this many matches, or rows read. */
const MOST_MATCHES = 50_000
const MOST_ROWS = 2_000_000
/** Partitions lie in the order of their hashes, so the first are a fair sample, but a few rows of one are not. */
const FEWEST_PARTITIONS = 20
/** Each has a bit in a mask, and costs a scan. */
const MOST_PREDICATES = 12

/** The first live rows in the query's key ranges that pass one predicate, or any, with what else each passes. */
export class MatchSample {
  /** Whether it has all such rows. */
  isWhole: boolean = false
  lastKey: Binary = ''
  private readonly masks: number[] = []
  private readonly partitions: Binary[] = []
  private partitionCount: number = 0

  constructor(private readonly predicates: readonly Predicate[]) {}

  get rows(): number {
    return this.masks.length
  }

  get isFair(): boolean {
    return this.isWhole || this.partitionCount > FEWEST_PARTITIONS
  }

  add(key: Binary, passes: (predicate: Predicate) => boolean): void {
    const last = this.partitions.at(-1)
    const isSame = last !== undefined && key.startsWith(last)
    if (!isSame) this.partitionCount++
    this.partitions.push(isSame ? last : partitionOf(key))
    this.masks.push(this.maskOf(passes))
    this.lastKey = key
  }

  /** How many of its rows pass all these predicates, and the partitions that they lie in. */
  passing(predicates: readonly Predicate[]): { rows: number; partitions: Binary[] } {
    const wanted = this.maskOf((predicate) => predicates.includes(predicate))
    const found = this.partitions.filter((_, row) => (this.masks[row] & wanted) === wanted)
    return { rows: found.length, partitions: found.filter((partition, row) => partition !== found[row - 1]) }
  }

  private maskOf(has: (predicate: Predicate) => boolean): number {
    return this.predicates.reduce((mask, predicate, bit) => mask | (Number(has(predicate)) << bit), 0)
  }
}

export interface MatchSamples {
  /** Of the rows, whatever they pass. */
  readonly all: MatchSample
  /** For each predicate that has a fair one. One on a static column has none. */
  readonly byPredicate: ReadonlyMap<Predicate, MatchSample>
}

export async function sampleMatches(run: SelectRun, bound: BoundSelect): Promise<MatchSamples> {
  const all = new MatchSample([])
  all.isWhole = await fill(all, undefined, run, bound)
  const byPredicate = new Map<Predicate, MatchSample>()
  const predicates = bound.predicates.filter(({ column }) => column.kind !== 'static').slice(0, MOST_PREDICATES)
  for (const predicate of bound.isEmpty ? [] : predicates) {
    const sample = new MatchSample(predicates)
    sample.isWhole = await fill(sample, predicate, run, bound)
    if (sample.isFair) byPredicate.set(predicate, sample)
  }
  return { all, byPredicate }
}

/** Tells whether it reached the end. */
async function fill(
  sample: MatchSample,
  driver: Predicate | undefined,
  run: SelectRun,
  { ranges }: BoundSelect,
): Promise<boolean> {
  const { table, wanted } = run.plan
  const rows = driver ? { ...EVERY_ROW, [driver.search ? 'searched' : 'tested']: [driver] } : EVERY_ROW
  const work = noWork()
  const spec = { wanted, reversed: false, resumes: false, originalData: undefined, now: run.scope.now, work }
  const scan = openScan(table, { rows }, { ...spec, gives: 'rows', counted: new Set() }, undefined)
  const pacer = pacerOf(run)
  for (const range of ranges) {
    scan.open(range)
    for (let found = scan.next(); found; found = scan.next()) {
      if (sample.rows >= MOST_MATCHES || work.rowsRead >= MOST_ROWS) return false
      const row = found
      if (row !== GIVE_WAY) sample.add(row.key(), (predicate) => predicate === driver || row.passes(predicate))
      else if (pacer.due) await pacer.pause()
    }
    if (pacer.due) await pacer.pause()
  }
  return true
}
