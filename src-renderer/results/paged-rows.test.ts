import { expect, test, vi } from 'vitest'
import { cancelled } from '../../src-engine/errors'
import { CACHED_PAGES, PagedRows, type PageSource } from './paged-rows'

const SIZE = 100
const WORK = { rowsRead: 1, rowsMerged: 0, postingsRead: 0, sstablesRead: 0 }

/** A table of ascending numbers. As the engine's, a paging state has the count so far and the last key. */
async function tableOf(count: number) {
  const table = { keys: Array.from({ length: count }, (_, key) => key), reads: 0, fault: '' }
  const page = (state: string | undefined) => {
    const [returned, last] = (state ?? '0.-1').split('.').map(Number)
    const start = table.keys.findIndex((key) => key > last)
    const keys = start < 0 ? [] : table.keys.slice(start, start + SIZE)
    const hasMore = start >= 0 && start + SIZE < table.keys.length
    return { keys, next: hasMore ? `${returned + SIZE}.${keys.at(-1)}` : undefined }
  }
  const source: PageSource = {
    async read(state) {
      table.reads++
      if (table.fault) throw new Error(table.fault)
      const { keys, next } = page(state)
      const columns = [{ name: 'k', type: 'int' }]
      const rows = keys.map((key) => [String(key)])
      return {
        result: { columns, types: [{ kind: 'int' }], rows, pagingState: next, warnings: [], work: WORK },
        milliseconds: 1,
      }
    },
    async skip(state, _, signal) {
      await new Promise((resolve) => setImmediate(resolve))
      if (signal.aborted) throw cancelled()
      const bookmarks: string[] = []
      while (bookmarks.length < 10) {
        const { keys, next } = page(bookmarks.at(-1) ?? state)
        if (next === undefined) return { bookmarks, lastPageRows: keys.length, work: WORK, milliseconds: 1 }
        bookmarks.push(next)
      }
      return { bookmarks, work: WORK, milliseconds: 1 }
    },
    matches: async () => [],
  }
  const rows = new PagedRows(source, await source.read(undefined, SIZE, new AbortController().signal))
  const view = async (first: number) => {
    rows.show(first, first + 10)
    await new Promise((resolve) => setImmediate(resolve))
    return rows.rowAt(first)?.[0]
  }
  return { table, rows, view }
}

test.each([0, 99, 100, 101, 5000, 5001])('the end of %i rows is reached without reading them', async (count) => {
  const { table, rows, view } = await tableOf(count)
  expect(rows.extent.value).toMatchObject({ rowCount: Math.min(count, SIZE), hasMore: count > SIZE })
  expect(await rows.reach(Infinity)).toBe(true)
  expect(rows.extent.value).toMatchObject({ rowCount: count, hasMore: false })
  expect(table.reads).toBe(1)
  expect(await view(Math.max(0, count - 1))).toBe(count > 0 ? String(count - 1) : undefined)
})

test('only a bounded number of pages is kept, and the others are read again', async () => {
  const { rows, view } = await tableOf(10_000)
  for (let first = 0; first < 10_000; first += SIZE / 2) expect(await view(first)).toBe(String(first))
  const held = Array.from({ length: 100 }, (_, page) => rows.rowAt(page * SIZE)).filter(Boolean)
  expect(held).toHaveLength(CACHED_PAGES)
  expect((await rows.rowsIn(98, 303)).flat()).toEqual(Array.from({ length: 205 }, (_, n) => String(98 + n)))
})

test('a stop keeps what was counted, and counting goes on from there', async () => {
  const { rows } = await tableOf(9000)
  const reached = rows.reach(Infinity)
  await new Promise((resolve) => setImmediate(resolve))
  rows.stop()
  expect(rows.seeking.value).toBeUndefined()
  expect(await reached).toBe(false)
  expect(rows.extent.value).toMatchObject({ rowCount: 1100, hasMore: true })
  expect(rows.error.value).toBeUndefined()
  await rows.reach(Infinity)
  expect(rows.extent.value.rowCount).toBe(9000)
})

test('after the table has changed, no row shows twice or is missed', async () => {
  const { table, rows, view } = await tableOf(3000)
  await rows.reach(Infinity)
  await view(2000)
  table.keys.splice(550, 3)
  await view(500)
  expect(rows.extent.value.hasMore).toBe(true)
  await rows.reach(Infinity)
  expect((await rows.rowsIn(0, rows.extent.value.rowCount)).flat().map(Number)).toEqual(table.keys)
})

test('a failed read says why, and is tried again only on request', async () => {
  const { table, rows, view } = await tableOf(300)
  table.fault = 'The disk is gone'
  await view(90)
  await view(95)
  expect([rows.error.value, table.reads]).toEqual(['The disk is gone', 2])
  table.fault = ''
  rows.retry()
  await vi.waitFor(() => expect(rows.extent.value.rowCount).toBe(200))
})
