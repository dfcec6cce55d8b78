import { createBirpc } from 'birpc'
import { setImmediate } from 'node:timers/promises'
import { parentPort } from 'node:worker_threads'
import { quoteName } from '../cql'
import { SibylError, toErrorData, type ErrorData } from '../errors'
import { open } from '../index'
import type { Database, ExecuteOptions, Progress } from '../query/api'
import type { Schema } from '../schema'
import type {
  DirectoryCalls,
  DirectoryEvents,
  OpenedDirectory,
  Outcome,
  PageRequest,
  PlanAnswer,
  PlanCall,
  PlanRequest,
  ScriptEnd,
  ScriptRequest,
  TimedPage,
  TimedStep,
} from './directory-protocol'

/** Updates are gathered for this long, so that a script of many statements sends few messages. */
const UPDATE_MILLISECONDS = 50

const port = parentPort
if (!port) throw new Error('This file runs only as a worker thread')

const tasks = new Map<number, AbortController>()
let database: Database | undefined
let announcedSchema: Schema | undefined

const client = createBirpc<DirectoryEvents, DirectoryCalls>(
  {
    open: (directory, create) => settle(() => openDirectory(directory, create)),
    runScript: (task, request) => cancellable(task, (signal) => runScript(task, request, signal)),
    fetchPage: (task, request) => cancellable(task, (signal) => fetchPage(request, signal)),
    askPlanner: (task, call, request) => cancellable(task, (signal) => askPlanner(task, call, request, signal)),
    cancel: (task) => tasks.get(task)?.abort(),
    close: () => settle(() => opened().close()),
  },
  {
    post: (message) => port.postMessage(message),
    on: (listener) => port.on('message', listener),
    eventNames: ['scriptUpdated', 'progressed', 'schemaChanged'],
  },
)

function opened(): Database {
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
  database = await open(directory, { create })
  announcedSchema = database.schema
  return { directory: database.directory, schema: database.schema }
}

function announceSchema(): void {
  const { schema } = opened()
  if (schema === announcedSchema) return
  announcedSchema = schema
  void client.schemaChanged(schema)
}

async function runScript(task: number, request: ScriptRequest, signal: AbortSignal): Promise<ScriptEnd> {
  const session = opened().session()
  const { text, keyspace, pageSize, cluster } = request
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
    for await (const step of session.script(text, { spelling: 'text', pageSize, cluster, signal, onProgress })) {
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

async function fetchPage({ cql, ...options }: PageRequest, signal: AbortSignal): Promise<TimedPage> {
  const startedAt = performance.now()
  const result = await opened().executeSpelled(cql, [], { ...options, spelling: 'text', signal })
  return { result, milliseconds: performance.now() - startedAt }
}

const PLAN_CALLS: {
  readonly [Call in PlanCall]: (request: PlanRequest<Call>, control: ExecuteOptions) => Promise<PlanAnswer<Call>>
} = {
  explain: ({ cql, ...options }, control) => opened().explain(cql, [], { ...options, ...control }),
  alternatives: ({ cql, ...options }, control) => opened().alternatives(cql, [], { ...options, ...control }),
  tryAlternatives: ({ cql, ...options }, control) => opened().tryAlternatives(cql, [], { ...options, ...control }),
  applyAlternative: ({ cql, id, ...options }, control) =>
    opened().applyAlternative(cql, id, [], { ...options, ...control }),
}

async function askPlanner<Call extends PlanCall>(
  task: number,
  call: Call,
  request: PlanRequest<Call>,
  signal: AbortSignal,
): Promise<PlanAnswer<Call>> {
  let sent: { activity: string; at: number } | undefined
  const onProgress = (progress: Progress): void => {
    if (progress.activity === sent?.activity && performance.now() - sent.at < UPDATE_MILLISECONDS) return
    sent = { activity: progress.activity, at: performance.now() }
    void client.progressed(task, progress)
  }
  try {
    return await PLAN_CALLS[call](request, { signal, onProgress })
  } finally {
    announceSchema()
  }
}
