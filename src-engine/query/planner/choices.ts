import { invalid } from '../../errors'
import type { AccessPath, Stage } from '../scan/stage'
import { rulesOut } from '../scan/zones'
import type { SelectPlan } from '../select/select-plan'
import { indexOf } from '../where/predicate'
import type { Predicate } from '../where/predicate'
import { inTestOrder } from './costs'
import type { Estimates } from './estimates'

/** Each intersection is costed with all the other predicates, so weighing every one would take cubic time. */
const MOST_INTERSECTED = 16

const SCAN = 'scan'
/** Tests static cells for each row that passes the rest, where `scan` finds the partitions first. */
const SCAN_OF_ROWS = 'scan:rows'
const BY_INDEX = 'index:'
const FEW_POSTINGS = 200
const LARGE_TABLE = 20_000

export interface Choice {
  readonly id: string
  readonly path: AccessPath
}

function isStatic({ column }: Predicate): boolean {
  return column.kind === 'static'
}

function nameOf(predicate: Predicate): string | undefined {
  return indexOf(predicate)?.definition.name
}

/** The ways in which the rows that pass some predicates can be found. All give the same rows in the same order. */
export class Choices {
  /** The most selective first. */
  private readonly indexed: readonly Predicate[]
  private readonly ordered: readonly Predicate[]

  constructor(
    private readonly plan: SelectPlan,
    predicates: readonly Predicate[],
    estimates: Estimates,
  ) {
    this.ordered = inTestOrder(predicates, estimates)
    // The head of a named partition is read anyway.
    this.indexed = predicates
      .filter((predicate) => indexOf(predicate) && !(isStatic(predicate) && this.namesPartitions))
      .sort((a, b) => estimates.of(a).share - estimates.of(b).share)
  }

  /** Scans, each index alone, and the intersections of the two, three or more most selective. */
  all(): Choice[] {
    const choices = [this.searching([])]
    if (choices[0].path.heads && choices[0].path.rows)
      choices.push({ id: SCAN_OF_ROWS, path: { rows: this.rowStage([]) } })
    for (const predicate of this.indexed) {
      const choice = this.searching([predicate])
      if (!choices.some(({ id }) => id === choice.id)) choices.push(choice)
    }
    const attached = this.indexed
      .filter((predicate) => predicate.search && !isStatic(predicate))
      .slice(0, MOST_INTERSECTED)
    for (let count = 2; count <= attached.length; count++) choices.push(this.searching(attached.slice(0, count)))
    return choices
  }

  /** As many of the predicates' indexes as one plan can search. */
  nearestTo(wanted: readonly Predicate[]): Choice {
    const usable = this.indexed.filter((predicate) => wanted.includes(predicate))
    const onRows = usable.filter((predicate) => !isStatic(predicate))
    const attached = onRows.filter(({ search }) => search)
    const onStatic = attached.length === onRows.length ? usable.filter(isStatic).slice(0, 1) : []
    return this.searching([...onStatic, ...(attached.length > 0 ? attached : onRows.slice(0, 1))])
  }

  /** An id may also join indexes that `all` does not. */
  named(id: string): Choice {
    const all = this.all()
    const listed = all.find((choice) => choice.id === id)
    if (listed) return listed
    const names = id.startsWith(BY_INDEX) ? id.slice(BY_INDEX.length).split('+') : []
    const wanted: Predicate[] = []
    for (const name of names)
      wanted.push(...this.indexed.filter((p) => nameOf(p) === name && !wanted.includes(p)).slice(0, 1))
    const choice = this.nearestTo(wanted)
    if (choice.id === BY_INDEX + names.sort().join('+')) return choice
    throw invalid(`This query has no plan "${id}". It has ${all.map((one) => one.id).join(', ')} and cassandra.`)
  }

  private get namesPartitions(): boolean {
    return this.plan.keyed.length > 0
  }

  private searching(searched: readonly Predicate[]): Choice {
    const id = searched.length === 0 ? SCAN : BY_INDEX + searched.map(nameOf).sort().join('+')
    const onRows = searched.filter((predicate) => !isStatic(predicate))
    const statics = this.ordered.filter(isStatic)
    const first =
      searched.find(isStatic) ?? (searched.length === 0 && !this.namesPartitions ? statics.at(0) : undefined)
    if (!first) return { id, path: { rows: this.rowStage(onRows) } }

    // Whether a SASI index would miss a partition shows only in its rows.
    const headsSuffice =
      this.plan.distinct && onRows.length === 0 && !this.ordered.some(({ search }) => search?.index.sasi)
    const heads: Stage = {
      searched: searched.includes(first) ? [first] : [],
      tested: searched.includes(first) ? [] : [first],
      late: (headsSuffice ? this.ordered : statics).filter((predicate) => predicate !== first),
    }
    return { id, path: { heads, rows: headsSuffice ? undefined : this.rowStage(onRows) } }
  }

  private rowStage(searched: readonly Predicate[]): Stage {
    const rest = this.ordered.filter((predicate) => !searched.includes(predicate))
    if (searched.at(0)?.lookUp) return { searched, tested: [], late: rest }
    return { searched, tested: rest.filter((predicate) => !isStatic(predicate)), late: rest.filter(isStatic) }
  }
}

/** The one choice of a query that has nothing to weigh, or undefined. */
export function onlyChoice(predicates: readonly Predicate[]): Choice | undefined {
  if (predicates.length > 1 || predicates.some((predicate) => indexOf(predicate) || isStatic(predicate)))
    return undefined
  return { id: SCAN, path: { rows: { searched: [], tested: predicates, late: [] } } }
}

/** A lone search that reads few postings of a large table. Weighing it would take longer than running it. */
export function plainSearch({ table, keyed }: SelectPlan, predicates: readonly Predicate[]): Choice | undefined {
  const [predicate] = predicates
  if (predicates.length !== 1 || !predicate.search || isStatic(predicate) || keyed.length > 0) return undefined
  const { index, query } = predicate.search
  let [rows, postings] = [0, 0]
  for (const sstable of table.sstables) {
    rows += sstable.rowCount
    if (!rulesOut(predicate, sstable)) postings += index.fileOf(sstable).estimate(query).postings
  }
  if (rows < LARGE_TABLE || postings > FEW_POSTINGS) return undefined
  for (const memtable of table.memtables) postings += index.memoryOf(memtable).count(query[0], FEW_POSTINGS) ?? Infinity
  if (postings > FEW_POSTINGS) return undefined
  return { id: BY_INDEX + index.definition.name, path: { rows: { searched: predicates, tested: [], late: [] } } }
}
