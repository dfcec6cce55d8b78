import { createBirpc } from 'birpc'
import { parentPort, type MessagePort } from 'node:worker_threads'
import { outcomeOf } from '../../src-engine/threads/outcome'
import type { Outcome } from '../workbench/api'
import type { Connection } from '../workbench/connection'
import { openConnection } from './open-connection'
import type { ClusterCalls, ClusterEvents } from './worker-protocol'

const port = parentPort as MessagePort
const tasks = new Map<number, { controller: AbortController; ended: Promise<unknown> }>()
let connection: Connection

function start<T>(task: number, work: (signal: AbortSignal) => Promise<T>): Promise<Outcome<T>> {
  const controller = new AbortController()
  const ended = outcomeOf(work(controller.signal)).finally(() => tasks.delete(task))
  tasks.set(task, { controller, ended })
  return ended
}

const calls: ClusterCalls = {
  open: (settings, password) =>
    outcomeOf(
      openConnection(settings, password, {
        schemaChanged: () => void host.schemaChanged(connection.state),
        reopened: (cause) => void host.reopened(cause),
      }).then((opened) => (connection = opened).state),
    ),
  runScript: (task, request) =>
    start(task, (signal) => connection.runScript(request, signal, (update) => void host.reported(task, update))),
  ask: (task, call, request) =>
    start(task, (signal) => connection.ask(call, request, signal, (progress) => void host.reported(task, progress))),
  cancel: (task) => tasks.get(task)?.controller.abort(),
  async close(): Promise<void> {
    const running = [...tasks.values()]
    for (const { controller } of running) controller.abort()
    // The sockets go with the thread, so a node that does not answer need not be waited for.
    void connection.close()
    await Promise.all(running.map(({ ended }) => ended))
  },
}

const host = createBirpc<ClusterEvents, ClusterCalls>(calls, {
  post: (message) => port.postMessage(message),
  on: (listener) => port.on('message', listener),
  eventNames: ['reported', 'schemaChanged', 'reopened'],
})
