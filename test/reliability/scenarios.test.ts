import { randomBytes } from 'node:crypto'
import fs from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { toErrorData } from '../../src-engine/errors'
import { openDatabase, type Database } from '../../src-engine/query'
import { nodeFileSystem } from '../../src-engine/storage'
import type { Settings } from '../../src-engine/store'
import { numbers, openInKeyspace, run, sasiIndex } from '../engine/open-table'
import { MemoryFileSystem, systemError } from '../support/memory-file-system'
import { Random } from '../support/random.mjs'
import { CREATE_KEYSPACE, scratchFolder } from '../support/scratch'
import { ticks } from './workload'

const MAY = 'may still take effect'

async function start(settings: Partial<Settings> = {}) {
  const [directory, files] = [scratchFolder(), new MemoryFileSystem()]
  const open = (disk = files) => openInKeyspace(directory, { files: disk, settings })
  const db = await open()
  await run(db, 'CREATE TABLE t (k int PRIMARY KEY, v text); CREATE TABLE other (k int PRIMARY KEY);')
  const fail = (fails: (operation: string, path: string) => boolean, code = 'EIO') => {
    files.beforeChange = (operation, path) => {
      if (fails(operation, path)) throw systemError(code, operation, path)
    }
  }
  /** The keys of `t` after each of several power cuts, which come when this is called. It closes the directory. */
  const keysAfterCuts = async () => {
    const cuts = [1, 2, 3, 4, 5, 6].map((seed) => files.afterPowerCut(new Random(seed)))
    fail(() => false)
    await db.close()
    const found = new Set<string>()
    for (const cut of cuts) {
      const recovered = await open(cut)
      found.add(String(await numbers(recovered, 'SELECT k FROM t')))
      await recovered.close()
    }
    return [...found]
  }
  return { directory, files, db, open, fail, keysAfterCuts }
}

const insert = (db: Database, k: number) =>
  db.execute('INSERT INTO t (k, v) VALUES (?, ?)', [k, `value ${k} `.repeat(20)])

const INDEX_KINDS = {
  sasi: sasiIndex('by_v', 'ks.t (v)'),
  sai: "CREATE INDEX by_v ON ks.t (v) USING 'sai'",
  legacy: 'CREATE INDEX by_v ON ks.t (v)',
}

test.each([
  ['sasi', 'sai'],
  ['sai', 'legacy'],
  ['legacy', 'legacy'],
  ['legacy', 'sasi'],
] as const)('a power cut while a %s index gives way to a %s one leaves one of them whole', async (from, to) => {
  const directory = scratchFolder()
  const files = new MemoryFileSystem()
  const db = await openDatabase(directory, { files })
  const add = (into: Database, k: number) => into.execute('INSERT INTO ks.t (k, v) VALUES (?, 7)', [k])
  const indexIds = ({ schema }: Database) => schema.keyspaces[0].tables[0].indexes.map(({ id }) => id)
  for (const cql of [CREATE_KEYSPACE, 'CREATE TABLE ks.t (k int PRIMARY KEY, v int)', INDEX_KINDS[from]])
    await db.execute(cql)
  await add(db, 1)
  await db.execute('FLUSH')
  await add(db, 2)
  const before = indexIds(db)
  const random = new Random(3)
  const cuts: MemoryFileSystem[] = []
  files.beforeChange = () => void cuts.push(files.afterPowerCut(random))
  await db.ask('buildIndex', { cql: INDEX_KINDS[to], replaces: 'by_v' })
  cuts.push(files.afterPowerCut(random))
  const after = indexIds(db)
  files.beforeChange = () => undefined
  await db.close()

  const states: number[][] = []
  for (const cut of cuts) {
    const recovered = await openDatabase(directory, { files: cut })
    states.push(indexIds(recovered))
    await add(recovered, 3)
    await recovered.execute('FLUSH')
    expect(await numbers(recovered, 'SELECT k FROM ks.t WHERE v = 7')).toEqual([1, 2, 3])
    await recovered.close()
  }
  expect([...new Set(states.map(String))]).toEqual([String(before), String(after)])
  expect(states.at(-1)).toEqual(after)
})

test('a DROP that fails at its last step says that it may take effect, and does not once a write follows', async () => {
  const { db, fail, keysAfterCuts } = await start()
  let renamed = false
  fail((operation) => {
    const fails = renamed
    renamed ||= operation === 'rename'
    return fails
  })
  await expect(db.execute('DROP KEYSPACE ks')).rejects.toThrow(MAY)
  fail(() => false)
  await insert(db, 1)
  expect(await keysAfterCuts()).toEqual(['1'])
})

test('a write whose sync fails is cut off, or else says that it may take effect until the next write', async () => {
  const { directory, db, fail, keysAfterCuts } = await start()
  await insert(db, 1)
  let syncs = 0
  fail((operation) => operation === 'sync' && syncs++ === 0)
  await expect(insert(db, 2)).rejects.toMatchObject({
    code: 'io',
    message: `Cannot sync ${join(directory, 'commitlog', '00000001.log')}: the disk reports an input/output error`,
  })
  fail((operation) => operation !== 'write')
  await expect(insert(db, 3)).rejects.toThrow(MAY)
  await expect(db.execute('CREATE INDEX ON t (v)')).rejects.toMatchObject({ code: 'io' })
  fail(() => false)
  await insert(db, 4)
  expect(await keysAfterCuts()).toEqual(['1,4'])
})

test('a write that a killed process never synced is durable once a query can see it', async () => {
  const { files, db, open } = await start()
  await insert(db, 1)
  let killed = files
  files.beforeChange = (operation) => void (operation === 'sync' && killed === files && (killed = files.afterKill()))
  await insert(db, 2)
  await db.close()

  const failing = killed.afterKill()
  failing.beforeChange = (operation, path) => {
    if (operation === 'write') throw systemError('ENOSPC', operation, path)
  }
  for (const disk of [failing, killed]) {
    const recovered = await open(disk)
    expect(await numbers(recovered, 'SELECT k FROM t')).toEqual([1, 2])
    const cuts = [1, 2, 3, 4, 5, 6].map((seed) => disk.afterPowerCut(new Random(seed)))
    await recovered.close()
    for (const cut of disk === killed ? cuts : []) {
      const again = await open(cut)
      expect(await numbers(again, 'SELECT k FROM t')).toEqual([1, 2])
      await again.close()
    }
  }
})

test.each([2 ** 20, 300])(
  'with periodic syncs and segments of %i bytes, what a failed sync dropped is written again',
  async (logSegmentBytes) => {
    const { db, fail, keysAfterCuts } = await start({ syncPeriod: 3_600_000, logSegmentBytes })
    const kept: number[] = []
    for (let k = 1; k <= 6; k++) {
      fail((operation, path) => k % 2 === 0 && operation === 'sync' && path.endsWith('.log'))
      await insert(db, k).then(
        () => kept.push(k),
        (error) => expect(error.code).toBe('io'),
      )
      if (k % 2 === 0) await expect(db.execute(`ALTER TABLE other ADD c${k} int`)).rejects.toThrow('Cannot sync')
    }
    fail(() => false)
    await db.execute('DROP TABLE other')
    expect(kept.length).toBeGreaterThan(2)
    expect(await keysAfterCuts()).toEqual([String(kept)])
  },
)

test.each(['TRUNCATE t', 'DROP TABLE t', 'DROP KEYSPACE ks'])(
  'a directory on a full disk opens and is read, and %s makes room',
  async (cql) => {
    const { files, db, open } = await start({ memtableBytes: 20_000 })
    files.capacity = files.bytesUsed + 20_000
    let count = 0
    const fill = async () => {
      for (;;) await insert(db, count).then(() => count++)
    }
    await expect(fill()).rejects.toThrow('the disk is full')
    await db.close()
    files.capacity = files.bytesUsed

    const reopened = await open()
    expect(await numbers(reopened, 'SELECT count(*) FROM t')).toEqual([count])
    files.capacity = files.bytesUsed
    // Others take whatever room comes free, and must not get the reserve's.
    for (let attempt = 0; attempt < 3; attempt++) {
      await expect(reopened.execute('CREATE TABLE more (k int PRIMARY KEY)')).rejects.toThrow('the disk is full')
      await reopened.execute(`ALTER TABLE other WITH comment = '${attempt}'`)
      files.capacity = files.bytesUsed
    }
    await reopened.execute(cql)
    await run(reopened, CREATE_KEYSPACE.replace('ks', 'next') + '; CREATE TABLE next.t (k int PRIMARY KEY)')
    await reopened.execute('INSERT INTO next.t (k) VALUES (1)')
  },
)

test('a flush that fails by itself warns, and is not tried again at every write', async () => {
  const { db, fail } = await start({ memtableBytes: 100_000 })
  let attempts = 0
  fail((operation, path) => operation === 'create' && path.endsWith('.data') && ++attempts > 0, 'ENOSPC')
  const warnings: string[] = []
  const fill = async () => {
    for (let k = 0; ; k++) warnings.push(...(await insert(db, k)).warnings)
  }
  await expect(fill()).rejects.toThrow(/^Cannot create .*\.data: the disk is full$/)
  expect(warnings[0]).toMatch(/^Flushing ks.t in the background failed; no data is lost.*the disk is full/)
  expect(attempts).toBeLessThan(8)
  fail(() => false)
  await insert(db, -1)
})

test('SSTables whose compaction failed are left alone for ten minutes, and others are compacted', async () => {
  let now = Date.UTC(2030, 0)
  const files = new MemoryFileSystem()
  const db = await openInKeyspace(scratchFolder(), { files, clock: { now: () => now } })
  await db.execute('CREATE TABLE t (k int PRIMARY KEY, v blob)')
  let key = 0
  const flushed = async (count: number, bytes: number) => {
    for (let k = 0; k < count; k++) {
      await db.execute('INSERT INTO t (k, v) VALUES (?, ?)', [key++, randomBytes(bytes)])
      await db.execute('FLUSH')
      while ((await db.ask('backgroundWork', null)).length > 0) await ticks(1)
    }
    return db.executor.store.tables[0].sstables.length
  }
  files.capacity = files.bytesUsed + 650_000
  expect(await flushed(4, 100_000)).toBe(4)
  expect(await flushed(4, 10)).toBe(5)
  files.capacity = Infinity
  expect(await flushed(1, 10)).toBe(6)
  now += 600_000
  expect(await flushed(1, 10)).toBe(1)
})

test('a search that would flush first is answered on a full disk', async () => {
  const { files, db } = await start({ memtableBytes: 20_000 })
  await db.execute(sasiIndex('by_v', 't (v)').replace("'PREFIX'", "'PREFIX', 'analyzed': 'true'"))
  const words = Array.from({ length: 1000 }, (_, word) => `w${word}`)
  await db.execute('INSERT INTO t (k, v) VALUES (1, ?)', [words.join(' ')])
  files.capacity = files.bytesUsed
  expect(await numbers(db, "SELECT k FROM t WHERE v LIKE 'w999'")).toEqual([1])
})

test.each([
  ['open', 'EACCES', undefined],
  ['fsync', 'EINVAL', undefined],
  ['fsync', 'EACCES', 'Cannot sync /folder: permission is denied'],
  ['fsync', 'EIO', 'Cannot sync /folder: the disk reports an input/output error'],
  ['fsync', 'ENOSPC', 'Cannot sync /folder: the disk is full'],
])("a folder's sync that meets %s %s gives %s", async (syscall, code, message) => {
  const folder = scratchFolder()
  const failing = vi.spyOn(fs, syscall === 'open' ? 'openSync' : 'fsync').mockImplementation(() => {
    throw Object.assign(new Error(code), { syscall, code })
  })
  const outcome = await nodeFileSystem.syncDirectory(folder).catch((error) => toErrorData(error).message)
  failing.mockRestore()
  expect(outcome).toBe(process.platform === 'win32' ? undefined : message?.replace('/folder', folder))
})

test('with periodic syncs, a power cut after a flush does not make later writes vanish', async () => {
  const directory = scratchFolder()
  const options = { files: new MemoryFileSystem(), settings: { syncPeriod: 3_600_000 } }
  const db = await openDatabase(directory, options)
  await db.execute(CREATE_KEYSPACE)
  for (const name of ['a', 'b']) await db.execute(`CREATE TABLE ks.${name} (k int PRIMARY KEY)`)
  await db.execute('INSERT INTO ks.b (k) VALUES (0)')
  for (const k of [1, 2, 3]) await db.execute('INSERT INTO ks.a (k) VALUES (?)', [k])
  await db.execute('FLUSH ks.a')
  const cuts = [1, 2, 3, 4].map((seed) => options.files.afterPowerCut(new Random(seed)))
  await db.close()
  for (const files of cuts) {
    const recovered = await openDatabase(directory, { ...options, files })
    await recovered.execute('INSERT INTO ks.a (k) VALUES (4)')
    expect(await numbers(recovered, 'SELECT k FROM ks.a')).toEqual([1, 2, 3, 4])
    await recovered.close()
  }
})

test('writes that arrive together, or in one script, share a sync', async () => {
  const directory = scratchFolder()
  const files = new MemoryFileSystem()
  const db = await openDatabase(directory, { files })
  await db.execute(CREATE_KEYSPACE)
  await db.execute('CREATE TABLE ks.t (k int PRIMARY KEY)')
  await db.execute('INSERT INTO ks.t (k) VALUES (-1)')
  let syncs = 0
  files.beforeChange = (operation, path) =>
    void (syncs += Number(operation === 'sync' && path.startsWith(join(directory, 'commitlog'))))
  const inserts = Array.from({ length: 64 }, (_, k) => `INSERT INTO ks.t (k) VALUES (${k});`)

  await Promise.all(inserts.map((cql) => db.execute(cql)))
  expect(syncs).toBe(1)
  await Array.fromAsync(db.script(inserts.join(''), { spelling: 'text' }))
  expect(syncs).toBe(2)
  for (const cql of inserts) await db.execute(cql)
  expect(syncs).toBe(66)
  await db.close()
})
