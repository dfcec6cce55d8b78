import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { invalid, SibylError, toErrorData, type ErrorData } from '../../src-engine/errors'
import { realPath } from '../../src-engine/storage/real-path'
import type { ConnectionState, OpenedConnection, StartState } from './api'
import type { Connection, ConnectionListener } from './connection'
import type { WorkbenchContext } from './context'
import { connectToDirectory } from './directory-connection'
import { logFault } from './log'

/** The workbench's one connection. Opening and closing take turns, and cancel the tasks that are running. */
export class CurrentConnection {
  private connection: Connection | undefined
  private launchError: ErrorData | undefined
  private launchPath: string | undefined
  /** The last turn. It never rejects. */
  private turn: Promise<unknown> = Promise.resolve()

  private readonly listener: ConnectionListener = {
    schemaChanged: (schema) =>
      this.context.notify({ kind: 'schema-changed', schema, omitted: this.connection?.state.omitted }),
    reopened: (cause) => {
      this.context.log?.error(
        `${cause}. The ${this.connection?.state.cluster ? 'connection' : 'directory'} is open again.`,
      )
      this.context.notify({ kind: 'connection-restored', cause })
    },
    warned: (warning) => {
      this.context.log?.error(warning)
      this.context.notify({ kind: 'warned', warning })
    },
    lost: (error) => {
      this.context.log?.error(error.message)
      this.connection = undefined
      this.context.notify({ kind: 'connection-lost', error })
    },
  }

  constructor(private readonly context: WorkbenchContext) {}

  /** Fails with the code `closed` if none is open. */
  get(): Connection {
    if (!this.connection) throw new SibylError('closed', 'No directory is open')
    return this.connection
  }

  /** What is open, once the turns before have ended. */
  settled(): Promise<Pick<StartState, 'opened' | 'launchError' | 'launchPath'>> {
    return this.inTurn(async () => ({
      launchError: this.launchError,
      launchPath: this.launchPath,
      opened: this.connection && this.describe(),
    }))
  }

  /** Makes an absent directory. A failure is kept for `settled`, until something else is opened. */
  launch(path: string): Promise<ErrorData | undefined> {
    return this.inTurn(async () => {
      this.launchPath = resolve(path)
      await this.connect(path, true).catch((error: unknown) => (this.launchError = toErrorData(error)))
      logFault(this.context.log, 'launch', this.launchError)
      return this.launchError
    })
  }

  /** A function gives the path once the turn has come. */
  openDirectory(path: string | (() => Promise<string>), create: boolean): Promise<OpenedConnection> {
    return this.inTurn(async () => this.connect(typeof path === 'string' ? path : await path(), create))
  }

  openCluster(name: string): Promise<OpenedConnection> {
    const { clusters, log } = this.context
    return this.inTurn(async () => {
      await this.disconnect(name)
      this.launchError = undefined
      log?.info(`Connecting to ${name}`)
      this.connection = await clusters.open(clusters.settingsOf(name), this.listener)
      return this.describe()
    })
  }

  /** The old connection serves until the new one is up, and stays if that fails. */
  setReadOnly(readOnly: boolean): Promise<ConnectionState> {
    return this.inTurn(async () => {
      const old = this.get()
      if (!old.state.cluster) throw invalid('Only a connection to a cluster can be read-only')
      const next = await this.context.clusters.open({ ...old.state.cluster, readOnly }, this.listener)
      this.connection = next
      await this.context.tasks.cancelAll()
      await old.close()
      return next.state
    })
  }

  /** If the directory is the open one, it is closed for the work, and opened again whatever comes of that. */
  whileClosed<T>(path: string, work: () => Promise<T>): Promise<T> {
    const state = this.connection?.state
    if (!state || state.cluster || !existsSync(path) || realPath(path) !== state.location) return work()
    return this.inTurn(async () => {
      if (this.connection?.state.location !== state.location) return work()
      try {
        await this.disconnect()
        return await work()
      } finally {
        await this.connect(state.location, false).then(
          ({ connection }) => this.listener.schemaChanged(connection.schema),
          (error: unknown) => this.listener.lost(toErrorData(error)),
        )
      }
    })
  }

  close(): Promise<void> {
    return this.inTurn(() => this.disconnect())
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.turn.then(work)
    this.turn = result.catch(() => undefined)
    return result
  }

  private describe(): OpenedConnection {
    const { state } = this.get()
    return { connection: state, workspace: this.context.store.workspace(state.location) }
  }

  private async connect(path: string, create: boolean): Promise<OpenedConnection> {
    await this.disconnect()
    this.launchError = undefined
    this.context.log?.info(`Opening ${path}`)
    this.connection = await connectToDirectory(path, create, this.listener)
    this.context.store.rememberDirectory(this.connection.state.location, Date.now())
    return this.describe()
  }

  /** Drops the passwords that are held in memory, but for that of the cluster that is opened `next`. */
  private async disconnect(next?: string): Promise<void> {
    this.context.clusters.release(next)
    const { connection } = this
    this.connection = undefined
    await this.context.tasks.cancelAll()
    await connection?.close()
  }
}
