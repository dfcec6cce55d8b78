import { invalid, portabilityNote } from '../../errors'
import { partitionOf, prefixEnd } from '../../storage'
import type { Binary } from '../../storage'
import { Pacer } from '../../store'
import type { Store } from '../../store'
import type { ExecuteOptions, Result, WorkCounters } from '../api'
import type { ScanRange } from '../scan/candidates'
import { chooseScan } from '../scan/choose-scan'
import { GIVE_WAY, rangeAfter } from '../scan/merging-scan'
import type { RowView } from '../scan/row-view'
import type { Scope } from '../terms/scope'
import { bigintBytes } from '../terms/functions'
import { bindPredicates, bindRanges } from './bind-select'
import { decodePosition, encodePosition } from './paging-state'
import type { PagePosition } from './paging-state'
import type { RowMaker, RowShape } from './row-shape'
import { catchUpIndexes, checkSparse, requireIndexes, watchUnindexedTerms } from './sasi-limits'
import type { SelectPlan } from './select-plan'
import type { Output } from './selection'

export interface SelectRun {
  readonly store: Store
  readonly scope: Scope
  readonly work: WorkCounters
  readonly options: ExecuteOptions
  /** Throws if the statement must stop. */
  readonly check: () => void
}

/** Takes the matching rows, and tells by false that it wants no more. */
type Visitor = (row: RowView, range: number, returnedFromPartition: number) => boolean

type Page<Row> = Pick<Result<Row>, 'rows' | 'pagingState'>

export function runSelect<Row>(plan: SelectPlan, shape: RowShape<Row>, run: SelectRun): Promise<Page<Row>> {
  const { pageSize } = run.options
  if (pageSize !== undefined && !(Number.isInteger(pageSize) && pageSize > 0)) {
    throw invalid(`The page size must be a whole number above 0, not ${pageSize}`)
  }
  for (const note of plan.notes) run.scope.warnings.add(note)
  const maker = plan.layout.maker(shape)
  return plan.selection.aggregates ? aggregate(plan, maker, run) : readPage(plan, maker, run)
}

async function readPage<Row>(plan: SelectPlan, maker: RowMaker<Row>, run: SelectRun): Promise<Page<Row>> {
  const { scope, options } = run
  const start = options.pagingState === undefined ? undefined : decodePosition(options.pagingState)
  const before = start?.returned ?? 0
  const remaining = plan.limit(scope) - before
  const rows: Row[] = []
  let end: PagePosition | undefined
  let pagingState: string | undefined
  if (remaining <= 0) return { rows }

  await visitRows(plan, run, start, (row, range, returnedFromPartition) => {
    // A full page is followed by one more row's search, to know whether there is another page.
    if (end) {
      pagingState = encodePosition(end)
      return false
    }
    const count = rows.push(maker.fromView(row, scope))
    if (count === options.pageSize) end = { range, key: row.key(), returned: before + count, returnedFromPartition }
    return count < remaining
  })
  return { rows, pagingState }
}

/** As in Cassandra, LIMIT counts result rows, and an output that is not an aggregate has its first row's value. */
async function aggregate<Row>(plan: SelectPlan, maker: RowMaker<Row>, run: SelectRun): Promise<Page<Row>> {
  const { scope } = run
  const { outputs } = plan.selection
  plan.limit(scope)
  const totals = outputs.map(() => 0)
  let first: (Uint8Array | null)[] | undefined
  await visitRows(plan, run, undefined, (row) => {
    first ??= outputs.map((output) => output.value(row, scope))
    for (let place = 0; place < outputs.length; place++) if (outputs[place].counts?.(row, scope)) totals[place]++
    return true
  })
  const valueOf = ({ counts }: Output, place: number): Uint8Array | null =>
    counts ? bigintBytes(BigInt(totals[place])) : (first?.[place] ?? null)
  return { rows: [maker.fromValues(outputs.map(valueOf))] }
}

async function visitRows(
  plan: SelectPlan,
  run: SelectRun,
  start: PagePosition | undefined,
  visit: Visitor,
): Promise<void> {
  const { store, scope, work } = run
  const { reversed, gives, wanted } = plan
  const table = store.table(plan.definition)
  const ranges = bindRanges(plan, scope)
  const predicates = bindPredicates(plan, scope)
  const perPartition = plan.perPartitionLimit(scope)
  if (!predicates) return

  const pacer = new Pacer(() => {
    run.check()
    requireIndexes(store.table(plan.definition), predicates)
  })
  const isIndexed = predicates.some(({ search }) => search)
  if (isIndexed) {
    await catchUpIndexes(table, predicates, pacer)
    await checkSparse(table, predicates, scope, pacer)
    requireIndexes(store.table(plan.definition), predicates)
  }
  const watch = isIndexed ? watchUnindexedTerms(table, predicates, scope) : undefined
  const watchHeads = isIndexed && gives === 'rows-or-heads'
  const scan = chooseScan(table, predicates, plan.keyed.length > 0, {
    gives,
    reversed,
    wanted,
    now: scope.now,
    work,
    searched: new Set(),
  })

  let partition = start && partitionOf(start.key)
  let fromPartition = start?.returnedFromPartition ?? 0
  for (let place = start?.range ?? 0; place < ranges.length; place++) {
    const range = ranges[place]
    scan.open(place === start?.range ? rangeAfter(range, start.key, reversed) : range)
    for (let row = scan.next(); row; row = scan.next()) {
      if (row === GIVE_WAY) {
        if (pacer.due) await pacer.pause()
        continue
      }
      if (perPartition !== Infinity) {
        const key = row.key()
        if (partition === undefined || !key.startsWith(partition)) [partition, fromPartition] = [partitionOf(key), 0]
        if (++fromPartition > perPartition) {
          scan.open(rangePast(range, partition, reversed))
          continue
        }
      }
      watch?.(row)
      if (watchHeads && table.layout.isHead(row.key())) scope.warnings.add(STATIC_ONLY_NOTE)
      if (!visit(row, place, fromPartition)) return
    }
    if (ranges.length > 1 && pacer.due) await pacer.pause()
  }
}

const STATIC_ONLY_NOTE = portabilityNote(
  "a partition with static values and no rows was found. Cassandra's SASI index would miss it.",
)

function rangePast(range: ScanRange, partition: Binary, reversed: boolean): ScanRange {
  return reversed ? { ...range, to: partition } : { ...range, from: prefixEnd(partition) }
}
