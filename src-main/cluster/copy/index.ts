// These run on the calling thread. The hosts use `on-worker.ts`.
import { fromErrorData, invalid, toErrorData } from '../../../src-engine/errors'
import { checkWritable } from '../read-only'
import type { ClusterSettings } from '../settings'
import { Checkpoint } from './checkpoint'
import { ClusterSide } from './cluster-side'
import { Copy } from './copy'
import { directorySide, type OpenDirectory } from './directory-side'
import type { CopyPreview, CopyRequest, CopyResult, Direction } from './model'
import { copyRequestShape } from './request-shape'
import type { CopyControl } from './side'

export type { CopyControl, OpenDirectory }

export interface CopyEnds {
  /** A copy makes a connection of its own, and closes it. */
  readonly settings: ClusterSettings
  readonly password: string | undefined
  /** It stays open, and may be used meanwhile. */
  readonly directory: OpenDirectory
}

/** Never writes to the cluster. Every failure, here and below, is a `SibylError`. */
export function pull(request: CopyRequest, ends: CopyEnds, control: CopyControl): Promise<CopyResult> {
  return planned('pull', request, ends, control, (copy) => copy.run())
}

export async function push(request: CopyRequest, ends: CopyEnds, control: CopyControl): Promise<CopyResult> {
  checkWritable(ends.settings)
  return planned('push', request, ends, control, (copy) => copy.run(), true)
}

export function previewPull(request: CopyRequest, ends: CopyEnds, control: CopyControl): Promise<CopyPreview> {
  return planned('pull', request, ends, control, (copy) => copy.preview())
}

/** Works on a read-only connection too. */
export function previewPush(request: CopyRequest, ends: CopyEnds, control: CopyControl): Promise<CopyPreview> {
  return planned('push', request, ends, control, (copy) => copy.preview())
}

async function planned<T>(
  direction: Direction,
  given: CopyRequest,
  { settings, password, directory }: CopyEnds,
  control: CopyControl,
  use: (copy: Copy) => Promise<T>,
  writesToCluster: boolean = false,
): Promise<T> {
  const { data: request, error } = copyRequestShape.safeParse(given)
  if (!request) throw invalid(error.issues[0].message)
  control.onProgress({ activity: 'Reading the schemas' })
  const cluster = await ClusterSide.connect({ ...settings, readOnly: !writesToCluster }, password, control.signal)
  try {
    const local = directorySide(directory, control.signal)
    const [source, target] = direction === 'pull' ? [cluster, local] : [local, cluster]
    const nodes = await cluster.nodeIds()
    const checkpointOf = (targetId: string): Checkpoint =>
      Checkpoint.load(directory.state.location, ...nodes.map((node) => [direction, node, targetId]))
    return await use(await Copy.plan({ direction, source, target, checkpointOf }, request, control))
  } catch (failure) {
    throw fromErrorData(toErrorData(failure))
  } finally {
    await cluster.close()
  }
}
