import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import type { FileSystem } from '../../src-engine/storage'
import { cassandraAnswers } from '../support/cassandra-files'
import { systemError } from '../support/memory-file-system'
import { scratchFolder } from '../support/scratch'
import { copyOf, fixture, importer, schemaFile, UNSYNCED, within } from './importer'

const { now } = cassandraAnswers('node')
const ORDERS = fixture('node/data/shop/orders-')
type Importer = Awaited<ReturnType<typeof importer>>

/** Calls `before` ahead of each write and rename, and counts the files that are open. */
function watched(before: (path: string) => void) {
  const open = { count: 0 }
  const closing = <File extends { close(): void }>(file: File) => {
    open.count++
    return { ...file, close: () => (open.count--, file.close()) }
  }
  const files: FileSystem = {
    ...UNSYNCED,
    openToRead: (path) => closing(UNSYNCED.openToRead(path)),
    openToWrite(path) {
      const file = closing(UNSYNCED.openToWrite(path))
      return { ...file, write: (position, bytes) => (before(path), file.write(position, bytes)) }
    },
    rename: (from, to) => (before(to), UNSYNCED.rename(from, to)),
  }
  return { files, open }
}

/** Whether `orders` is there. If so it has all its rows, indexes and views, and if not there is no trace of it. */
async function hasOrders({ db, values, directory }: Importer) {
  if (db.schema.keyspaces.length === 0) {
    expect(readdirSync(join(directory, 'sstables'))).toEqual([])
    return false
  }
  const counts = ['orders', "orders WHERE status = 'open'", 'orders WHERE total > 10', 'orders_by_item']
  expect(await Promise.all(counts.map((from) => values(`SELECT count(*) FROM shop.${from}`)))).toEqual(
    [5n, 4n, 4n, 5n].map((n) => [[n]]),
  )
  return true
}

test('a process that dies at any write leaves the table whole or absent, and nothing of the source is written', async () => {
  const [directory, copies]: [string, string[]] = [scratchFolder(), []]
  let isImporting = false
  const { files } = watched((path) => {
    expect(path.startsWith(directory)).toBe(true)
    if (isImporting) copies.push(copyNow())
  })
  const copyNow = () => {
    const copy = scratchFolder()
    cpSync(directory, copy, { recursive: true, filter: (path) => !path.endsWith('sibyl.lock') })
    return copy
  }
  const { load } = await importer({ now, files }, directory)
  isImporting = true
  await load(ORDERS)
  isImporting = false
  const outcomes = []
  for (const copy of [...copies, copyNow()]) outcomes.push(await hasOrders(await importer({ now }, copy)))
  expect(outcomes.join()).toMatch(/^(false,){4,}true(,true)*$/)
})

test.each(['a full disk', 'a cancel'])(
  '%s at any write leaves no trace and no open file, and a second try works',
  async (fault) => {
    let [left, stop] = [Infinity, new AbortController()]
    const { files, open } = watched((path) => {
      if (left-- !== 0) return
      if (fault === 'a cancel') return stop.abort()
      throw systemError('ENOSPC', 'write', path)
    })
    const sibyl = await importer({ now, files, settings: { loadChunkBytes: 128 } })
    const atFirst = open.count
    let failures = 0
    for (; ; failures++) {
      ;[left, stop] = [failures, new AbortController()]
      const [{ state, causes }] = (await sibyl.run(ORDERS, {}, { signal: stop.signal })).tables
      left = Infinity
      expect(await hasOrders(sibyl)).toBe(state === 'loaded')
      if (state === 'loaded') break
      expect([state, ...causes]).toEqual(
        fault === 'a cancel' ? ['cancelled'] : ['failed', expect.stringMatching(/disk is full/i)],
      )
      expect(open.count).toBe(atFirst)
    }
    expect(failures).toBeGreaterThan(4)
  },
)

test('a damaged table fails by name, also at its very end, and the others load', async () => {
  for (const [file, spoil] of [
    ['oa-2-big-Data.db', (bytes: Buffer) => bytes.fill(bytes[9] ^ 1, 9, 10)],
    ['oa-2-big-Digest.crc32', () => '12345'],
  ] as const) {
    const node = copyOf('node')
    const path = join(within(node, 'data/shop/orders-'), file)
    writeFileSync(path, spoil(readFileSync(path)))
    const { db, run } = await importer({ now })
    const { tables } = await run(node)
    expect(tables.map(({ state }) => state)).toEqual(['loaded', 'failed', 'loaded'])
    expect(tables[1].causes).toEqual([expect.stringMatching(/oa-2-big-.* is damaged/)])
    expect(db.schema.keyspaces).toMatchObject([{ types: [], tables: [{ name: 'broad' }, { name: 'visits' }] }])
  }
})

test('a cancel keeps the tables that are done, and progress names each', async () => {
  const { run } = await importer({ now })
  const [stop, activities] = [new AbortController(), new Set<string>()]
  const onProgress = ({ activity }: { activity: string }) => {
    activities.add(activity)
    if (activity.includes('shop.orders')) stop.abort()
  }
  const { tables, cancelled } = await run(fixture('node'), {}, { signal: stop.signal, onProgress })
  expect([cancelled, ...tables.map(({ state }) => state)]).toEqual([true, 'loaded', 'cancelled', 'cancelled'])
  expect([...activities]).toEqual([
    'Looking for tables',
    'Reading shop.broad (table 1 of 3)',
    'Reading shop.orders (table 2 of 3)',
  ])
})

test('to bound its memory, an import runs two jobs at once and derives in half chunks', async () => {
  const { db, load } = await importer({ settings: { loadChunkBytes: 2 ** 20 } })
  const { runner } = db.executor.store['place']
  const run = runner.run.bind(runner)
  let [running, most] = [0, 0]
  const jobs = vi.spyOn(runner, 'run').mockImplementation((...args) => {
    most = Math.max(most, ++running)
    return run(...args).finally(() => running--)
  })
  const cql = `CREATE TABLE books (author text, year int, title text, genres set<text>, copies int, PRIMARY KEY (author, year));
    ${['title', 'genres', 'copies'].map((column) => `CREATE INDEX ON books (${column}) USING 'sai';`).join('')}
    CREATE INDEX ON books (year)`
  expect((await load(fixture('books'), { schemaFile: schemaFile(cql) }))[0].indexes).toHaveLength(4)
  expect(most).toBe(2)
  expect(jobs.mock.calls.find(([{ kind }]) => kind === 'derive')?.[0].settings.loadChunkBytes).toBe(2 ** 19)
})
