import '../support/built-workers'
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { runRecovery } from '../../src-engine/threads/recovery-client'
import { numbers, openInKeyspace, run } from '../engine/open-table'
import { scratchFolder } from '../support/scratch'
import { CLI, sibyl, startNode } from './processes'

/** As `sibyl`, while this process goes on. */
async function beside(...args: string[]) {
  const child = startNode([CLI, ...args])
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')])
  return { status, stdout, stderr }
}

test('a directory is saved and checked while it is written, then damaged, salvaged and restored', async () => {
  const [directory, snapshot, salvaged] = ['data', 'saved', 'salvaged'].map((name) => join(scratchFolder(), name))
  const db = await openInKeyspace(directory)
  await run(db, 'CREATE TABLE t (k int PRIMARY KEY, v int); CREATE INDEX ON t (v);')
  let [written, isWriting] = [0, true]
  const write = async () => {
    await db.execute('INSERT INTO t (k, v) VALUES (?, ?)', [written, written % 3])
    if (++written % 10 === 0) await db.execute('FLUSH')
  }
  while (written < 15) await write()
  const writing = (async () => {
    while (isWriting) await write()
  })()
  const [saved, checked] = await Promise.all([beside('snapshot', directory, snapshot), beside('check', directory)])
  isWriting = false
  await writing
  expect(saved).toMatchObject({ status: 0, stdout: expect.stringContaining(`Saved 1 table in ${snapshot}`) })
  expect(checked).toMatchObject({ status: 0, stdout: expect.stringContaining(`${directory} is sound`) })
  await run(db, 'FLUSH; COMPACT t;')
  const [{ data }] = db.executor.store.tables[0].entry.sstables
  await db.close()
  const savedFiles = readdirSync(join(snapshot, 'sstables')).map((name) => join(snapshot, 'sstables', name))
  expect(new Set(savedFiles.map((path) => statSync(path).nlink))).toEqual(new Set([1]))

  const name = `${String(data).padStart(8, '0')}.data`
  const path = join(directory, 'sstables', name)
  writeFileSync(path, readFileSync(path).subarray(0, 100))
  expect(sibyl('check', directory)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(`Damaged: sstables/${name}, of the table ks.t\n  It is damaged: it is cut short`),
  })
  expect(sibyl('salvage', directory, salvaged)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`Lost in sstables/${name}: ks.t loses all the rows of this SSTable`),
  })
  expect(sibyl('restore', snapshot, directory)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--replace'),
  })
  expect(sibyl('restore', snapshot, directory, '--replace').status).toBe(0)
  const keys = await numbers(await openInKeyspace(directory), 'SELECT k FROM t')
  expect(keys).toEqual(keys.map((_, k) => k))
  expect(keys.length).toBeGreaterThanOrEqual(15)
  expect(sibyl('check').status).toBe(2)
})

test.each(['checkDirectory', 'salvageDirectory'] as const)(
  'a request to stop reaches the worker of %s',
  async (call) => {
    const [{ directory: path }, to] = [await openInKeyspace(), join(scratchFolder(), 'new')]
    const stop = new AbortController()
    const running = runRecovery(call, { path, to }, { signal: stop.signal })
    stop.abort()
    await expect(running).rejects.toMatchObject({ code: 'cancelled' })
    expect(existsSync(to)).toBe(false)
  },
)
