import { basename } from 'node:path'
import { DirectoryClient } from '../../src-engine/threads/directory-client'
import type { Capabilities, ConnectionState } from './api'
import type { Connection, ConnectionListener } from './connection'

const CAPABILITIES: Capabilities = { cancel: true, workCounters: true, copyFromFile: true, explain: true }

export async function connectToDirectory(
  path: string,
  create: boolean,
  listener: ConnectionListener,
): Promise<Connection> {
  const client = await DirectoryClient.open(path, create, listener)
  return {
    get state(): ConnectionState {
      const { directory, schema } = client
      return { location: directory, name: basename(directory), capabilities: CAPABILITIES, schema }
    },
    runScript: (request, signal, onUpdate) => client.runScript(request, signal, onUpdate),
    ask: (call, request, signal, onProgress) => client.ask(call, request, signal, onProgress),
    close: () => client.close(),
  }
}
