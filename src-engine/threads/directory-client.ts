import { createBirpc, type BirpcReturn } from 'birpc'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { cancelled, SibylError, toErrorData, type ErrorData } from '../errors'
import type { Progress } from '../query/api'
import type { EngineAnswer, EngineCall, EngineRequest } from '../query/calls/api'
import type { Schema } from '../schema'
import { checkNodeSupport } from '../storage/directory/node-support'
import type {
  DirectoryCalls,
  DirectoryEvents,
  OpenedDirectory,
  Outcome,
  ScriptEnd,
  ScriptRequest,
  ScriptUpdate,
  Serving,
} from './directory-protocol'
import { unwrap } from './outcome'

export interface DirectoryListener {
  schemaChanged(schema: Schema): void
  /** The worker died, and another has opened the directory. The statements that were running have failed. */
  reopened(cause: string): void
  /** The worker died, and the directory could not be opened again. The client is closed. */
  lost(error: ErrorData): void
  /** Of the store's background work, while drivers can connect. At other times it comes with the next result. */
  warned?(warning: string): void
}

type Remote = BirpcReturn<DirectoryCalls, DirectoryEvents>

interface Owner extends OpenedDirectory {
  readonly worker: Worker
  readonly remote: Remote
}

/** A data directory, held open by a worker thread of its own. Every failure is a `SibylError`. */
export class DirectoryClient {
  /** Set while drivers can connect. A worker that takes a dead one's place serves on, with the same port and password. */
  serving: Serving | undefined
  /** Kept while the server is off, so that a driver's settings stay right. */
  private password: string | undefined
  private owner: Promise<Owner>
  private opened!: OpenedDirectory
  private closing: Promise<void> | undefined
  private nextTask: number = 0
  private readonly updateListeners: Map<number, (update: ScriptUpdate) => void> = new Map()
  private readonly progressListeners: Map<number, (progress: Progress) => void> = new Map()

  private constructor(
    directory: string,
    create: boolean,
    private readonly listener: DirectoryListener,
  ) {
    this.owner = this.startOwner(directory, create)
  }

  static async open(directory: string, create: boolean, listener: DirectoryListener): Promise<DirectoryClient> {
    const client = new DirectoryClient(directory, create, listener)
    await client.owner
    return client
  }

  /** Absolute. */
  get directory(): string {
    return this.opened.directory
  }

  get schema(): Schema {
    return this.opened.schema
  }

  /** A statement that fails ends the script with an `error`. This rejects only when the worker is gone. */
  runScript(request: ScriptRequest, signal: AbortSignal, onUpdate: (update: ScriptUpdate) => void): Promise<ScriptEnd> {
    return this.runTask(signal, (remote, task) => {
      this.updateListeners.set(task, onUpdate)
      return remote.runScript(task, request).finally(() => this.updateListeners.delete(task))
    })
  }

  ask<Call extends EngineCall>(
    call: Call,
    request: EngineRequest<Call>,
    signal: AbortSignal,
    onProgress: (progress: Progress) => void,
  ): Promise<EngineAnswer<Call>> {
    return this.runTask(signal, (remote, task) => {
      this.progressListeners.set(task, onProgress)
      return remote.ask(task, call, request).finally(() => this.progressListeners.delete(task))
    })
  }

  /** On loopback. Port 0 picks a free one. */
  async startServing(port: number): Promise<Serving> {
    return this.serveOn((await this.owner).remote, port)
  }

  async stopServing(): Promise<void> {
    unwrap(await (await this.owner).remote.stopServing())
    this.serving = undefined
  }

  /** Cancels running statements, finishes accepted writes, and frees the directory. */
  close(): Promise<void> {
    this.closing ??= this.stopOwner()
    return this.closing
  }

  private async serveOn(remote: Remote, port: number): Promise<Serving> {
    this.serving = undefined
    const serving = unwrap(await remote.startServing(port, this.password))
    this.password = serving.password
    return (this.serving = serving)
  }

  private async runTask<T>(
    signal: AbortSignal,
    call: (remote: Remote, task: number) => Promise<Outcome<T>>,
  ): Promise<T> {
    const { remote } = await this.owner
    if (this.closing) throw new SibylError('closed', `${this.directory} is closed`)
    if (signal.aborted) throw cancelled()
    const task = this.nextTask++
    const cancel = (): void => {
      if (!remote.$closed) void remote.cancel(task)
    }
    signal.addEventListener('abort', cancel)
    try {
      return unwrap(await call(remote, task))
    } finally {
      signal.removeEventListener('abort', cancel)
    }
  }

  private async startOwner(directory: string, create: boolean): Promise<Owner> {
    checkNodeSupport()
    const worker = new Worker(join(__dirname, 'directory-worker.js'))
    const remote = createBirpc<DirectoryCalls, DirectoryEvents>(
      {
        scriptUpdated: (task, update) => this.updateListeners.get(task)?.(update),
        progressed: (task, progress) => this.progressListeners.get(task)?.(progress),
        schemaChanged: (schema) => this.setSchema(schema),
        warned: (warning) => this.listener.warned?.(warning),
      },
      {
        post: (message) => worker.postMessage(message),
        on: (listener) => worker.on('message', listener),
        eventNames: ['cancel'],
        timeout: -1,
      },
    )
    let isOpen = false
    let crash: string | undefined
    worker.on('error', (error: unknown) => (crash = toErrorData(error).message))
    worker.once('exit', (status: number) => {
      const cause = crash ?? `exit status ${status}`
      const error = this.closing
        ? new SibylError('closed', `${directory} is closed`)
        : new SibylError('internal', `The engine stopped unexpectedly (${cause})`)
      remote.$close(error)
      if (isOpen && !this.closing) this.reopen(error.message)
    })

    try {
      this.opened = unwrap(await remote.open(directory, create))
    } catch (error) {
      await worker.terminate()
      throw error
    }
    isOpen = true
    // If the port has been taken meanwhile, the directory is open all the same, and `serving` is unset.
    if (this.serving) await this.serveOn(remote, this.serving.port).catch(() => undefined)
    return { ...this.opened, worker, remote }
  }

  private setSchema(schema: Schema): void {
    this.opened = { directory: this.directory, schema }
    this.listener.schemaChanged(schema)
  }

  private reopen(cause: string): void {
    this.owner = this.startOwner(this.directory, false)
    this.owner.then(
      ({ schema }) => {
        this.setSchema(schema)
        this.listener.reopened(cause)
      },
      (failure: unknown) => {
        const { code, message } = toErrorData(failure)
        this.closing ??= Promise.resolve()
        this.listener.lost({ code, message: `${cause}, and the directory could not be opened again: ${message}` })
      },
    )
  }

  private async stopOwner(): Promise<void> {
    const owner = await this.owner.catch(() => undefined)
    if (!owner) return
    try {
      unwrap(await owner.remote.close())
    } finally {
      await owner.worker.terminate()
    }
  }
}
