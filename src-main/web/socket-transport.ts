import type { RawData, WebSocket } from 'ws'
import { serveChannel, type Channel, type Workbench } from '../workbench'

const POLICY_VIOLATION = 1008

function parse(data: RawData): unknown {
  try {
    return JSON.parse(data.toString())
  } catch {
    return undefined
  }
}

export function serveSocket(socket: WebSocket, workbench: Workbench): void {
  const channel: Channel = {
    post: (message) => socket.send(JSON.stringify(message)),
    on: (listener) => socket.on('message', (data: RawData) => listener(parse(data))),
  }
  const detach = serveChannel(workbench, channel, () => socket.close(POLICY_VIOLATION, 'Not a workbench request'))
  socket.on('close', detach)
  socket.on('error', () => socket.terminate())
}
