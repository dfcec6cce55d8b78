import type { Progress, Session } from '../api'
import type { Executor } from '../executor'

export interface CallContext {
  readonly executor: Executor
  /** The call's own, with no keyspace chosen. */
  readonly session: Session
  /** Set off by a cancel, and by closing, which waits for the call. */
  readonly signal: AbortSignal
  readonly onProgress?: (progress: Progress) => void
}

export type Handlers<Calls extends Record<keyof Calls, { request: unknown; answer: unknown }>> = {
  readonly [Call in keyof Calls]: (
    context: CallContext,
    request: Calls[Call]['request'],
  ) => Promise<Calls[Call]['answer']>
}
