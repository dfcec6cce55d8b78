import type { ErrorData } from '../errors'
import type { ClusterSize } from '../plan'
import type { Progress, ScriptStep } from '../query/api'
import type { EngineAnswer, EngineCall, EngineRequest } from '../query/calls/api'
import type { Schema } from '../schema'

/** A call's end as plain data, so that an error keeps its code and position between threads and processes. */
export type Outcome<T> = { readonly value: T; readonly error?: undefined } | { readonly error: ErrorData }

export interface ScriptRequest {
  readonly text: string
  /** Where the script starts. One that does not exist counts as none. */
  readonly keyspace?: string
  readonly pageSize: number
  /** `text` by default. */
  readonly spelling?: 'text' | 'hex'
  /** For the script's EXPLAIN statements. */
  readonly cluster?: ClusterSize
}

export interface TimedStep extends ScriptStep {
  /** Since the step before. Writes that share a sync are all counted in the first of them. */
  readonly milliseconds: number
}

/** What a running script has done since its last update. */
export interface ScriptUpdate {
  readonly steps: readonly TimedStep[]
  /** Of the statement that follows the steps. */
  readonly progress?: Progress
}

export interface ScriptEnd {
  /** As the script left it, also after a failure. */
  readonly keyspace?: string
  readonly error?: ErrorData
}

export interface OpenedDirectory {
  readonly directory: string
  readonly schema: Schema
}

/** How a driver reaches a directory that is being served. It must never be logged or stored. */
export interface Serving {
  readonly host: string
  readonly port: number
  readonly dataCentre: string
  readonly user: string
  readonly password: string
}

/** What the worker does. `task` is a number of the caller's choice, for updates and for `cancel`. */
export interface DirectoryCalls {
  open(directory: string, create: boolean): Promise<Outcome<OpenedDirectory>>
  runScript(task: number, request: ScriptRequest): Promise<Outcome<ScriptEnd>>
  ask(task: number, call: EngineCall, request: EngineRequest<EngineCall>): Promise<Outcome<EngineAnswer<EngineCall>>>
  cancel(task: number): void
  /** On loopback, in place of any earlier server. Without a password, it takes SIBYL_PASSWORD or makes one. */
  startServing(port: number, password: string | undefined): Promise<Outcome<Serving>>
  stopServing(): Promise<Outcome<void>>
  close(): Promise<Outcome<void>>
}

/** What the worker tells its client. Each arrives before the end of the call that caused it. */
export interface DirectoryEvents {
  scriptUpdated(task: number, update: ScriptUpdate): void
  progressed(task: number, progress: Progress): void
  schemaChanged(schema: Schema): void
  /** Of the store's background work, while drivers can connect. */
  warned(warning: string): void
}
