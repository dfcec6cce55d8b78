import type { Progress } from '../query/api'
import type { RecoveryAnswer, RecoveryCall, RecoveryRequest } from '../query/calls/recovery-api'
import type { Outcome } from './directory-protocol'

/** A worker's one job. */
export interface RecoveryOrder<Call extends RecoveryCall = RecoveryCall> {
  readonly call: Call
  readonly request: RecoveryRequest<Call>
  /** Shared memory, since a busy worker reads no messages. Not 0 means stop. */
  readonly stop: Int32Array
}

export type RecoveryReply<Call extends RecoveryCall = RecoveryCall> =
  { readonly progress: Progress } | { readonly outcome: Outcome<RecoveryAnswer<Call>> }
