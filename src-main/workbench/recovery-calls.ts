import type {
  RecoveryAnswer,
  RecoveryApi,
  RecoveryCall,
  RecoveryRequest,
} from '../../src-engine/query/calls/recovery-api'
import { runRecovery } from '../../src-engine/threads/recovery-client'
import type { WorkbenchContext } from './context'
import type { CurrentConnection } from './current-connection'

/** The API's calls that check, salvage, copy and restore a directory, be it the open one or not. */
export function recoveryCalls({ tasks }: WorkbenchContext, current: CurrentConnection): RecoveryApi {
  const run = <Call extends RecoveryCall>(
    task: string,
    call: Call,
    request: RecoveryRequest<Call>,
  ): Promise<RecoveryAnswer<Call>> => tasks.run(task, (control) => runRecovery(call, request, control))
  return {
    checkDirectory: (task, request) => run(task, 'checkDirectory', request),
    salvageDirectory: (task, request) => run(task, 'salvageDirectory', request),
    snapshotDirectory: (task, request) => run(task, 'snapshotDirectory', request),
    restoreSnapshot: (task, request) =>
      request.replace
        ? current.whileClosed(request.path, () => run(task, 'restoreSnapshot', request))
        : run(task, 'restoreSnapshot', request),
  }
}
