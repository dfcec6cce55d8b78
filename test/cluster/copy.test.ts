import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { schemaScript } from '../../src-engine/query/inspect'
import { toHex } from '../../src-engine/types'
import { previewPush, pull, push } from '../../src-main/cluster/copy'
import { ClusterSide } from '../../src-main/cluster/copy/cluster-side'
import type { Side } from '../../src-main/cluster/copy/side'
import { CLI, sibyl, startNode } from '../cli/processes'
import { atTerminal } from '../cli/pseudo-terminal'
import { expectSameContent, QUIET, testDirectory, type TestDirectory } from '../copy/directories'
import { COUNTS, INDEXED_QUERIES, keyspaceCql, LISTS, RICH_KEYSPACE } from '../copy/keyspace'
import { ANALYZERS, SASI, scratchFolder } from '../support/scratch'
import { cuttingProxy } from './cutting-proxy'
import { NODE_PORT, nodeSettings } from './node'

const NODE = `127.0.0.1:${NODE_PORT}`
const PATIENCE = { timeout: 60_000, interval: 100 }

const settingsOf = (address: string) => nodeSettings({ contactPoints: [address] })
const ends = (directory: TestDirectory, address = NODE) => ({
  settings: settingsOf(address),
  password: undefined,
  directory,
})

const made: string[] = []
function newKeyspace() {
  made.push(`copy_${randomUUID().slice(0, 8)}`)
  return made[made.length - 1]
}

let cluster: ClusterSide
beforeAll(async () => {
  cluster = await ClusterSide.connect(settingsOf(NODE), undefined, QUIET.signal)
})
afterAll(async () => {
  for (const keyspace of made) await cluster.define(`DROP KEYSPACE IF EXISTS ${keyspace}`)
  await cluster.close()
})

async function answer(side: Side, cql: string) {
  const { rows } = await side.read({ cql, values: [], pageSize: 1000 })
  return rows.map((row) => row.map((value) => value && toHex(value)))
}

test('a keyspace with every type, each kind of index and a view is pushed, and pulled back unchanged', async () => {
  const keyspace = newKeyspace()
  const [first, second] = [await testDirectory(keyspaceCql(keyspace) + RICH_KEYSPACE), await testDirectory()]
  const readOnly = (directory: TestDirectory) => ({
    ...ends(directory),
    settings: { ...settingsOf(NODE), readOnly: true },
  })
  await expect(push({ keyspace }, readOnly(first), QUIET)).rejects.toMatchObject({ code: 'read-only' })
  expect((await previewPush({ keyspace }, readOnly(first), QUIET)).cql).toContain(`CREATE KEYSPACE ${keyspace}`)

  const pushed = await push({ keyspace }, ends(first), QUIET)
  expect(pushed).toMatchObject({ skipped: [], doubtful: [] })
  await vi.waitFor(() => expectSameContent(first, keyspace, cluster), PATIENCE)

  expect(await pull({ keyspace }, readOnly(second), QUIET)).toMatchObject({ skipped: [], doubtful: [] })
  await expectSameContent(first, keyspace, second.side)
  const statements = ({ db }: TestDirectory) =>
    schemaScript(db.schema, keyspace, { defaults: true, internals: false }).cql.trim().split('\n\n').sort()
  expect(statements(second)).toEqual(statements(first))

  for (const cql of INDEXED_QUERIES.map((query) => query.replace('$', keyspace))) {
    const expected = await answer(first.side, cql)
    expect(expected, cql).not.toEqual([])
    expect(await answer(second.side, cql), cql).toEqual(expected)
    await vi.waitFor(async () => expect(await answer(cluster, cql), cql).toEqual(expected), PATIENCE)
  }

  // Both sides have rows now. A second copy is refused, and changes nothing once it is confirmed.
  const confirmed = pushed.tables.map(({ name }) => name)
  for (const [copy, directory, target] of [
    [push, first, cluster],
    [pull, second, second.side],
  ] as const) {
    await expect(copy({ keyspace }, ends(directory), QUIET)).rejects.toThrow('already have rows')
    expect(await copy({ keyspace, confirmed }, ends(directory), QUIET)).toMatchObject({ skipped: [], shortfalls: [] })
    await expectSameContent(first, keyspace, target)
  }
})

test('a push counts the rows that a column hides, which the cluster dropped and added again', async () => {
  const keyspace = newKeyspace()
  const directory = await testDirectory(`${keyspaceCql(keyspace)} CREATE TABLE t (k int PRIMARY KEY, v int);
    INSERT INTO t (k, v) VALUES (1, 1) USING TIMESTAMP 5; INSERT INTO t (k) VALUES (2) USING TIMESTAMP 5`)
  await push({ keyspace }, ends(directory), QUIET)
  for (const cql of [`ALTER TABLE ${keyspace}.t DROP v`, `ALTER TABLE ${keyspace}.t ADD v int`])
    await cluster.define(cql)
  const { shortfalls } = await push({ keyspace, confirmed: ['t'] }, ends(directory), QUIET)
  expect(shortfalls).toEqual([expect.stringContaining('lacks all or part of 1 row.')])
})

test('through connections that are cut, lists and counters arrive once, in both directions', async () => {
  const keyspace = newKeyspace()
  const [first, second] = [await testDirectory(keyspaceCql(keyspace) + LISTS + COUNTS), await testDirectory()]
  const proxy = await cuttingProxy(NODE_PORT)
  const through = (directory: TestDirectory) => ends(directory, proxy.address)
  const stopped = { code: 'unreachable', message: expect.stringContaining('again resumes it') }

  const counts = { keyspace, tables: ['counts'] }
  proxy.cutAt(40, 'requests')
  await expect(push(counts, through(first), QUIET)).rejects.toMatchObject(stopped)
  proxy.mend()
  // Some of the counters that are in doubt still wait in the proxy, and reach the node after this run, which
  // has another contact point.
  const { doubtful } = await push(counts, ends(first), QUIET)
  expect(doubtful).not.toEqual([])
  const arrived = async () => (await answer(cluster, `SELECT n FROM ${keyspace}.counts`)).length
  const before = await arrived()
  await proxy.release()
  expect(await arrived()).toBeGreaterThan(before)
  expect((await push({ ...counts, resend: true }, through(first), QUIET)).doubtful).toEqual([])

  const lists = { keyspace, tables: ['lists'] }
  proxy.cutAt(150, 'answers')
  await expect(push(lists, through(first), QUIET)).rejects.toMatchObject(stopped)
  proxy.cutAt(400, 'requests')
  await expect(push(lists, through(first), QUIET)).rejects.toMatchObject(stopped)
  proxy.mend()
  expect(await push(lists, through(first), QUIET)).toMatchObject({ resumed: true, tables: [{ rows: 600 }] })
  await proxy.release()
  expect((await push({ ...lists, resend: true, confirmed: ['lists'] }, through(first), QUIET)).doubtful).toEqual([])
  await expectSameContent(first, keyspace, cluster)

  for (const request of [28, 30]) {
    proxy.cutAt(request, 'answers')
    await expect(pull({ keyspace }, through(second), QUIET)).rejects.toMatchObject(stopped)
  }
  proxy.mend()
  expect(await pull({ keyspace }, through(second), QUIET)).toMatchObject({ resumed: true, doubtful: [] })
  await expectSameContent(first, keyspace, second.side)

  const sample = await pull({ ...lists, into: 'few', sample: 7 }, ends(second), QUIET)
  expect(sample.tables).toEqual([{ name: 'lists', rows: 140 }])
})

test('the commands preview, resume after a kill, name what they skip, and refuse a table with rows', async () => {
  const keyspace = newKeyspace()
  const [from, to] = [scratchFolder(), join(scratchFolder(), 'new')]
  const script = `${keyspaceCql(keyspace)} ${COUNTS} CREATE TABLE words (k int PRIMARY KEY, v text);
    CREATE CUSTOM INDEX simple ON words (v) USING ${SASI} WITH OPTIONS = {'analyzer_class': '${ANALYZERS}.SimpleAnalyzer'};
    INSERT INTO words (k, v) VALUES (1, 'a')`
  await (await testDirectory(script, from)).db.close()
  const proxy = await cuttingProxy(NODE_PORT)
  const args = (direction: string, path: string, address = NODE) => [direction, path, keyspace, '--host', address]
  // The proxy runs on this thread, so these must not block it.
  const viaProxy = async (direction: string, path: string, killAt?: number, ...more: string[]) => {
    const child = startNode([CLI, ...args(direction, path, proxy.address), ...more])
    // Had the node got the last request, every counter of its page might be there, and none in doubt.
    if (killAt) proxy.cutAt(killAt, 'requests', () => child.kill('SIGKILL'))
    else proxy.mend()
    const [stdout, stderr] = [child.stdout, child.stderr].map(async (stream) => (await stream.toArray()).join(''))
    const [status, signal] = await once(child, 'close')
    return { status: signal ?? status, stdout: await stdout, stderr: await stderr }
  }

  const terminal = atTerminal(scratchFolder(), ...args('push', from), '--user', 'someone')
  await terminal.type('', 'Password for someone: ')
  const preview = await terminal.type('secret\r', '[y/N]')
  expect(preview).toMatch(/CREATE KEYSPACE.*counts is new.*-- Portability \(simple\)/s)
  expect(preview).not.toContain('secret')
  await terminal.type('\r', 'Nothing was pushed')
  expect((await cluster.tableIds(keyspace)).size).toBe(0)

  expect((await viaProxy('push', from, 80)).status).toBe('SIGKILL')
  const resumed = await viaProxy('push', from)
  expect(resumed.stderr).toMatch(/Skipped the index simple: .*In doubt: counts WHERE p = \d AND c = \d+.*--resend/s)
  expect(resumed.status).toBe(1)
  expect(await viaProxy('push', from, undefined, '--resend')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`300 rows copied to ${keyspace}.counts`),
  })
  expect(sibyl(...args('push', from))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--confirm counts,words'),
  })

  expect(sibyl(...args('pull', to), '--preview').stdout).toContain('words is new')
  expect(sibyl(...args('pull', to), '--dc', 'dc9')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('It has: datacenter1'),
  })
  expect(existsSync(to)).toBe(false)
  expect((await viaProxy('pull', to, 32)).status).toBe('SIGKILL')
  expect(await viaProxy('pull', to)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining(`Resuming the unfinished pull to ${keyspace}.counts`),
  })

  const original = await testDirectory('', from)
  await expectSameContent(original, keyspace, cluster)
  await expectSameContent(original, keyspace, (await testDirectory('', to)).side)
})
