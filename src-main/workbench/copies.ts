import { invalid } from '../../src-engine/errors'
import { copyOnWorker, previewOnWorker, type CopyControl, type CopyEnds } from '../cluster/copy/on-worker'
import type { CopyOrder, CopyPreview, CopyResult } from './cluster-api'
import { UNHEARD, type Connection } from './connection'
import { connectToDirectory } from './directory-connection'
import type { SavedClusters } from './saved-clusters'

/** One end of a copy is the open connection. A pull's directory is open only during `use`. */
async function withEnds<T>(
  order: CopyOrder,
  open: Connection,
  clusters: SavedClusters,
  use: (ends: CopyEnds) => Promise<T>,
): Promise<T> {
  const { cluster } = open.state
  if (order.direction === 'push') {
    if (cluster) throw invalid('A push starts from a directory')
    const settings = clusters.settingsOf(order.cluster)
    return use({ settings, password: await clusters.passwordFor(settings), directory: open })
  }
  if (!cluster) throw invalid('A pull starts from a cluster')
  const password = await clusters.passwordFor(cluster)
  const directory = await connectToDirectory(order.directory, true, UNHEARD)
  return use({ settings: cluster, password, directory }).finally(() => directory.close())
}

export function previewCopy(
  order: CopyOrder,
  open: Connection,
  clusters: SavedClusters,
  control: CopyControl,
): Promise<CopyPreview> {
  return withEnds(order, open, clusters, (ends) => previewOnWorker(order.direction, order.request, ends, control))
}

export function runCopy(
  order: CopyOrder,
  open: Connection,
  clusters: SavedClusters,
  control: CopyControl,
): Promise<CopyResult> {
  return withEnds(order, open, clusters, (ends) => copyOnWorker(order.direction, order.request, ends, control))
}
