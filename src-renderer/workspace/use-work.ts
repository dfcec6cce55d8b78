import { onScopeDispose, shallowRef, type Ref } from 'vue'
import { toErrorData, type ErrorData } from '../../src-engine/errors'
import { Task, useSessionStore } from '../common'
import type { Tab } from './tab'
import { useWorkspaceStore } from './workspace-store'

interface Work {
  readonly task: Ref<Task | undefined>
  /** How the last run failed, or that it was cancelled. */
  readonly error: Ref<ErrorData | undefined>
  /** Gives undefined if it fails, or if a later run or `stop` has cancelled it. `quiet` keeps it out of the status bar. */
  run<T>(steps: (task: Task) => Promise<T>, quiet?: boolean): Promise<T | undefined>
  /** Cancels the run, and ignores how it ends. */
  stop(): void
}

/** The work of one part of a screen, of which only the latest counts. */
export function useWork(tab: Tab | undefined): Work {
  const task = shallowRef<Task>()
  const error = shallowRef<ErrorData>()

  function stop(): void {
    task.value?.cancel()
    task.value = undefined
  }

  async function run<T>(steps: (task: Task) => Promise<T>, quiet: boolean = false): Promise<T | undefined> {
    stop()
    const own = (task.value = Task.start())
    const untrack = quiet ? undefined : tab?.track(own)
    error.value = undefined
    try {
      const outcome = await steps(own)
      return task.value === own ? outcome : undefined
    } catch (cause) {
      if (task.value === own) error.value = toErrorData(cause)
      return undefined
    } finally {
      untrack?.()
      if (task.value === own) task.value = undefined
    }
  }

  onScopeDispose(stop)
  return { task, error, run, stop }
}

/** A dialog's work counts as that of the tab behind it, if there is one, so that quitting asks first. */
export function useDialogWork(): Work {
  return useWork(useSessionStore().connection && useWorkspaceStore().active)
}
