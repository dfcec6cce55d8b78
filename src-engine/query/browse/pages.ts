import { invalid } from '../../errors'
import { asBuffer, tokenOf } from '../../storage'
import type { Executor } from '../executor'
import type { Prepared } from '../prepare'
import { decodePosition, encodePosition } from '../select/paging-state'
import { SPELLINGS } from '../select/row-shape'
import type { RowShape } from '../select/row-shape'
import { runSelect } from '../select/run-select'
import { SelectPlan } from '../select/select-plan'
import { noWork } from '../select/select-run'
import type { SelectRun } from '../select/select-run'
import { visitRows } from '../select/visit-rows'
import { newScope } from '../terms/scope'
import type { HexPage, PageRequest, Query, Skipped } from './model'

type Passed = Pick<Skipped, 'bookmarks' | 'lastPageRows'>

/** A skip ends at the first page boundary after this long, so that its caller can show how far it has come. */
const SKIP_MILLISECONDS = 120

const UNREAD: RowShape<null> = () => ({ fromView: (): null => null, fromValues: (): null => null })

/** Refuses anything but a SELECT without markers, since a page may be read any number of times. */
export function prepareQuery({ statements }: Executor, { cql, keyspace }: Query): Prepared & { plan: SelectPlan } {
  const prepared = statements.get(cql, keyspace)
  const { plan, markers } = prepared
  if (!(plan instanceof SelectPlan)) throw invalid('Only the rows of a SELECT can be browsed')
  if (markers.length > 0) throw invalid('Write a value in place of each ? or :name')
  return { ...prepared, plan }
}

export async function readPage(executor: Executor, request: PageRequest, signal: AbortSignal): Promise<HexPage> {
  const startedAt = performance.now()
  const { keyspace, pageSize, pagingState } = request
  const prepared = (): Prepared => prepareQuery(executor, request)
  const result = await executor.run(prepared, [], SPELLINGS.hex, { keyspace }, { pageSize, pagingState, signal })
  return { result, milliseconds: performance.now() - startedAt }
}

/** Passes over one page at least, and gives the paging states that `readPage` would. It decodes no selected value. */
export async function skipPages(executor: Executor, request: PageRequest, signal: AbortSignal): Promise<Skipped> {
  const startedAt = performance.now()
  const { store, lifetime } = executor
  const { plan } = prepareQuery(executor, request)
  const run: SelectRun = {
    plan,
    store,
    scope: newScope(store.writeClock, []),
    work: noWork(),
    options: { signal },
    check: () => lifetime.check(signal),
  }
  const isDue = (): boolean => performance.now() - startedAt > SKIP_MILLISECONDS
  const isPlain = !(plan.nearest || plan.grouping || plan.selection.aggregates || plan.order.acrossPartitions)
  const passed = await (isPlain ? skipRows : skipResults)(run, request, isDue)
  const last = passed.bookmarks.at(-1)
  const fraction = last !== undefined && !plan.where.namesPartitions ? shareOfRing(last) : undefined
  return { ...passed, fraction, work: run.work, milliseconds: performance.now() - startedAt }
}

/** One scan serves all the pages. */
async function skipRows(run: SelectRun, { pageSize, pagingState }: PageRequest, isDue: () => boolean): Promise<Passed> {
  const { plan, scope } = run
  const start = pagingState === undefined ? undefined : decodePosition(pagingState)
  const limit = plan.limit(scope)
  const bookmarks: string[] = []
  let returned = start?.returned ?? 0
  let inPage = 0
  let pageEnd: string | undefined
  let paused = false

  await visitRows(
    run,
    start,
    plan.distinct ? 1 : plan.perPartitionLimit(scope),
    (row, range, returnedFromPartition) => {
      if (pageEnd !== undefined) {
        bookmarks.push(pageEnd)
        pageEnd = undefined
        inPage = 0
        paused = isDue()
        if (paused) return false
      }
      returned++
      if (++inPage === pageSize) pageEnd = encodePosition({ range, key: row.key(), returned, returnedFromPartition })
      return returned < limit
    },
  )
  return paused ? { bookmarks } : { bookmarks, lastPageRows: inPage }
}

/** For rows that are grouped or sorted. */
async function skipResults(run: SelectRun, request: PageRequest, isDue: () => boolean): Promise<Passed> {
  const bookmarks: string[] = []
  do {
    run.check()
    const options = { ...run.options, pageSize: request.pageSize, pagingState: bookmarks.at(-1) ?? request.pagingState }
    const { rows, pagingState } = await runSelect({ ...run, options }, UNREAD)
    if (pagingState === undefined) return { bookmarks, lastPageRows: rows.length }
    bookmarks.push(pagingState)
  } while (!isDue())
  return { bookmarks }
}

/** Partitions lie evenly over the tokens, so a token tells how far a scan has come. */
function shareOfRing(pagingState: string): number {
  return Number(asBuffer(tokenOf(decodePosition(pagingState).key)).readBigInt64BE()) / 2 ** 64 + 0.5
}
