import { markRaw, shallowReactive, shallowRef, type ShallowRef } from 'vue'
import { cancelled, toErrorData } from '../../src-engine/errors'
import type { HexPage, HexRow, Skipped, TextSpan } from '../../src-engine/query/browse/model'
import type { WorkCounters } from '../../src-main/workbench/api'
import type { GridColumn } from './values'

export const PAGE_SIZE = 500
/** The most pages that are kept. Any other is read again from its bookmark. */
export const CACHED_PAGES = 20
/** The next page is fetched when the view comes this near to it. */
const ROWS_AHEAD = 50
const SLOW_MILLISECONDS = 200

/** By column, then by row. */
export type PageMatches = readonly (readonly (readonly TextSpan[])[] | undefined)[]

export interface PageSource {
  read(pagingState: string | undefined, pageSize: number, signal: AbortSignal): Promise<HexPage>
  skip(pagingState: string | undefined, pageSize: number, signal: AbortSignal): Promise<Skipped>
  matches(rows: readonly HexRow[]): Promise<PageMatches>
}

/** What is known of a result. Time and work are those of reaching each row for the first time. */
export interface Extent {
  readonly rowCount: number
  readonly hasMore: boolean
  readonly warnings: readonly string[]
  readonly milliseconds: number
  readonly work: WorkCounters
}

/** A result of any length in bounded memory: a bookmark for each page, and the rows of a few. Its getters are reactive. */
export class PagedRows {
  readonly columns: readonly GridColumn[]
  readonly extent: ShallowRef<Extent>
  /** Set while rows beyond the known ones are sought. */
  readonly seeking: ShallowRef<{ readonly fraction?: number } | undefined> = shallowRef()
  /** Why the last read failed. Scrolling reads nothing until `retry`. */
  readonly error: ShallowRef<string | undefined> = shallowRef()

  private readonly pageSize: number
  /** The paging state before each page. Unless the end is known, the last one's page has not been counted. */
  private bookmarks: (string | undefined)[] = [undefined]
  private lastPageRows: number | undefined = undefined
  /** The one that was read longest ago comes first. */
  private readonly cache: Map<number, readonly HexRow[]> = new Map()
  private readonly matches: WeakMap<readonly HexRow[], PageMatches> = shallowReactive(new WeakMap())
  private readonly version: ShallowRef<number> = shallowRef(0)
  private inView: readonly number[] = []
  private filling: boolean = false
  private controller: AbortController = new AbortController()

  constructor(
    private readonly source: PageSource,
    first: HexPage,
  ) {
    const { columns, types, rows, pagingState, warnings, work } = first.result
    this.columns = columns.map((column, place) => ({ ...column, spec: types[place] }))
    this.pageSize = pagingState === undefined ? Math.max(rows.length, PAGE_SIZE) : rows.length
    this.extent = shallowRef({ rowCount: 0, hasMore: true, warnings, work, milliseconds: first.milliseconds })
    this.keep(0, first)
    markRaw(this)
  }

  /** Undefined unless its page is at hand. */
  rowAt(index: number): HexRow | undefined {
    return this.pageAt(index)?.[index % this.pageSize]
  }

  matchesAt(index: number, column: number): readonly TextSpan[] | undefined {
    const page = this.pageAt(index)
    return page && this.matches.get(page)?.[column]?.[index % this.pageSize]
  }

  /** Fetches what is missing of the rows in view. Views that pass meanwhile cost nothing. */
  show(first: number, last: number): void {
    const [from, to] = [Math.max(0, first), last + ROWS_AHEAD].map((index) => Math.floor(index / this.pageSize))
    this.inView = Array.from({ length: to - from + 1 }, (_, step) => from + step)
    if (!this.filling && this.error.value === undefined) void this.fill()
  }

  retry(): void {
    this.error.value = undefined
    if (!this.filling) void this.fill()
  }

  async loadMore(): Promise<void> {
    await this.seek((signal) => this.read(this.bookmarks.length - 1, signal))
  }

  /** Counts on until `rowCount` rows are known, or all. False if it was stopped or failed; what it had counted stays. */
  reach(rowCount: number): Promise<boolean> {
    return this.seek(async (signal) => {
      while (this.extent.value.hasMore && this.extent.value.rowCount < rowCount) {
        const from = this.bookmarks.at(-1)
        const skipped = await this.source.skip(from, this.pageSize, signal)
        if (signal.aborted) throw cancelled()
        if (from !== this.bookmarks.at(-1) || !this.extent.value.hasMore) continue
        this.bookmarks = this.bookmarks.concat(skipped.bookmarks)
        this.lastPageRows = skipped.lastPageRows
        this.seeking.value = { fraction: skipped.fraction }
        this.account(skipped, [])
      }
    })
  }

  /** The known rows from `from` to before `to`, read again where they are not at hand. It rejects if a read fails. */
  async rowsIn(from: number, to: number): Promise<HexRow[]> {
    const { pageSize } = this
    const { signal } = this.controller
    const rows: HexRow[] = []
    for (let page = Math.floor(from / pageSize); page * pageSize < to && page < this.bookmarks.length; page++) {
      const all = this.cache.get(page) ?? (await this.read(page, signal))
      rows.push(...all.slice(Math.max(0, from - page * pageSize), to - page * pageSize))
    }
    return rows
  }

  /** Seeks no further. Known rows that are in view are still read. */
  stop(): void {
    this.inView = this.inView.filter((page) => page * this.pageSize < this.extent.value.rowCount)
    this.controller.abort()
    this.controller = new AbortController()
    this.seeking.value = undefined
  }

  private pageAt(index: number): readonly HexRow[] | undefined {
    return this.version.value > 0 ? this.cache.get(Math.floor(index / this.pageSize)) : undefined
  }

  private async fill(): Promise<void> {
    const { controller } = this
    this.filling = true
    await this.attempt(async (signal) => {
      for (let step = this.nextStep(signal); step; step = this.nextStep(signal)) await step
    })
    this.filling = false
    if (controller !== this.controller && this.error.value === undefined) await this.fill()
  }

  private nextStep(signal: AbortSignal): Promise<unknown> | undefined {
    for (const page of this.inView) {
      const rows = this.cache.get(page)
      const isNext = this.extent.value.hasMore && page === this.bookmarks.length - 1
      if (page >= this.bookmarks.length || (isNext && this.seeking.value)) continue
      if (!rows) return isNext ? this.shownIfSlow(this.read(page, signal)) : this.read(page, signal)
      if (!this.matches.has(rows)) return this.source.matches(rows).then((found) => this.matches.set(rows, found))
    }
    return undefined
  }

  /** A rare filter can take long to fill a page. */
  private async shownIfSlow(reading: Promise<unknown>): Promise<void> {
    const mark = {}
    const timer = setTimeout(() => (this.seeking.value ??= mark), SLOW_MILLISECONDS)
    await reading.finally(() => {
      clearTimeout(timer)
      if (this.seeking.value === mark) this.seeking.value = undefined
    })
  }

  private async seek(work: (signal: AbortSignal) => Promise<unknown>): Promise<boolean> {
    if (this.seeking.value) this.stop()
    const { signal } = this.controller
    this.error.value = undefined
    this.seeking.value = {}
    const done = await this.attempt(work)
    if (!signal.aborted) this.seeking.value = undefined
    return done
  }

  private async attempt(work: (signal: AbortSignal) => Promise<unknown>): Promise<boolean> {
    try {
      await work(this.controller.signal)
      return true
    } catch (error) {
      const { code, message } = toErrorData(error)
      if (code !== 'cancelled') this.error.value = message
      return false
    }
  }

  private async read(page: number, signal: AbortSignal): Promise<readonly HexRow[]> {
    const from = this.bookmarks[page]
    const answer = await this.source.read(from, this.pageSize, signal)
    if (signal.aborted) throw cancelled()
    const { columns, rows, warnings, work } = answer.result
    const describe = (list: typeof columns): string => JSON.stringify(list.map(({ name, type }) => [name, type]))
    if (describe(columns) !== describe(this.columns))
      throw new Error("The table's columns have changed. Run the statement again.")
    if (page >= this.bookmarks.length || from !== this.bookmarks[page]) return rows
    const isNew = this.extent.value.hasMore && page === this.bookmarks.length - 1
    this.keep(page, answer)
    if (isNew) this.account({ work, milliseconds: answer.milliseconds }, warnings)
    return rows
  }

  /** A page that ends elsewhere than before shows that the table has changed. What follows it is then counted anew. */
  private keep(page: number, { result: { rows, pagingState } }: HexPage): void {
    const { cache } = this
    if (pagingState === undefined || pagingState !== this.bookmarks[page + 1]) {
      this.bookmarks.length = page + 1
      if (pagingState !== undefined) this.bookmarks.push(pagingState)
      this.lastPageRows = pagingState === undefined ? rows.length : undefined
      for (const later of cache.keys()) if (later > page) cache.delete(later)
    }
    cache.delete(page)
    cache.set(page, rows)
    for (const old of cache.keys()) if (cache.size > CACHED_PAGES && !this.inView.includes(old)) cache.delete(old)
    this.version.value++
    this.extent.value = { ...this.extent.value, ...this.counted() }
  }

  private counted(): Pick<Extent, 'rowCount' | 'hasMore'> {
    const { bookmarks, pageSize, lastPageRows } = this
    return { rowCount: (bookmarks.length - 1) * pageSize + (lastPageRows ?? 0), hasMore: lastPageRows === undefined }
  }

  private account({ work, milliseconds }: Pick<Extent, 'work' | 'milliseconds'>, warnings: readonly string[]): void {
    const before = this.extent.value
    this.extent.value = {
      ...this.counted(),
      warnings: [...new Set([...before.warnings, ...warnings])],
      milliseconds: before.milliseconds + milliseconds,
      work: {
        rowsRead: before.work.rowsRead + work.rowsRead,
        rowsMerged: before.work.rowsMerged + work.rowsMerged,
        postingsRead: before.work.postingsRead + work.postingsRead,
        // Each page searches the same files again.
        sstablesRead: Math.max(before.work.sstablesRead, work.sstablesRead),
      },
    }
  }
}
