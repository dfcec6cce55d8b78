import type { CheckReport, SalvageReport, SnapshotReport } from '../../store/recovery/model'

export type {
  CheckReport,
  DamageFinding,
  Loss,
  SalvageReport,
  Severity,
  SnapshotReport,
} from '../../store/recovery/model'

export interface CheckRequest {
  readonly path: string
}

export interface CopyOutRequest {
  readonly path: string
  /** Absent or an empty folder, outside `path`. If the call fails or is cancelled, it is left as it was. */
  readonly to: string
}

export interface RestoreRequest {
  readonly snapshot: string
  readonly path: string
  /** Without it, a `path` that is a data directory is refused as `already-exists`. */
  readonly replace: boolean
}

/**
 * Calls on a directory by its path, which need no connection, and run on a worker of their own. All but a restore take no
 * lock and change nothing in `path`, which may be open anywhere, or too damaged to open.
 */
export interface RecoveryCalls {
  /** Damage is in the answer. It fails only where `path` is no data directory, or is of a newer format. */
  checkDirectory: { request: CheckRequest; answer: CheckReport }
  salvageDirectory: { request: CopyOutRequest; answer: SalvageReport }
  /** A real copy, with every write that was acknowledged before the call, and durable on return. */
  snapshotDirectory: { request: CopyOutRequest; answer: SnapshotReport }
  /** Checks the snapshot, and then makes `path` hold what it does, whole or not at all. `path` must not be open. */
  restoreSnapshot: { request: RestoreRequest; answer: SnapshotReport }
}

export type RecoveryCall = keyof RecoveryCalls
export type RecoveryRequest<Call extends RecoveryCall> = RecoveryCalls[Call]['request']
export type RecoveryAnswer<Call extends RecoveryCall> = RecoveryCalls[Call]['answer']

/**
 * The workbench's methods for these calls. `task` is for progress and for `cancel`. If a restore's `path` is the open
 * directory, the workbench closes it and opens it again, whatever the outcome, and tells the screens of its schema.
 */
export type RecoveryApi = {
  readonly [Call in RecoveryCall]: (task: string, request: RecoveryRequest<Call>) => Promise<RecoveryAnswer<Call>>
}
