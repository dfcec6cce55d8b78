import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { openDatabase, type Database } from '../../src-engine/query'
import { liveFileNumbers, nodeFileSystem, readManifest } from '../../src-engine/storage'
import { forWindows, onceReleased } from '../../src-engine/storage/windows-files'
import { Random } from '../support/random.mjs'
import { scratchFolder } from '../support/scratch'
import { WindowsFileSystem } from '../support/windows-file-system'
import { numbers, openInKeyspace, repeat, run, sasiIndex } from './open-table'

const TABLE = 'CREATE TABLE t (k int PRIMARY KEY, a int, b int);'
const inserts = (from: number, count: number) =>
  repeat(count, (i) => `INSERT INTO t (k, a, b) VALUES (${from + i}, ${i % 2}, ${i % 5});`)
const count = async (db: Database, from = 't') => (await numbers(db, `SELECT count(*) FROM ${from}`))[0]

function onWindows() {
  const disk = new WindowsFileSystem()
  const directory = scratchFolder()
  const pauses: number[] = []
  const files = forWindows(disk, (pause) => pauses.push(pause))
  const open = () => openInKeyspace(directory, { files, settings: { memtableBytes: 6000, logSegmentBytes: 300 } })
  const tableFiles = () => disk.list(join(directory, 'sstables')).map(({ name }) => parseInt(name))
  return { disk, directory, pauses, open, tableFiles }
}

describe("under Windows' rules for files", () => {
  test.each([0, 1, 2])('all work succeeds and leaves nothing behind, beside a scanner (seed %i)', async (seed) => {
    const { disk, directory, pauses, open, tableFiles } = onWindows()
    const random = new Random(seed)
    const heldUntil = new Map<string, number>()
    const now = () => pauses.reduce((sum, pause) => sum + pause, 0)
    disk.beforeChange = (_, path) => void (random.chance(0.5) && heldUntil.set(path, now() + random.integer(1, 50)))
    disk.isHeldByAnother = (_, path) => now() < (heldUntil.get(path) ?? 0)
    const csv = disk.openToWrite(join(directory, '..', 'rows.csv'))
    csv.write(0, Buffer.from('1000,0,0\r\n1001,1,1\r\n'))
    csv.close()

    let db = await open()
    await run(db, `${TABLE} ${inserts(0, 40)} FLUSH; ${inserts(40, 10)}`)
    await expect.poll(() => db.ask('backgroundWork', null), { timeout: 30_000 }).toEqual([])
    const trials = await db.tryAlternatives('SELECT k FROM t WHERE b = 1 ALLOW FILTERING')
    expect(trials.length).toBeGreaterThan(1)
    expect(trials.filter((trial) => 'failure' in trial && trial.failure)).toEqual([])
    await run(
      db,
      `${sasiIndex('by_a', 't (a)')} CREATE INDEX by_b ON t (b);
      CREATE MATERIALIZED VIEW v AS SELECT * FROM t WHERE a IS NOT NULL AND k IS NOT NULL PRIMARY KEY (a, k);
      ${repeat(5, (i) => `${inserts(50 + 10 * i, 10)} FLUSH;`)}
      COPY t FROM '${join(directory, '..', 'rows.csv')}'; REBUILD INDEX by_a; COMPACT; DELETE FROM t WHERE k = 0`,
    )
    await db.close()
    db = await open()
    const counts = ['t', 'v', 't WHERE a = 1', 't WHERE b = 1'].map((from) => count(db, from))
    expect(await Promise.all(counts)).toEqual([101, 101, 51, 21])
    await run(db, `DROP INDEX by_a; DROP MATERIALIZED VIEW v; TRUNCATE t; ${inserts(0, 5)} FLUSH; DROP KEYSPACE ks`)
    await db.close()

    expect(pauses.length).toBeGreaterThan(50)
    expect({ clashes: disk.clashes, open: disk.openFiles, left: tableFiles() }).toEqual({
      clashes: [],
      open: 0,
      left: [],
    })
    expect(disk.kindOf(join(directory, 'sibyl.snapshots'))).toBe('absent')
  })

  test('the manifest is synced again after its rename', async () => {
    const { disk, directory, open } = onWindows()
    const db = await open()
    const changes: string[] = []
    disk.beforeChange = (operation, path) =>
      void (path === join(directory, 'sibyl.manifest') && changes.push(operation))
    await db.execute(TABLE)
    expect([changes[0], changes.at(-1)]).toEqual(['rename', 'sync'])
  })

  test('a manifest that stays held fails the statement, which changes nothing', async () => {
    const { disk, open } = onWindows()
    const db = await open()
    await run(db, TABLE + inserts(0, 3))
    disk.isHeldByAnother = (_, path) => path.endsWith('sibyl.manifest')
    await expect(db.execute('DROP TABLE t')).rejects.toMatchObject({ code: 'io' })
    disk.isHeldByAnother = () => false
    await db.close()
    expect(await count(await open())).toBe(3)
  })

  test('a file that cannot be deleted stops no other, nor the opening, and its number is not used again', async () => {
    const { disk, directory, open, tableFiles } = onWindows()
    let db = await open()
    await db.execute(TABLE)
    await db.close()
    const { nextFileNumber: held } = readManifest(disk, directory)
    const [heldPath, freePath] = [held, held + 1].map((number) =>
      join(directory, 'sstables', `${String(number).padStart(8, '0')}.data`),
    )
    for (const path of [heldPath, freePath]) {
      const file = disk.openToWrite(path)
      file.write(0, Buffer.alloc(100_000, 1))
      file.close()
    }
    disk.isHeldByAnother = (operation, path) => operation === 'unlink' && path === heldPath
    db = await open()
    expect(tableFiles()).toEqual([held])
    await run(db, `${inserts(0, 3)} FLUSH`)
    await db.close()

    disk.isHeldByAnother = () => false
    expect(await count(await open())).toBe(3)
    expect(tableFiles()).toEqual([...liveFileNumbers(readManifest(disk, directory))])
    expect(tableFiles()).not.toContain(held)
  })

  test.each([
    ['win32', 'EPERM', 'saved'],
    ['win32', 'ENOSPC', 'ENOSPC'],
    ['linux', 'EPERM', 'EPERM'],
  ])('on %s, a save that meets %s once ends as %s', async (platform, code, outcome) => {
    const save = vi.fn().mockRejectedValueOnce({ code }).mockResolvedValue('saved')
    expect(await onceReleased(save, platform).catch((error) => error.code)).toBe(outcome)
  })
})

test("on Windows, a device's or a stream's name is refused for a directory and for an export", async () => {
  const [db, folder] = [await openInKeyspace(), scratchFolder()]
  await db.execute(TABLE)
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32')
  onTestFinished(() => platform.mockRestore())
  await expect(openDatabase(join(folder, 'aux'))).rejects.toThrow('Windows keeps the name aux for a device')
  await expect(db.execute(`COPY t TO '${join(folder, 'at 12:30.csv')}'`)).rejects.toThrow('allows no ":"')
  expect(readdirSync(folder)).toEqual([])
})

test("the systems' own files neither stop a directory from being made or opened, nor are deleted", async () => {
  const directory = scratchFolder()
  const litter = ['.DS_Store', '._sibyl.lock', '._00000001.data', '._00000001.log', 'Thumbs.db', 'Desktop.ini']
  const strew = (folder: string) => litter.forEach((name) => writeFileSync(join(directory, folder, name), 'x'))
  strew('')
  for (const name of ['.fseventsd', 'System Volume Information']) mkdirSync(join(directory, name))
  const db = await openInKeyspace(directory)
  await run(db, `${TABLE} ${inserts(0, 2)} FLUSH; ${inserts(2, 1)}`)
  await db.close()
  for (const folder of ['sstables', 'commitlog']) strew(folder)
  expect(await count(await openInKeyspace(directory))).toBe(3)
  expect(readdirSync(join(directory, 'sstables'))).toEqual(expect.arrayContaining(litter))
})

test('the lock is not read under a name in another letter case', async () => {
  const db = await openInKeyspace()
  await db.execute(TABLE)
  const path = join(db.directory, 'SIBYL.LOCK')
  if (!existsSync(path)) writeFileSync(path, '')
  await expect(db.execute(`COPY t FROM '${path}'`)).rejects.toThrow('it is the lock of a data directory')
})

test("settings and scripts may have Windows' line ends and byte order mark", async () => {
  const directory = scratchFolder()
  writeFileSync(join(directory, 'sibyl.yaml'), '\ufeffsasi_indexes_enabled: false\r\nfile_cache_size: 1MiB\r\n')
  const db = await openInKeyspace(directory)
  await run(db, `-- a comment\r\n${TABLE}\r\n// another\r\nINSERT INTO t (k)\r\nVALUES (1);\r\n`)
  expect(await count(db)).toBe(1)
  await expect(run(db, sasiIndex('by_a', 't (a)'))).rejects.toThrow(/disabled/)
})

test('removing a tree takes names in any script, and follows no link', () => {
  const [tree, other] = [join(scratchFolder(), '数据'), scratchFolder()]
  mkdirSync(join(tree, 'é'), { recursive: true })
  for (const folder of [join(tree, 'é'), other]) writeFileSync(join(folder, 'ก'), 'kept')
  symlinkSync(other, join(tree, 'link'), 'junction')
  nodeFileSystem.removeTree(tree)
  nodeFileSystem.removeTree(tree)
  expect([existsSync(tree), readFileSync(join(other, 'ก'), 'utf8')]).toEqual([false, 'kept'])
})
