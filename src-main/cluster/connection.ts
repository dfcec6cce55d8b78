import { createBirpc } from 'birpc'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { cancelled, fromErrorData, SibylError, toErrorData } from '../../src-engine/errors'
import { unwrap } from '../../src-engine/threads/outcome'
import type { ConnectionState, Outcome, Progress, ScriptUpdate } from '../workbench/api'
import type { Connection, ConnectionListener } from '../workbench/connection'
import type { ClusterSettings } from './settings'
import type { ClusterCalls, ClusterEvents } from './worker-protocol'

/**
 * A cluster, reached from a worker thread of its own, which alone loads the driver. While the cluster is away requests
 * fail, and the listener is told when it is back. The connection is `lost` only if its worker dies.
 */
export async function connectToCluster(
  settings: ClusterSettings,
  password: string | undefined,
  listener: ConnectionListener,
): Promise<Connection> {
  const worker = new Worker(join(__dirname, 'cluster-worker.js'))
  const watchers = new Map<number, (news: ScriptUpdate | Progress) => void>()
  let state: ConnectionState | undefined
  let closing: Promise<void> | undefined
  let nextTask = 0
  const closed = (): SibylError => new SibylError('closed', `The connection to ${settings.name} is closed`)

  const events: ClusterEvents = {
    reported: (task, news) => watchers.get(task)?.(news),
    schemaChanged: (next) => listener.schemaChanged((state = next).schema),
    reopened: (cause) => listener.reopened(cause),
  }
  const remote = createBirpc<ClusterCalls, ClusterEvents>(events, {
    post: (message) => worker.postMessage(message),
    on: (receive) => worker.on('message', receive),
    eventNames: ['cancel'],
    timeout: -1,
  })
  worker.once('error', (cause: unknown) => {
    const message = `The connection to ${settings.name} stopped unexpectedly (${toErrorData(cause).message})`
    remote.$close(new SibylError('internal', message))
    if (state && !closing) listener.lost({ code: 'internal', message })
    closing ??= Promise.resolve()
  })

  async function run<T, News>(
    signal: AbortSignal,
    watcher: (news: News) => void,
    call: (task: number) => Promise<Outcome<T>>,
  ): Promise<T> {
    if (closing) throw closed()
    if (signal.aborted) throw cancelled()
    const task = nextTask++
    const cancel = (): void => void (remote.$closed || remote.cancel(task))
    watchers.set(task, watcher as (news: unknown) => void)
    signal.addEventListener('abort', cancel)
    const outcome = await call(task).finally(() => {
      watchers.delete(task)
      signal.removeEventListener('abort', cancel)
    })
    return unwrap(outcome)
  }

  async function stop(): Promise<void> {
    await worker.terminate()
    remote.$close(closed())
  }

  const opened = await remote.open(settings, password)
  if (opened.error) return stop().then(() => Promise.reject(fromErrorData(opened.error)))
  state ??= opened.value
  return {
    get state(): ConnectionState {
      return state as ConnectionState
    },
    runScript: (request, signal, onUpdate) => run(signal, onUpdate, (task) => remote.runScript(task, request)),
    ask: (call, request, signal, onProgress) => run(signal, onProgress, (task) => remote.ask(task, call, request)),
    close: () => (closing ??= remote.close().finally(stop)),
  }
}
