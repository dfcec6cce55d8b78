import type { ErrorData } from '../../src-engine/errors'
import type { EngineAnswer, EngineCall, EngineRequest } from '../../src-engine/query/calls/api'
import type { Schema } from '../../src-engine/schema'
import type { ConnectionState, Progress, ScriptEnd, ScriptRequest, ScriptUpdate, Serving } from './api'

/** Turns the native protocol's server on and off. */
export interface ServerSwitch {
  readonly serving: Serving | undefined
  startServing(port: number): Promise<Serving>
  stopServing(): Promise<void>
}

/** Something that runs CQL. Every failure is a `SibylError`. */
export interface Connection {
  readonly state: ConnectionState
  /** Only a directory has one. */
  readonly server?: ServerSwitch
  /** Gives each statement's first page to `onUpdate`, and stops at the first statement that fails. */
  runScript(request: ScriptRequest, signal: AbortSignal, onUpdate: (update: ScriptUpdate) => void): Promise<ScriptEnd>
  ask<Call extends EngineCall>(
    call: Call,
    request: EngineRequest<Call>,
    signal: AbortSignal,
    onProgress: (progress: Progress) => void,
  ): Promise<EngineAnswer<Call>>
  close(): Promise<void>
}

export interface ConnectionListener {
  schemaChanged(schema: Schema): void
  /** The connection broke and works again. The statements that were running have failed. */
  reopened(cause: string): void
  /** The connection broke for good, and is closed. */
  lost(error: ErrorData): void
  /** Of a directory's background work, while it is served to drivers. */
  warned?(warning: string): void
}

/** For a connection that no screen shows. */
export const UNHEARD: ConnectionListener = { schemaChanged() {}, reopened() {}, lost() {} }
