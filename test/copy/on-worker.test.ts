// Copies on the built worker, with served directories for clusters. Those share their name and their tables' ids.
import { resolve } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import type { Worker } from 'node:worker_threads'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ProtocolServer } from '../../src-engine/protocol'
import { previewPull, previewPush, pull, push, type OpenDirectory } from '../../src-main/cluster/copy'
import { copyOnWorker } from '../../src-main/cluster/copy/on-worker'
import { ROOT } from '../cli/processes'
import { expectSameContent, QUIET, testDirectory, type TestDirectory } from './directories'
import { COUNTS, keyspaceCql } from './keyspace'

const workers = vi.hoisted((): Worker[] => [])
vi.mock('node:worker_threads', async (original) => {
  const threads = await original<typeof import('node:worker_threads')>()
  class BuiltWorker extends threads.Worker {
    constructor() {
      super(resolve(ROOT, 'out/main/copy-worker.js'))
      workers.push(this)
    }
  }
  return { ...threads, Worker: BuiltWorker }
})

const KS = keyspaceCql('ks')
const REQUEST = { keyspace: 'ks', concurrency: 1 }

async function served(script = '') {
  const node = await testDirectory(script)
  const server = await ProtocolServer.start(node.db, { port: 0, password: null })
  onTestFinished(() => server.close())
  const settings = {
    name: 'Served',
    contactPoints: [server.address],
    dataCentre: 'datacenter1',
    tls: false,
    consistency: 'ONE' as const,
    readOnly: false,
  }
  return { node, endsWith: (directory: OpenDirectory) => ({ settings, password: undefined, directory }) }
}

function cancelledMidway() {
  const stop = new AbortController()
  return { signal: stop.signal, onProgress: ({ fraction = 0 }) => void (fraction > 0.7 && stop.abort()) }
}

test('two clusters with one name and the same table ids each have a record of their own', async () => {
  const [from, to] = [await testDirectory(KS + COUNTS), await testDirectory()]
  const [first, second] = [await served(), await served()]
  await expect(push(REQUEST, first.endsWith(from), cancelledMidway())).rejects.toThrow('was cancelled')
  await push(REQUEST, second.endsWith(from), QUIET)
  expect(await second.node.side.tableIds('ks')).toEqual(await first.node.side.tableIds('ks'))
  expect((await previewPush(REQUEST, second.endsWith(from), QUIET)).tables).toMatchObject([{ state: 'has-rows' }])
  expect(await push(REQUEST, first.endsWith(from), QUIET)).toMatchObject({ resumed: true, doubtful: [] })
  for (const { node } of [first, second]) await expectSameContent(from, 'ks', node.side)

  await expect(pull(REQUEST, first.endsWith(to), cancelledMidway())).rejects.toThrow('was cancelled')
  expect((await previewPull(REQUEST, second.endsWith(to), QUIET)).tables).toMatchObject([{ state: 'has-rows' }])
  expect((await previewPull(REQUEST, first.endsWith(to), QUIET)).tables).toMatchObject([{ state: 'resumed' }])
})

test('a worker that dies is reported once its last write has ended, and the next run counts nothing twice', async () => {
  const { node, endsWith } = await served(KS + COUNTS)
  const to = await testDirectory()
  const writes = { started: 0, ended: 0 }
  const ask: TestDirectory['ask'] = async (call, ...rest) => {
    if (call !== 'writeCells') return to.ask(call, ...rest)
    if (++writes.started === 8) await workers[0].terminate().then(() => setImmediate())
    return to.ask(call, ...rest).finally(() => writes.ended++)
  }
  const dying = Object.create(to, { ask: { value: ask } })
  await expect(copyOnWorker('pull', REQUEST, endsWith(dying), QUIET)).rejects.toThrow(
    'The copy stopped unexpectedly (exit status 1). Run it again to resume it',
  )
  expect(writes).toEqual({ started: 8, ended: 8 })
  expect(await copyOnWorker('pull', REQUEST, endsWith(to), QUIET)).toMatchObject({ resumed: true, doubtful: [] })
  await expectSameContent(node, 'ks', to.side)
})
