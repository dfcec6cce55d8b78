import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs'
import { basename, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { openDatabase } from '../../src-engine/query'
import {
  BlockCache,
  BlockFile,
  BlockFileWriter,
  nodeFileSystem,
  readManifest,
  writeManifest,
} from '../../src-engine/storage'
import { scratchFolder } from '../support/scratch'
import { filesIn, numbers, openInKeyspace, repeat, run, sasiIndex } from './open-table'

function snapshot(directory: string) {
  return readdirSync(directory, { recursive: true, encoding: 'utf8' })
    .sort()
    .map((name) => [name, statSync(join(directory, name)).size, statSync(join(directory, name)).mtimeMs])
}

async function expectRefusal(directory: string, code: string, text: string) {
  const before = snapshot(directory)
  const error = await openDatabase(directory).catch((failure) => failure)
  expect(error).toMatchObject({ code, message: expect.stringContaining(text) })
  expect(error.message).toContain(directory)
  expect(snapshot(directory)).toEqual(before)
}

function flipBit(path: string, offset: number) {
  const bytes = readFileSync(path)
  bytes[offset] ^= 0x10
  writeFileSync(path, bytes)
}

async function threeWrites() {
  const db = await openInKeyspace()
  await db.execute('CREATE TABLE t (k int PRIMARY KEY)')
  for (const k of [1, 2, 3]) await db.execute('INSERT INTO t (k) VALUES (?)', [k])
  await db.close()
  return { directory: db.directory, log: filesIn(db, 'commitlog')[0] }
}

describe('a directory is refused by name, and left untouched', () => {
  test('when it is open already', async () => {
    const db = await openInKeyspace()
    await expectRefusal(db.directory, 'locked', 'is locked')
    await db.close()
    await (await openDatabase(db.directory)).close()
  })

  test('when a newer version wrote it', async () => {
    const directory = scratchFolder()
    writeFileSync(join(directory, 'sibyl.manifest'), 'SIBYL-MANIFEST 2 0\n{}')
    await expectRefusal(directory, 'newer-format', 'its format is 2')
  })

  test("when it holds Cassandra's files", async () => {
    const directory = scratchFolder()
    mkdirSync(join(directory, 'data', 'shop', 'orders-1a'), { recursive: true })
    mkdirSync(join(directory, 'commitlog'))
    writeFileSync(join(directory, 'data', 'shop', 'orders-1a', 'nb-1-big-Data.db'), '')
    await expectRefusal(directory, 'foreign-directory', "Cassandra's own files")
  })

  test('when it holds anything else', async () => {
    const directory = scratchFolder()
    writeFileSync(join(directory, 'notes.txt'), 'keep')
    await expectRefusal(directory, 'foreign-directory', 'notes.txt')
    await expect(openDatabase(join(directory, 'notes.txt'))).rejects.toThrow('is a file')
  })

  test('when its manifest is damaged or missing', async () => {
    const { directory } = await threeWrites()
    flipBit(join(directory, 'sibyl.manifest'), 60)
    await expectRefusal(directory, 'corrupt', 'sibyl.manifest')
    rmSync(join(directory, 'sibyl.manifest'))
    await expectRefusal(directory, 'corrupt', 'sibyl.manifest is damaged: the file is missing')
  })

  test('when its settings are wrong', async () => {
    const directory = scratchFolder()
    writeFileSync(join(directory, 'sibyl.yaml'), 'memtable_heap_space: lots')
    await expectRefusal(directory, 'config', 'memtable_heap_space')
  })

  test('when it is empty, and may not be created', async () => {
    const directory = scratchFolder()
    await expect(openDatabase(directory, { create: false })).rejects.toThrow('holds no database yet')
    await expect(openDatabase(join(directory, 'absent'), { create: false })).rejects.toThrow('does not exist')
    expect(readdirSync(directory)).toEqual([])
  })
})

describe('recovery', () => {
  test('drops a torn last frame, and writes on after it', async () => {
    const { directory, log } = await threeWrites()
    // The manifests that closing writes would say that the frame had been synced.
    const closed = readManifest(nodeFileSystem, directory)
    await writeManifest(nodeFileSystem, directory, { ...closed, logEnd: { ...closed.logEnd, limit: 3 } })
    truncateSync(log, statSync(log).size - 20)
    appendFileSync(log, Buffer.alloc(500))
    const db = await openInKeyspace(directory)
    await db.execute('INSERT INTO t (k) VALUES (4)')
    await db.close()
    expect(await numbers(await openInKeyspace(directory), 'SELECT k FROM t')).toEqual([1, 2, 4])
  })

  test.each([2, 6, 40])('does not take damage at byte %i of the log for its end', async (offset) => {
    const { directory, log } = await threeWrites()
    flipBit(log, offset)
    await expectRefusal(directory, 'corrupt', basename(log))
  })

  test('keeps write times rising when the clock is set back', async () => {
    const directory = scratchFolder()
    for (const [v, step] of ['', '', 'FLUSH;', ''].entries()) {
      const db = await openInKeyspace(directory, { clock: { now: () => Date.UTC(2030 - v, 0) } })
      await run(
        db,
        `CREATE TABLE IF NOT EXISTS t (k int PRIMARY KEY, v int); UPDATE t SET v = ${-v} WHERE k = 1; ${step}`,
      )
      expect((await db.execute('SELECT v FROM t')).rows).toEqual([{ v: 0 - v }])
      await db.close()
    }
  })
})

describe('table files', () => {
  async function indexed() {
    const db = await openInKeyspace()
    await run(db, `CREATE TABLE t (k int PRIMARY KEY, v text); ${sasiIndex('i', 't (v)', 'CONTAINS')}`)
    await run(db, repeat(20, (k) => `INSERT INTO t (k, v) VALUES (${k}, 'value ${k}');`) + 'FLUSH;')
    await db.close()
    return db
  }
  const ENDS_IN_7 = "SELECT k, v, writetime(v) FROM t WHERE v LIKE '%7'"

  test('an index file of another analyzer version is rebuilt at opening', async () => {
    const closed = await indexed()
    const [path] = filesIn(closed, 'sstables', '.index')
    const old = new BlockFile<object>(nodeFileSystem, path, new BlockCache(0))
    old.close()
    rmSync(path)
    const file = nodeFileSystem.openToWrite(path)
    await new BlockFileWriter(file, 1024).finish({ ...old.properties, version: 'earlier', segments: [] })
    file.close()
    const manifest = readManifest(nodeFileSystem, closed.directory)
    const sealed = new BlockFile(nodeFileSystem, path, new BlockCache(0))
    sealed.close()
    const seals = { ...manifest.seals, [parseInt(basename(path))]: sealed.seal }
    await writeManifest(nodeFileSystem, closed.directory, { ...manifest, seals })

    const db = await openInKeyspace(closed.directory)
    expect(await numbers(db, ENDS_IN_7)).toEqual([7, 17])
    expect(filesIn(db, 'sstables', '.index')).toEqual([expect.not.stringContaining(path)])
  })

  test('dropping an index or a table deletes its files', async () => {
    const db = await openInKeyspace((await indexed()).directory)
    await db.execute('DROP INDEX i')
    expect(filesIn(db, 'sstables')).toEqual([expect.stringMatching(/\.data$/)])
    await db.execute('DROP TABLE t')
    expect([...filesIn(db, 'sstables'), ...filesIn(db, 'commitlog')]).toEqual([])
  })
})

test('sibyl.yaml takes the names of cassandra.yaml', async () => {
  const directory = scratchFolder()
  const yaml =
    '\ufeffsasi_indexes_enabled: false\r\ncommitlog_sync: periodic\r\ncommitlog_sync_period: 10s\r\nnum_tokens: 16\r\n'
  writeFileSync(join(directory, 'sibyl.yaml'), yaml)
  const first = await openDatabase(directory)
  expect((await first.execute('FLUSH')).warnings).toEqual([expect.stringContaining('num_tokens has no effect')])
  await first.close()

  const db = await openInKeyspace(directory)
  await run(db, 'CREATE TABLE t (k int PRIMARY KEY, v int); INSERT INTO t (k) VALUES (1);')
  await expect(db.execute(sasiIndex('i', 't (v)'))).rejects.toThrow('SASI indexes are disabled')
  await db.close()
  expect(await numbers(await openInKeyspace(directory), 'SELECT k FROM t')).toEqual([1])
})
