import '../support/built-workers'
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { Worker } from 'node:worker_threads'
import { expect, onTestFinished, test, vi } from 'vitest'
import { WebSocket } from 'ws'
import { openWithWorkers } from '../../src-engine/threads/open'
import { UserStore } from '../../src-main/workbench/user-store'
import { CLI } from '../cli/processes'
import { filesIn, numbers, openInKeyspace, repeat, run } from '../engine/open-table'
import { CREATE_KEYSPACE, scratchFolder } from '../support/scratch'
import { openFilesUnder } from './open-files'

/** The shell's arguments for a `sibyl` whose every write to a file the system refuses. */
const withoutRoom = (...args: string[]) => ['-c', 'ulimit -f 0 && exec "$@"', 'sh', process.execPath, CLI, ...args]

async function directoryWithRow() {
  const db = await openInKeyspace()
  await run(db, 'CREATE TABLE t (k int PRIMARY KEY); INSERT INTO t (k) VALUES (7);')
  await db.close()
  return db.directory
}

test('where no file may grow, the command reads, and names the file that it cannot write', async () => {
  const directory = await directoryWithRow()
  const script = 'SELECT k FROM ks.t; INSERT INTO ks.t (k) VALUES (8)'
  const outcome = spawnSync('sh', withoutRoom('cql', directory, '--format', 'csv', '-e', script), { encoding: 'utf8' })
  expect(outcome).toMatchObject({ status: 1, stdout: 'k\n7\n' })
  expect(outcome.stderr).toMatch(/Cannot write \S+\.log: the file is larger than the system allows\n$/)
  expect(await numbers(await openInKeyspace(directory), 'SELECT k FROM t')).toEqual([7])
})

test.each(['first', 'later'])('where no file may grow, a %s workbench runs a query, and cannot save', async (start) => {
  const [directory, home] = [await directoryWithRow(), scratchFolder()]
  if (start === 'later') UserStore.open(home).close()
  const env = { ...process.env, SIBYL_HOME: home }
  const host = spawn('sh', withoutRoom('open', '--browser', directory), { env, stdio: ['ignore', 'pipe', 'inherit'] })
  onTestFinished(() => void host.kill('SIGKILL'))
  const [address] = await once(createInterface(host.stdout), 'line')
  const socket = new WebSocket(`${address.replace('http', 'ws')}api`, { origin: new URL(address).origin })
  await once(socket, 'open')
  const call = (method: string, ...values: unknown[]) =>
    new Promise((resolve) => {
      socket.on('message', (data) => JSON.parse(String(data)).i === method && resolve(JSON.parse(String(data)).r))
      socket.send(JSON.stringify({ t: 'q', i: method, m: 'call', a: [method, values] }))
    })

  expect(await call('start')).not.toHaveProperty('value.error')
  expect(await call('runScript', { task: 'one', text: 'SELECT k FROM ks.t', pageSize: 10 })).toEqual({ value: {} })
  expect(await call('saveQuery', { name: 'kept', text: 'SELECT' })).toMatchObject({
    error: { code: 'io', message: expect.stringContaining(`Cannot save the history and settings in ${home}`) },
  })
  host.kill('SIGINT')
  expect(await once(host, 'exit')).toEqual([0, null])
})

test("a job whose worker is cut off leaves no file, open or not, and its file's number is not used again", async () => {
  const [directory, csv] = [scratchFolder(), join(scratchFolder(), 'rows.csv')]
  writeFileSync(
    csv,
    repeat(3000, (k) => `${k},"[${Math.sin(k)}, ${Math.cos(k * 7)}]"`),
  )
  const db = await openWithWorkers(directory)
  onTestFinished(() => db.close())
  await run(
    db,
    `${CREATE_KEYSPACE}; USE ks; CREATE TABLE t (k int PRIMARY KEY, e vector<float, 2>); COPY t FROM '${csv}'`,
  )
  const before = [filesIn(db, 'sstables'), openFilesUnder(directory)]

  // The job never sees the request to stop, as in a long sort, and its time of grace is over at once.
  vi.spyOn(Atomics, 'store').mockImplementation(() => 0 as never)
  const terminate = vi.spyOn(Worker.prototype, 'terminate')
  onTestFinished(() => void vi.restoreAllMocks())
  const stop = new AbortController()
  let begun: string[] = []
  const onProgress = () => {
    begun = stop.signal.aborted ? begun : filesIn(db, 'sstables', '.index')
    if (begun.length === 0) return
    vi.useFakeTimers({ toFake: ['setTimeout'] })
    stop.abort()
    vi.runAllTimers().useRealTimers()
  }
  const create = "CREATE INDEX ON t (e) USING 'sai'"
  await expect(db.execute(create, [], { signal: stop.signal, onProgress })).rejects.toMatchObject({ code: 'cancelled' })
  expect(terminate).toHaveBeenCalled()
  expect([filesIn(db, 'sstables'), openFilesUnder(directory)]).toEqual(before)

  await db.execute(create)
  expect(filesIn(db, 'sstables', '.index')).toEqual([expect.not.stringContaining(begun[0])])
  expect(await numbers(db, 'SELECT k FROM t ORDER BY e ANN OF [1, 1] LIMIT 5')).toHaveLength(5)
})
