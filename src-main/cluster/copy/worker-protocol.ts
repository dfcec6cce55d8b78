import type { EngineAnswer, EngineCall, EngineRequest } from '../../../src-engine/query/calls/api'
import type { Outcome, Progress, ScriptEnd, ScriptRequest, ScriptUpdate } from '../../workbench/api'
import type { OpenDirectory } from './directory-side'
import type { CopyEnds } from './index'
import type { CopyPreview, CopyRequest, CopyResult } from './model'

export interface CopyAnswers {
  pull: CopyResult
  push: CopyResult
  previewPull: CopyPreview
  previewPush: CopyPreview
}

export type CopyAction = keyof CopyAnswers

/** What the worker does. It performs one action. */
export interface CopyCalls {
  perform(
    action: CopyAction,
    request: CopyRequest,
    ends: Omit<CopyEnds, 'directory'>,
    state: OpenDirectory['state'],
  ): Promise<Outcome<CopyAnswers[CopyAction]>>
  cancel(): void
  scriptUpdated(update: ScriptUpdate): void
}

/** What the worker asks of its client, which has the directory. */
export interface CopyHostCalls {
  progressed(progress: Progress): void
  /** One at a time. The copy's cancel ends it. `state` is the directory's afterwards. */
  runScript(request: ScriptRequest): Promise<Outcome<{ end: ScriptEnd; state: OpenDirectory['state'] }>>
  /** The copy's cancel ends it only if it is `cancellable`. */
  ask<Call extends EngineCall>(
    call: Call,
    request: EngineRequest<Call>,
    cancellable: boolean,
  ): Promise<Outcome<EngineAnswer<Call>>>
}
