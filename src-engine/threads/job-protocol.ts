import type { ErrorData } from '../errors'
import type { Job, JobResult } from '../store'

export interface JobRequest {
  readonly job: Job
  /** Shared memory, since a busy worker reads no messages. Not 0 means stop. */
  readonly stop: Int32Array
}

export type JobReply =
  | { readonly kind: 'progress'; readonly fraction: number }
  | { readonly kind: 'done'; readonly result: JobResult }
  | { readonly kind: 'failed'; readonly error: ErrorData }
