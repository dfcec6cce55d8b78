import type { WorkbenchEvent } from './api'
import type { Log } from './log'
import type { RunningTasks } from './running-tasks'
import type { SavedClusters } from './saved-clusters'
import type { UserStore } from './user-store'

/** What the parts of a workbench share. */
export interface WorkbenchContext {
  readonly store: UserStore
  readonly clusters: SavedClusters
  readonly tasks: RunningTasks
  readonly log: Log | undefined
  /** Tells the screens that are attached, if any are. */
  readonly notify: (event: WorkbenchEvent) => void
}
