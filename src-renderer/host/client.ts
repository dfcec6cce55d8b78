import { createBirpc } from 'birpc'
import { fromErrorData, SibylError, type ErrorData } from '../../src-engine/errors'
import type { HostCalls, ScreenCalls, ScriptEnd, WorkbenchApi, WorkbenchEvent } from '../../src-main/workbench/api'
import { openChannel } from './channel'

const listeners = new Set<(event: WorkbenchEvent) => void>()
const failureListeners = new Set<(error: ErrorData) => void>()

let announceGone: () => void
/** Resolves when the browser host stops. */
export const whenHostGone: Promise<void> = new Promise((resolve) => (announceGone = resolve))

const channel = openChannel(() => {
  host.$close(new SibylError('closed', 'Sibyl has stopped'))
  announceGone()
})

const host = createBirpc<HostCalls, ScreenCalls>(
  { notify: (event) => listeners.forEach((listener) => listener(event)) },
  { post: channel.post, on: channel.on, timeout: -1 },
)

/** The host's workbench. A call fails with a `SibylError`. Its arguments cannot be reactive proxies. */
export const api: WorkbenchApi = new Proxy({} as WorkbenchApi, {
  get:
    (_: WorkbenchApi, method: string) =>
    async (...args: unknown[]): Promise<unknown> => {
      const outcome = await host.call(method, args)
      const failure = outcome.error ?? (method === 'runScript' ? (outcome.value as ScriptEnd).error : undefined)
      if (failure && (method === 'runScript' || method === 'ask'))
        failureListeners.forEach((listener) => listener(failure))
      if (outcome.error) throw fromErrorData(outcome.error)
      return outcome.value
    },
})

/** Returns the function that ends the subscription. */
export function onHostEvent(listener: (event: WorkbenchEvent) => void): () => void {
  listeners.add(listener)
  return () => listeners.delete(listener)
}

/** Tells of each script and each call that fails on the open connection, whichever screen made it. */
export function onEngineFailure(listener: (error: ErrorData) => void): void {
  failureListeners.add(listener)
}
