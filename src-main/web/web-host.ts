import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import type { Duplex } from 'node:stream'
import sirv from 'sirv'
import { WebSocketServer, type WebSocket } from 'ws'
import { fromErrorData, SibylError } from '../../src-engine/errors'
import { CONTENT_SECURITY_POLICY, homeDirectory, Workbench } from '../workbench'
import { admit } from './admission'
import { serveSocket } from './socket-transport'

const LOOPBACK = '127.0.0.1'

const HEADERS: Readonly<Record<string, string>> = {
  'Content-Security-Policy': CONTENT_SECURITY_POLICY,
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Permissions-Policy': 'camera=(), microphone=(), geolocation=(), display-capture=(), usb=(), serial=(), hid=()',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
}

export interface WebHostOptions {
  /** By default, any free port. */
  readonly port?: number
  /** Opened at once, and made if absent. */
  readonly directory?: string
}

export interface WebHost {
  /** Holds this launch's token. Whoever has it can do all that the user can do in the workbench. */
  readonly url: string
  close(): Promise<void>
}

async function listen(server: Server, port: number): Promise<URL> {
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE'
      ? new SibylError('io', `Port ${port} is in use. Choose another with --port.`)
      : error
  })
  return new URL(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${randomBytes(24).toString('hex')}/`)
}

function refuse(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(`${text}\n`)
}

/** Rejects, and leaves nothing open, if the port is taken or the directory is refused. */
export async function startWebHost({ port = 0, directory }: WebHostOptions): Promise<WebHost> {
  // sirv lists the folder once and looks requests up in that list, so no request's path reaches the file system.
  const serveFile = sirv(join(__dirname, '../renderer'))
  const workbench = new Workbench({ home: homeDirectory() })
  const server = createServer()
  const sockets = new WebSocketServer({ noServer: true })

  const close = async (): Promise<void> => {
    server.close()
    server.closeAllConnections()
    for (const socket of sockets.clients) socket.terminate()
    await workbench.close()
  }

  try {
    const home = await listen(server, port)
    server.on('request', (request: IncomingMessage, response: ServerResponse) => {
      for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value)
      const admission = admit(request, home)
      if (admission.refusal !== undefined) return refuse(response, 403, admission.refusal)
      if (request.method !== 'GET' && request.method !== 'HEAD') return refuse(response, 405, 'Pages are only read.')
      request.url = admission.path
      // The screens never ask for a part of a file, and sirv throws on a range that runs backwards.
      delete request.headers.range
      serveFile(request, response, () => refuse(response, 404, 'Not found.'))
    })
    server.on('upgrade', (request: IncomingMessage, stream: Duplex, head: Buffer) => {
      stream.on('error', () => stream.destroy())
      const admission = admit(request, home)
      if (admission.refusal === undefined && admission.path === '/api') {
        sockets.handleUpgrade(request, stream, head, (socket: WebSocket) => serveSocket(socket, workbench))
      } else {
        stream.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\nContent-Length: 0\r\n\r\n', () => stream.destroy())
      }
    })

    const refusal = directory === undefined ? undefined : await workbench.launch(directory)
    if (refusal) throw fromErrorData(refusal)
    return { url: home.href, close }
  } catch (error) {
    await close()
    throw error
  }
}
