import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { openDatabase } from '../../src-engine/query'
import { nodeFileSystem, readManifest, writeManifest } from '../../src-engine/storage'
import { checkDirectory, restoreSnapshot, salvageDirectory, snapshotDirectory } from '../../src-engine/store/recovery'
import { placeOn } from '../reliability/sample-directory'
import { CREATE_KEYSPACE, scratchFolder } from '../support/scratch'
import { numbers, run } from './open-table'

const [LOG, DATA] = ['commitlog/00000002.log', 'sstables/00000001.data']
const original = fs.mkdtempSync(join(tmpdir(), 'sibyl-'))

beforeAll(async () => {
  const db = await openDatabase(original)
  await run(
    db,
    `${CREATE_KEYSPACE}; USE ks;
    CREATE TABLE t (k int PRIMARY KEY, v int, w vector<float, 2>) WITH comment = 'x';
    INSERT INTO t (k, v) VALUES (1, 1); FLUSH; CREATE INDEX by_v ON t (v);
    CREATE MATERIALIZED VIEW big AS SELECT k, v FROM t WHERE v IS NOT NULL AND k > (int) 0 PRIMARY KEY (v, k);
    INSERT INTO t (k, v) VALUES (2, 2)`,
  )
  await db.close()
  expect([LOG, DATA].filter((name) => !fs.existsSync(join(original, name)))).toEqual([])
})
afterAll(() => fs.rmSync(original, { recursive: true }))

/** A copy of the directory, and beside it a folder that nothing may touch. */
function received() {
  const root = scratchFolder()
  const [directory, outside] = [join(root, 'data'), join(root, 'outside')]
  fs.cpSync(original, directory, { recursive: true })
  fs.mkdirSync(outside)
  fs.writeFileSync(join(outside, 'sentinel'), 'secret: kept')
  fs.writeFileSync(join(outside, '00000099.data'), 'named like a file that opening would delete')
  const state = () =>
    fs
      .readdirSync(outside)
      .map((name) => [name, fs.readFileSync(join(outside, name), 'latin1'), fs.statSync(join(outside, name)).mtimeMs])
  const vacate = (name: string) => {
    const path = join(directory, name)
    fs.rmSync(path, { recursive: true, force: true })
    fs.mkdirSync(dirname(path), { recursive: true })
    return path
  }
  return { directory, outside, sentinel: join(outside, 'sentinel'), state, vacate }
}

/** Writes to every kind of file. */
async function workIn(directory: string) {
  const db = await openDatabase(directory)
  try {
    await run(db, 'INSERT INTO ks.t (k, v) VALUES (3, 3); FLUSH; COMPACT')
    return await numbers(db, 'SELECT k FROM ks.t')
  } finally {
    await db.close()
  }
}

const FILES = ['manifest', 'manifest.new', 'lock', 'lock-journal', 'lock-wal', 'lock-shm', 'yaml']
  .concat('manifest.spare', 'manifest.spare.new', 'logmark', 'reserve')
  .map((ending) => `sibyl.${ending}`)
  .concat(LOG, DATA, 'commitlog/00000003.log', 'sstables/00000050.data', 'sibyl.copies/0a.json', 'SIBYL.YAML')

describe.skipIf(process.platform === 'win32')('where a user may make links and pipes', () => {
  test.each(FILES)('a link or a pipe at %s is refused by name', async (name) => {
    const { directory, outside, sentinel, state, vacate } = received()
    const before = state()
    for (const make of [
      (path: string) => fs.symlinkSync(sentinel, path),
      (path: string) => fs.symlinkSync(join(outside, 'absent'), path),
      (path: string) => execFileSync('mkfifo', [path]),
    ]) {
      const path = vacate(name)
      make(path)
      const error = await workIn(directory).catch((failure) => failure)
      expect(state()).toEqual(before)
      expect(error).toMatchObject({ code: 'foreign-directory', message: expect.stringContaining(`${path} is a`) })
      fs.unlinkSync(path)
    }
  })

  test('a link that appears after opening is not written through', async () => {
    const { sentinel, state, vacate } = received()
    const before = state()
    fs.symlinkSync(sentinel, vacate(LOG))
    expect(() => nodeFileSystem.openToWrite(join(dirname(sentinel), '../data', LOG))).toThrow('ELOOP')
    expect(state()).toEqual(before)
  })
})

test.each(['sstables', 'commitlog', 'sibyl.snapshots', 'sibyl.copies', 'sibyl.restore'])(
  'a link at %s is refused',
  async (name) => {
    const { directory, outside, state, vacate } = received()
    const before = state()
    fs.symlinkSync(outside, vacate(name), 'junction')
    const error = await workIn(directory).catch((failure) => failure)
    expect(state()).toEqual(before)
    expect(error).toMatchObject({ code: 'foreign-directory', message: expect.stringContaining(join(directory, name)) })
  },
)

test('a check, a salvage, a snapshot and a restore refuse a link as opening does', async () => {
  const { directory, outside, state, vacate } = received()
  const [before, place, copy] = [state(), placeOn(nodeFileSystem), `${directory}-copy`]
  fs.symlinkSync(outside, vacate('sstables'), 'junction')
  for (const attempt of [
    () => checkDirectory(place, directory),
    () => salvageDirectory(place, directory, copy),
    () => snapshotDirectory(place, directory, copy),
    () => restoreSnapshot(place, directory, copy, false),
    () => restoreSnapshot(place, original, directory, true),
  ]) {
    await expect(attempt(), String(attempt)).rejects.toThrow('sstables is a symbolic link')
  }
  expect([state(), fs.existsSync(copy)]).toEqual([before, false])
})

test('a restore that seems to have been cut off is neither finished nor deleted through a link', async () => {
  const { directory, outside, state, vacate } = received()
  const before = state()
  const link = () => fs.symlinkSync(outside, vacate('sibyl.restore/sstables'), 'junction')
  link()
  expect(await workIn(directory)).toEqual([1, 2, 3])
  link()
  fs.copyFileSync(join(original, 'sibyl.manifest'), join(directory, 'sibyl.restore/sibyl.manifest'))
  await expect(workIn(directory)).rejects.toThrow('sstables is a symbolic link')
  expect(state()).toEqual(before)
})

test('a restore that was cut off and is damaged says that it cannot go on', async () => {
  const { directory, vacate } = received()
  fs.writeFileSync(vacate('sibyl.restore/sibyl.manifest'), 'garbled')
  await expect(workIn(directory)).rejects.toThrow('cannot go on: delete that, and restore again')
})

test.each(['sibyl.manifest', LOG])('a sparse %s of 3 GiB is refused unread', async (name) => {
  const { directory } = received()
  fs.truncateSync(join(directory, name), 3 * 2 ** 30)
  await expect(workIn(directory)).rejects.toThrow(`${name} is damaged: it is larger than the limit of 1 GiB`)
  const { findings } = await checkDirectory(placeOn(nodeFileSystem), directory)
  expect(findings[0]).toMatchObject({ file: name, problem: 'It is damaged: it is larger than the limit of 1 GiB.' })
})

test('a link to the directory works, and links that Sibyl has no use for are never followed', async () => {
  const { directory, outside, state, vacate } = received()
  const before = state()
  for (const name of ['sibyl.snapshots/old/sstables', 'notes']) fs.symlinkSync(outside, vacate(name), 'junction')
  fs.symlinkSync(directory, `${directory}-link`, 'junction')
  expect(await workIn(`${directory}-link`)).toEqual([1, 2, 3])
  expect(state()).toEqual(before)
})

test.each([LOG, DATA, 'sibyl.manifest', 'sibyl.manifest.spare', 'sibyl.lock'])(
  'the other name of %s keeps its content',
  async (name) => {
    const { directory, outside, state } = received()
    fs.linkSync(join(directory, name), join(outside, 'backup'))
    const before = state()
    expect(await workIn(directory)).toEqual([1, 2, 3])
    expect(state()).toEqual(before)
  },
)

test.each(['commitlog/00000003.log', 'sstables/00000050.data', 'sibyl.manifest.new', 'sibyl.reserve', 'sibyl.logmark'])(
  'a file that is hard-linked to %s is neither cut nor written',
  async (name) => {
    const { directory, sentinel, state, vacate } = received()
    fs.linkSync(sentinel, vacate(name))
    const before = state()
    expect(await workIn(directory)).toEqual([1, 2, 3])
    expect(state()).toEqual(before)
  },
)

test('a database that is hard-linked to the lock is not opened', async () => {
  const { directory, outside, state, vacate } = received()
  const other = new Sqlite(join(outside, 'other.db'))
  other.pragma('journal_mode = WAL')
  other.exec('CREATE TABLE t (k)').close()
  fs.linkSync(join(outside, 'other.db'), vacate('sibyl.lock'))
  const before = state()
  await expect(workIn(directory)).rejects.toThrow('sibyl.lock is not an empty file')
  expect(state()).toEqual(before)
})

test('a manifest with a good checksum is refused unless Sibyl could have written it', async () => {
  const { directory, state } = received()
  const before = state()
  const good = JSON.stringify(readManifest(nodeFileSystem, directory))
  const cql = '1; DROP KEYSPACE ks'
  const forgeries: [from: string | RegExp, to: unknown][] = [
    [/(?<="data":)1/, '../../outside/00000099'],
    [/(?<="data":)1/, 2],
    [/(?<="data":)1/, 2 ** 40],
    [/(?<="data":)1/, -1],
    [/(?<="nextFileNumber":)\d+/, '../../outside/'],
    [/(?<="nextFileNumber":)\d+/, 1e21],
    [/(?<="logStart":)\d+/, 0.5],
    [/(?<="lastWriteTime":)\d+/, null],
    [/(?<="flushedThrough":)\d+/, '1'],
    [/(?<="nextId":)\d+/, 1],
    [/(?<="tables":\{)"\d+"/, '77'],
    ['"ks"', '../ks'],
    [/(?<="keyspace":)"ks"/, 'other'],
    ['"t"', 'a/b'],
    ['"big"', 't'],
    ['"by_v"', 'C:x'],
    ['"comment"', cql],
    ['"comment"', 'id'],
    ['"int"', cql],
    [/(?<="dimension":)2/, cql],
    [/(?<="durableWrites":)true/, cql],
    [/(?<="gcGraceSeconds":)\d+/, cql],
    ['"simple"', cql],
    ['"partition"', 'regular'],
    [/(?<="columnId":)\d+/, 9],
    [/(?<="baseId":)\d+/, 9],
    ['">"', cql],
    [/(?<="text":)"0"/, cql],
    [/(?<="hint","type":\{"kind":)"int"/, cql],
    ['"not-null"', 'unknown'],
    [good, []],
  ]
  for (const [from, to] of forgeries) {
    const forged = good.replace(from, JSON.stringify(to))
    expect(forged, String(from)).not.toBe(good)
    await writeManifest(nodeFileSystem, directory, JSON.parse(forged))
    await expect(workIn(directory), `${from} as ${to}`).rejects.toMatchObject({
      code: 'corrupt',
      message: expect.stringContaining('sibyl.manifest is damaged: it is not as Sibyl writes it (see '),
    })
  }
  expect(state()).toEqual(before)
  await writeManifest(nodeFileSystem, directory, JSON.parse(good))
  expect(await workIn(directory)).toEqual([1, 2, 3])
})
