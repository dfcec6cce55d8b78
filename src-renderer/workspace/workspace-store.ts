import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch, type ComputedRef, type Ref } from 'vue'
import { toErrorData } from '../../src-engine/errors'
import type { SavedTab, Workspace } from '../../src-main/workbench/api'
import { plain, useSessionStore } from '../common'
import { api } from '../host'
import { identityOf, titleOf, type Subject } from './subject'
import { Tab } from './tab'

export interface OpenOptions {
  readonly title?: string
  readonly state?: unknown
  /** The tab whose place the new one takes. It is closed without a question. */
  readonly replace?: Tab
}

interface WorkspaceStore {
  all: Ref<readonly Tab[]>
  active: Ref<Tab | undefined>
  readonly running: ComputedRef<Tab[]>
  restore(location: string, workspace: Workspace): void
  /** Shows the tab that has this subject already, or else a new one. */
  open(subject: Subject, options?: OpenOptions): Tab
  /** Asks nothing, and cancels what the tab is running. Closing the last tab opens an empty console. */
  close(tab: Tab): void
}

/** Tabs with this many characters in all are too costly to save at every keystroke. */
const LONG_TEXT = 100_000
const RETRY_MILLISECONDS = 5000
const LONG_TEXT_SAVE_MILLISECONDS = 1000

/** The window's tabs. They are saved as they change, since a browser can quit without notice. */
export const useWorkspaceStore = defineStore('workspace', (): WorkspaceStore => {
  const session = useSessionStore()
  const location = ref<string>()
  const all = shallowRef<readonly Tab[]>([])
  const active = shallowRef<Tab>()
  const running = computed(() => all.value.filter((tab: Tab) => tab.running.length > 0))

  const workspace = computed((): Workspace => ({
    tabs: all.value.map(({ id, title, subject, state, unsaved }: Tab): SavedTab => ({
      id,
      title,
      subject,
      state,
      unsaved,
    })),
    activeTab: active.value?.id,
  }))

  let delayed: ReturnType<typeof setTimeout> | undefined
  let savedLength = 0
  /** One that fails, as on a full disk, is told once, and tried again until it works. */
  function save(report: (error: unknown) => void = session.report): void {
    clearTimeout(delayed)
    delayed = undefined
    const json = JSON.stringify(workspace.value)
    savedLength = json.length
    const saved = location.value
    if (!saved) return
    api.saveWorkspace({ location: saved, workspace: JSON.parse(json) as Workspace }).catch((error: unknown) => {
      report(error)
      if (toErrorData(error).code === 'io' && location.value === saved)
        delayed ??= setTimeout(() => save(() => undefined), RETRY_MILLISECONDS)
    })
  }
  function flush(): void {
    if (delayed !== undefined) save()
  }
  watch(workspace, () => {
    if (savedLength < LONG_TEXT) save()
    else delayed ??= setTimeout(save, LONG_TEXT_SAVE_MILLISECONDS)
  })
  watch(() => session.busy, flush, { flush: 'sync' })
  addEventListener('beforeunload', flush)

  function freeTitle(subject: Subject): string {
    if (subject.screen !== 'console') return titleOf(subject)
    let number = 1
    while (all.value.some(({ title }: Tab) => title === `Query ${number}`)) number++
    return `Query ${number}`
  }

  function open(subject: Subject, { title = freeTitle(subject), state, replace }: OpenOptions = {}): Tab {
    const identity = identityOf(subject)
    let tab = all.value.find((other: Tab) => identity !== undefined && identityOf(other.subject) === identity)
    if (!tab) {
      tab = Tab.of({ id: crypto.randomUUID(), title, subject: plain(subject), state })
      const place = replace ? all.value.indexOf(replace) : -1
      all.value = all.value.toSpliced(place < 0 ? all.value.length : place, 0, tab)
    }
    active.value = tab
    if (replace && replace !== tab) close(replace)
    return tab
  }

  function restore(opened: string, { tabs, activeTab }: Workspace): void {
    flush()
    location.value = opened
    all.value = tabs.map(Tab.of)
    active.value = all.value.find(({ id }: Tab) => id === activeTab) ?? all.value.at(0)
    if (!active.value) open({ screen: 'console' })
  }

  function close(tab: Tab): void {
    tab.cancel()
    const place = all.value.indexOf(tab)
    all.value = all.value.filter((other: Tab) => other !== tab)
    if (all.value.length === 0) open({ screen: 'console' })
    else if (active.value === tab) active.value = all.value[Math.min(place, all.value.length - 1)]
  }

  return { all, active, running, restore, open, close }
})
