import { createBirpc } from 'birpc'
import { setImmediate } from 'node:timers/promises'
import { parentPort } from 'node:worker_threads'
import { quoteName } from '../cql'
import { SibylError, toErrorData, type ErrorData } from '../errors'
import type { ProtocolServer } from '../protocol'
import type { HostedDatabase, Progress } from '../query'
import type { EngineAnswer, EngineCall, EngineRequest } from '../query/calls/api'
import type { Schema } from '../schema'
import { Semaphore } from '../store/semaphore'
import type {
  DirectoryCalls,
  DirectoryEvents,
  OpenedDirectory,
  Outcome,
  ScriptEnd,
  ScriptRequest,
  Serving,
  TimedStep,
} from './directory-protocol'
import { openWithWorkers } from './open'

/** Updates are gathered for this long, so that a script of many statements sends few messages. */
const UPDATE_MILLISECONDS = 50

const port = parentPort
if (!port) throw new Error('This file runs only as a worker thread')

const tasks = new Map<number, AbortController>()
let database: HostedDatabase | undefined
let announcedSchema: Schema | undefined
let server: ProtocolServer | undefined
/** Starting and stopping the server take turns. */
const switching = new Semaphore()

const client = createBirpc<DirectoryEvents, DirectoryCalls>(
  {
    open: (directory, create) => settle(() => openDirectory(directory, create)),
    runScript: (task, request) => cancellable(task, (signal) => runScript(task, request, signal)),
    ask: (task, call, request) => cancellable(task, (signal) => ask(task, call, request, signal)),
    cancel: (task) => tasks.get(task)?.abort(),
    startServing: (port, password) => settle(() => switching.run(() => startServing(port, password))),
    stopServing: () => settle(() => switching.run(stopServing)),
    close: () => settle(() => switching.run(stopServing).then(() => opened().close())),
  },
  {
    post: (message) => port.postMessage(message),
    on: (listener) => port.on('message', listener),
    eventNames: ['scriptUpdated', 'progressed', 'schemaChanged', 'warned'],
  },
)

function opened(): HostedDatabase {
  if (!database) throw new SibylError('closed', 'No directory is open')
  return database
}

async function settle<T>(work: () => Promise<T>): Promise<Outcome<T>> {
  try {
    return { value: await work() }
  } catch (error) {
    return { error: toErrorData(error) }
  }
}

function cancellable<T>(task: number, work: (signal: AbortSignal) => Promise<T>): Promise<Outcome<T>> {
  const controller = new AbortController()
  tasks.set(task, controller)
  return settle(() => work(controller.signal)).finally(() => tasks.delete(task))
}

async function openDirectory(directory: string, create: boolean): Promise<OpenedDirectory> {
  database = await openWithWorkers(directory, { create })
  announcedSchema = database.schema
  return { directory: database.directory, schema: database.schema }
}

function announceSchema(): void {
  const { schema } = opened()
  if (schema === announcedSchema) return
  announcedSchema = schema
  void client.schemaChanged(schema)
  server?.announceSchema()
}

async function startServing(port: number, given: string | undefined): Promise<Serving> {
  const { DATA_CENTRE, generatePassword, ProtocolServer, USER } = await import('../protocol')
  const password = given ?? (process.env.SIBYL_PASSWORD || generatePassword())
  await stopServing()
  const onWarning = (warning: string): void => void client.warned(warning)
  server = await ProtocolServer.start(opened(), { port, password, onSchemaChange: announceSchema, onWarning })
  return { ...server.endpoint, dataCentre: DATA_CENTRE, user: USER, password }
}

async function stopServing(): Promise<void> {
  await server?.close()
  server = undefined
}

async function runScript(task: number, request: ScriptRequest, signal: AbortSignal): Promise<ScriptEnd> {
  const session = opened().session()
  const { text, keyspace, pageSize, spelling, cluster } = request
  if (keyspace !== undefined && opened().schema.keyspaces.some(({ name }) => name === keyspace)) {
    await session.execute(`USE ${quoteName(keyspace)}`)
  }

  let steps: TimedStep[] = []
  let progress: Progress | undefined
  let changed = false
  let sentAt = performance.now()
  const send = (): void => {
    sentAt = performance.now()
    announceSchema()
    if (changed) void client.scriptUpdated(task, { steps, progress })
    steps = []
    changed = false
  }
  const onProgress = (latest: Progress): void => {
    progress = latest
    changed = true
  }

  const timer = setInterval(send, UPDATE_MILLISECONDS)
  let error: ErrorData | undefined
  try {
    let startedAt = performance.now()
    for await (const step of session.script(text, { spelling, pageSize, cluster, signal, onProgress })) {
      steps.push({ ...step, milliseconds: performance.now() - startedAt })
      progress = undefined
      changed = true
      // Statements that never wait would keep the timer and a request to cancel from their turn.
      if (performance.now() - sentAt > UPDATE_MILLISECONDS) await setImmediate()
      startedAt = performance.now()
    }
  } catch (cause) {
    error = toErrorData(cause)
  }
  clearInterval(timer)
  send()
  return { keyspace: session.keyspace, error }
}

async function ask<Call extends EngineCall>(
  task: number,
  call: Call,
  request: EngineRequest<Call>,
  signal: AbortSignal,
): Promise<EngineAnswer<Call>> {
  let unsent: Progress | undefined
  let sentAt = -Infinity
  const send = (): void => {
    if (!unsent || performance.now() - sentAt < UPDATE_MILLISECONDS) return
    void client.progressed(task, unsent)
    sentAt = performance.now()
    unsent = undefined
  }
  const onProgress = (progress: Progress): void => {
    unsent = progress
    send()
  }
  const timer = setInterval(send, UPDATE_MILLISECONDS)
  try {
    return await opened().ask(call, request, { signal, onProgress })
  } finally {
    clearInterval(timer)
    announceSchema()
  }
}
