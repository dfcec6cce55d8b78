import type { ClusterApi } from './cluster-api'
import type { WorkbenchContext } from './context'
import { previewCopy, runCopy } from './copies'
import type { CurrentConnection } from './current-connection'

export function clusterCalls({ clusters, tasks }: WorkbenchContext, current: CurrentConnection): ClusterApi {
  return {
    savedClusters: async () => clusters.list(),
    canKeepPasswords: () => clusters.canKeepPasswords(),
    saveCluster: (task, login) => tasks.run(task, ({ signal }) => clusters.save(login, signal)),
    forgetCluster: async (name) => clusters.forget(name),
    openCluster: (name) => current.openCluster(name),
    setReadOnly: (readOnly) => current.setReadOnly(readOnly),
    previewCopy: (task, order) => tasks.run(task, (control) => previewCopy(order, current.get(), clusters, control)),
    runCopy: (task, order) => tasks.run(task, (control) => runCopy(order, current.get(), clusters, control)),
  }
}
