import { lookup } from 'node:dns/promises'
import { once } from 'node:events'
import { createServer, isIPv6 } from 'node:net'
import type { AddressInfo, Server, Socket } from 'node:net'
import { SibylError, toErrorData } from '../errors'
import type { HostedDatabase } from '../query'
import type { Executor } from '../query/executor'
import type { Schema } from '../schema'
import { checkExposure } from './access'
import { ClientConnection } from './connection'
import { Connections } from './connections'
import type { Service } from './conversation'
import { LIMITS } from './limits'
import type { Limits } from './limits'
import type { Endpoint } from './node-tables'
import { schemaChangeEvent } from './responses'
import { eventsBetween } from './schema-events'
import { Statements } from './statements'

export interface ServerOptions {
  /** A name or an IP address. 127.0.0.1 by default. */
  readonly host?: string
  /** 0 picks a free one. */
  readonly port: number
  /** That of the user `sibyl`. Null asks for none, which is allowed on loopback only. */
  readonly password: string | null
  /** Called after a statement has changed the schema. */
  readonly onSchemaChange?: () => void
  /** Gets the store's own warnings while it serves. A driver would show nobody those that came with its own queries. */
  readonly onWarning?: (warning: string) => void
  readonly limits?: Partial<Limits>
}

function spell({ host, port }: Endpoint): string {
  return `${isIPv6(host) ? `[${host}]` : host}:${port}`
}

async function listen(listener: Server, { host: given, port, password }: ServerOptions): Promise<void> {
  const host = given || '127.0.0.1'
  try {
    const { address } = await lookup(host)
    checkExposure(address, password)
    await once(listener.listen(port, address), 'listening')
  } catch (error) {
    if (error instanceof SibylError) throw error
    const isTaken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE'
    const cause = isTaken ? 'another program has that port. Choose another' : toErrorData(error).message
    throw new SibylError('io', `Cannot listen on ${spell({ host, port })}: ${cause}`)
  }
}

/** Throws as `ProtocolServer.start` would, and needs no database. */
export async function checkCanListen(options: ServerOptions): Promise<void> {
  const listener = createServer((socket) => socket.destroy())
  await listen(listener, options)
  await new Promise((resolve) => listener.close(resolve))
}

/** Serves a database over Cassandra's native protocol v4, on the calling thread. */
export class ProtocolServer implements Service {
  readonly executor: Executor
  readonly limits: Limits
  readonly statements: Statements
  readonly password: string | null
  private readonly listener: Server = createServer({ noDelay: true, keepAlive: true }, (socket) => this.accept(socket))
  private readonly connections: Connections
  private stopWarning: (() => void) | undefined = undefined
  private announced: Schema

  private constructor(
    { executor }: HostedDatabase,
    private readonly options: ServerOptions,
  ) {
    this.executor = executor
    this.limits = { ...LIMITS, ...options.limits }
    this.statements = new Statements(executor.store, this.limits)
    this.connections = new Connections(this.limits)
    this.password = options.password
    this.announced = executor.store.schema
    this.listener.maxConnections = this.limits.connections
  }

  /** Resolves once clients can connect. */
  static async start(database: HostedDatabase, options: ServerOptions): Promise<ProtocolServer> {
    const server = new ProtocolServer(database, options)
    await listen(server.listener, options)
    if (options.onWarning) server.stopWarning = server.executor.store.warnings.listen(options.onWarning)
    // Failing to accept one client, as for want of file handles, must not end the others.
    server.listener.on('error', (): void => {})
    return server
  }

  get endpoint(): Endpoint {
    const { address, port } = this.listener.address() as AddressInfo
    return { host: address, port }
  }

  /** As HOST:PORT. */
  get address(): string {
    return spell(this.endpoint)
  }

  /** What the connections hold of requests and answers. */
  get heldBytes(): number {
    return this.connections.heldBytes
  }

  /** Call it after changing the schema other than through a client. */
  announceSchema(): void {
    const { announced } = this
    const { schema } = this.executor.store
    if (schema === announced) return
    this.announced = schema
    for (const event of eventsBetween(announced, schema).map(schemaChangeEvent))
      for (const connection of this.connections.open) connection.sendSchemaEvent(event)
    this.options.onSchemaChange?.()
  }

  /** Frees the port and drops the clients. The database stays open. */
  async close(): Promise<void> {
    const closed = new Promise((resolve) => this.listener.close(resolve))
    for (const connection of this.connections.open) connection.close()
    this.stopWarning?.()
    await closed
  }

  private accept(socket: Socket): void {
    this.connections.open.add(new ClientConnection(socket, this, this.connections))
  }
}
