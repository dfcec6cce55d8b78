import { invalid } from '../../src-engine/errors'
import type { WorkbenchApi } from './api'
import type { Connection, ServerSwitch } from './connection'

/** The API's calls for the open connection's server. */
export function servingCalls(
  connected: () => Connection,
): Pick<WorkbenchApi, 'serving' | 'startServing' | 'stopServing'> {
  const server = (): ServerSwitch => {
    const { server: found } = connected()
    if (found) return found
    throw invalid('Only a directory can be served. Drivers can connect to a cluster itself')
  }
  return {
    serving: async () => connected().server?.serving,
    startServing: async (port) => server().startServing(port),
    stopServing: async () => server().stopServing(),
  }
}
