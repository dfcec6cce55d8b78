import { toErrorData, type ErrorData } from '../../src-engine/errors'
import type { HistoryEntry, ScriptEnd, ScriptRequest, WorkbenchApi } from './api'
import type { Connection } from './connection'
import type { WorkbenchContext } from './context'
import { logFault } from './log'

function statusOf(error: ErrorData | undefined): HistoryEntry['status'] {
  if (!error) return 'done'
  return error.code === 'cancelled' ? 'cancelled' : 'failed'
}

/** The API's calls that run work on the open connection. A script goes into the history, however it ends. */
export function taskCalls(
  { tasks, store, log, notify }: WorkbenchContext,
  connected: () => Connection,
): Pick<WorkbenchApi, 'runScript' | 'ask' | 'cancel' | 'noteRunning'> {
  async function runScript(task: string, request: ScriptRequest, signal: AbortSignal): Promise<ScriptEnd> {
    const connection = connected()
    const { text, keyspace } = request
    const ranAt = Date.now()
    const end = await connection
      .runScript(request, signal, (update) => notify({ kind: 'script-updated', task, update }))
      .catch((error: unknown): ScriptEnd => ({ keyspace, error: toErrorData(error) }))
    logFault(log, 'runScript', end.error)
    const record = { text: text.trim(), keyspace, ranAt, milliseconds: Date.now() - ranAt, status: statusOf(end.error) }
    store.addHistory(connection.state.location, record)
    return end
  }

  return {
    runScript: ({ task, ...request }) => tasks.run(task, ({ signal }) => runScript(task, request, signal)),
    ask: (task, call, request) =>
      tasks.run(task, ({ signal, onProgress }) => connected().ask(call, request, signal, onProgress)),
    cancel: async (task) => tasks.cancel(task),
    noteRunning: async (titles) => void (tasks.titles = titles),
  }
}
