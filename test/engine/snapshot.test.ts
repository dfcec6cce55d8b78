import { existsSync, mkdirSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { openDatabase, viewFilter, type Session } from '../../src-engine/query'
import { Executor } from '../../src-engine/query/executor'
import { LocalSession } from '../../src-engine/query/session'
import { nodeFileSystem, systemClock, type FileSystem } from '../../src-engine/storage'
import { inlineJobRunner, Store } from '../../src-engine/store'
import { MemoryFileSystem } from '../support/memory-file-system'
import { CREATE_KEYSPACE, scratchFolder } from '../support/scratch'

/** Row 1 is in SSTables and row 2 in memtables, of a table with an attached index, a hidden table and a view. */
const SCRIPT = `${CREATE_KEYSPACE}; USE ks;
  CREATE TABLE t (k int PRIMARY KEY, a int, b int);
  CREATE INDEX ON t (a) USING 'sai';
  CREATE INDEX ON t (b);
  CREATE MATERIALIZED VIEW v AS SELECT * FROM t WHERE a IS NOT NULL AND k IS NOT NULL PRIMARY KEY (a, k);
  INSERT INTO t (k, a, b) VALUES (1, 0, 0); FLUSH;
  INSERT INTO t (k, a, b) VALUES (2, 0, 0)`
const INSERT = 'INSERT INTO ks.t (k, a, b) VALUES (?, 0, 0)'

async function start(files: FileSystem = nodeFileSystem) {
  const runner = inlineJobRunner(files, viewFilter)
  const store = await Store.open(scratchFolder(), { create: true, files, clock: systemClock, runner, viewFilter })
  onTestFinished(() => store.close())
  const session = sessionOn(store)
  for await (const step of session.script(SCRIPT)) void step
  return { store, session }
}

function sessionOn(store: Store) {
  return new LocalSession(new Executor(store))
}

/** The keys, which the table, both indexes and the view must agree on. */
async function keysIn(session: Session) {
  const found = []
  for (const from of ['t', 't WHERE a = 0', 't WHERE b = 0', 'v']) {
    const { rows } = await session.execute(`SELECT k FROM ks.${from}`, [], { plan: 'cassandra' })
    found.push(rows.map(({ k }) => k).sort())
  }
  for (const keys of found) expect(keys).toEqual(found[0])
  return found[0]
}

test.each([true, false])('a snapshot is a directory with the data of its moment; links: %s', async (links) => {
  const opened: string[] = []
  const files: FileSystem = {
    ...nodeFileSystem,
    link: (from, to) => links && nodeFileSystem.link(from, to),
    openToRead: (path) => (opened.push(basename(path)), nodeFileSystem.openToRead(path)),
  }
  const { store, session } = await start(files)
  writeFileSync(join(store.directory, 'sibyl.yaml'), 'sasi_indexes_enabled: false')
  const target = join(scratchFolder(), 'copy')
  const taking = store.snapshot(target, {})
  const tableFiles = readdirSync(join(store.directory, 'sstables'))
  if (links) expect(statSync(join(target, 'sstables', tableFiles[0])).nlink).toBe(2)
  await session.execute(INSERT, [3])
  await session.execute('TRUNCATE t')
  await taking

  expect(readdirSync(target).sort()).toEqual([
    'commitlog',
    'sibyl.manifest',
    'sibyl.manifest.spare',
    'sibyl.yaml',
    'sstables',
  ])
  expect(opened).not.toContain('sibyl.lock')
  await expect(store.snapshot(target, {})).rejects.toThrow(/exists already/)
  const copy = await openDatabase(target)
  onTestFinished(() => copy.close())
  expect(await keysIn(copy)).toEqual([1, 2])
  await copy.execute(INSERT, [4])
  expect(await keysIn(session)).toEqual([])
})

test('it leaves out a write that is logged, but not yet synced', async () => {
  const files = new MemoryFileSystem()
  const { store, session } = await start(files)
  let seen: Promise<unknown> | undefined
  files.beforeChange = (operation) => {
    if (operation !== 'sync') return
    files.beforeChange = () => undefined
    seen = store.inSnapshot({}, (snapshot) => keysIn(sessionOn(snapshot)))
  }
  await session.execute(INSERT, [3])
  expect(await seen).toEqual([1, 2])
})

test('temporary snapshots are private, apart from each other, and deleted', async () => {
  const { store, session } = await start()
  const folder = join(store.directory, 'sibyl.snapshots')
  const adding = (key: number) =>
    store.inSnapshot({}, async (snapshot) => {
      if (process.platform !== 'win32') expect(statSync(folder).mode & 0o077).toBe(0)
      const inner = sessionOn(snapshot)
      await inner.execute(INSERT, [key])
      await inner.execute('FLUSH')
      await inner.execute('COMPACT')
      return keysIn(inner)
    })
  expect((await Promise.all([adding(3), adding(4)])).join(' ')).toBe('1,2,3 1,2,4')
  await expect(store.inSnapshot({}, () => Promise.reject(new Error('no')))).rejects.toThrow('no')
  expect(existsSync(folder)).toBe(false)
  expect(await keysIn(session)).toEqual([1, 2])
})

test('a failure at any step leaves no file, and none open', async () => {
  const files = new MemoryFileSystem()
  const { store } = await start(files)
  const { openFiles } = files
  let failures = 0
  for (let done = false; !done;) {
    let steps = 0
    files.beforeChange = () => {
      if (steps++ === failures) throw new Error('disk full')
    }
    done = await store.inSnapshot({}, async () => true).catch(() => false)
    if (!done) expect(files.kindOf(join(store.directory, 'sibyl.snapshots'))).toBe('absent')
    expect(files.openFiles).toBe(openFiles)
    failures++
  }
  files.beforeChange = () => undefined
  expect(failures).toBeGreaterThan(10)
})

test('opening deletes the snapshots that a crash left, but not what links in them lead to', async () => {
  const [directory, elsewhere] = [scratchFolder(), scratchFolder()]
  await (await openDatabase(directory)).close()
  const left = join(directory, 'sibyl.snapshots', 'left')
  mkdirSync(left, { recursive: true })
  writeFileSync(join(elsewhere, 'kept'), '')
  symlinkSync(elsewhere, join(left, 'sstables'), 'junction')
  await (await openDatabase(directory)).close()
  expect(readdirSync(directory)).not.toContain('sibyl.snapshots')
  expect(readdirSync(elsewhere)).toEqual(['kept'])
})
