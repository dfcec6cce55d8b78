import { onActivated, onDeactivated, onMounted, onUnmounted, shallowRef, type Ref } from 'vue'
import { toErrorData } from '../../src-engine/errors'
import type { StorageSubject } from '../../src-engine/query/calls/storage-api'
import type { StorageOverview } from '../../src-engine/query/inspect/model'
import { ask } from '../common'

const REFRESH_MILLISECONDS = 1000

interface CurrentOverview {
  readonly overview: Ref<StorageOverview | undefined>
  /** Why the last refresh failed. */
  readonly error: Ref<string | undefined>
  refresh(): Promise<void>
}

/** Keeps a table's overview current while the component is shown. */
export function useOverview(subject: StorageSubject): CurrentOverview {
  const overview = shallowRef<StorageOverview>()
  const error = shallowRef<string>()
  let isShown = false
  let timer: ReturnType<typeof setTimeout> | undefined

  async function refresh(): Promise<void> {
    try {
      overview.value = await ask('storageOverview', subject)
      error.value = undefined
    } catch (cause) {
      error.value = toErrorData(cause).message
    }
    clearTimeout(timer)
    if (isShown) timer = setTimeout(refresh, REFRESH_MILLISECONDS)
  }

  function show(): void {
    if (!isShown) void refresh()
    isShown = true
  }

  function hide(): void {
    isShown = false
    clearTimeout(timer)
  }

  onMounted(show)
  onActivated(show)
  onDeactivated(hide)
  onUnmounted(hide)
  return { overview, error, refresh }
}
