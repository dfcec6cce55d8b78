import { once } from 'node:events'
import { connect, createServer, type AddressInfo, type Server, type Socket } from 'node:net'
import { createServer as createTlsServer, type TlsOptions } from 'node:tls'
import { onFrames } from './frames'

/** Once the node has answered a request, the socket is `cut` or stays in `silence`. With `unsent` it is cut before the node gets it. */
type Fault = 'cut' | 'silence' | 'unsent'

/** Passes bytes between a client and a node on loopback, and can lose the answer to a statement. */
export class Gate {
  /** Whether new sockets are closed at once. */
  shut = false
  /** How often the statement of the last `lose` has reached the node, and how often that has answered. */
  sent = 0
  answered = 0
  readonly sockets = new Set<Socket>()
  private trap: { text: string; fault: Fault } | undefined
  private readonly server: Server

  private constructor(
    private readonly nodePort: number,
    tls: TlsOptions | undefined,
  ) {
    const accept = (client: Socket) => this.accept(client)
    this.server = tls ? createTlsServer(tls, accept) : createServer({ noDelay: true }, accept)
  }

  /** With `tls`, clients must speak that. */
  static async open(nodePort: number, tls?: TlsOptions) {
    const gate = new Gate(nodePort, tls)
    await once(gate.server.listen(0, '127.0.0.1'), 'listening')
    return gate
  }

  get port() {
    return (this.server.address() as AddressInfo).port
  }

  /** Strikes the first statement that has `text` in it. */
  lose(text: string, fault: Fault) {
    this.trap = { text, fault }
    this.sent = this.answered = 0
  }

  cutAll() {
    for (const socket of this.sockets) socket.destroy()
  }

  close() {
    this.cutAll()
    this.server.close()
  }

  private accept(client: Socket) {
    if (this.shut) return void client.destroy()
    const node = connect({ port: this.nodePort, host: '127.0.0.1', noDelay: true })
    this.sockets.add(client)
    let struck: { stream: number; fault: Fault } | undefined
    for (const socket of [client, node]) {
      socket.on('error', () => undefined)
      socket.on('close', () => [client.destroy(), node.destroy(), this.sockets.delete(client)])
    }
    onFrames(client, (frame) => {
      const { trap } = this
      if (trap && frame.includes(trap.text) && ++this.sent === 1) struck = { stream: frame.readInt16BE(2), ...trap }
      if (struck?.fault === 'unsent') client.destroy()
      else node.write(frame)
    })
    onFrames(node, (frame) => {
      if (struck?.stream !== frame.readInt16BE(2)) return void client.write(frame)
      this.answered++
      if (struck.fault === 'cut') client.destroy()
    })
  }
}
