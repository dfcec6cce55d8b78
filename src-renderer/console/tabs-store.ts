import { defineStore } from 'pinia'
import { computed, ref, shallowReactive, shallowRef, watch, type ComputedRef, type Ref } from 'vue'
import type { Plan } from '../../src-engine/plan'
import type { SavedTab, Workspace } from '../../src-main/workbench/api'
import { useSessionStore } from '../common'
import { PlanDesk } from '../explain'
import { api } from '../host'
import { ScriptRun } from '../results'
import type { Draft } from '../schema'

export interface ConsoleTab {
  readonly id: string
  title: string
  text: string
  /** For names without one. USE changes it. */
  keyspace: string | undefined
  run: ScriptRun | undefined
  readonly plans: PlanDesk
  /** What lies under the editor. */
  pane: 'results' | 'plans'
  /** A text that can be had again, from the history or the schema. A tab that holds it closes without a question. */
  keptText?: string
}

interface TabsStore {
  all: Ref<readonly ConsoleTab[]>
  active: Ref<ConsoleTab | undefined>
  readonly running: ComputedRef<ConsoleTab[]>
  cursor: Ref<{ line: number; column: number }>
  /** How many runs have ended. */
  runCount: Ref<number>
  restore(location: string, workspace: Workspace): void
  add(): void
  /** Shows the tab that has the draft's text already, or else a new one in place of an empty one. */
  openDraft(draft: Draft): void
  close(tab: ConsoleTab): void
  execute(tab: ConsoleTab, text: string): Promise<void>
  explain(tab: ConsoleTab, cql: string, analyze: boolean): void
  /** Shows the plan that one of the tab's EXPLAIN statements gave. */
  showPlan(tab: ConsoleTab, plan: Plan): void
}

/** Tabs with this many characters in all are too costly to save at every keystroke. */
const LONG_TEXT = 100_000
const LONG_TEXT_SAVE_MILLISECONDS = 1000

function createTab({ id, title, text, keyspace }: SavedTab): ConsoleTab {
  return shallowReactive({ id, title, text, keyspace, run: undefined, plans: PlanDesk.create(), pane: 'results' })
}

/** What the tab is running: a script, or some work on its plans. */
export function workOf({ run, plans }: ConsoleTab): ScriptRun | PlanDesk['task'] {
  return run?.running ? run : plans.task
}

/** The console's tabs. They are saved as they change, since a browser can quit without notice. */
export const useTabsStore = defineStore('tabs', (): TabsStore => {
  const session = useSessionStore()
  const location = ref<string>()
  const all = shallowRef<readonly ConsoleTab[]>([])
  const active = shallowRef<ConsoleTab>()
  const running = computed(() => all.value.filter(workOf))
  const runCount = ref(0)

  const workspace = computed((): Workspace => ({
    tabs: all.value.map(({ id, title, text, keyspace }: ConsoleTab) => ({ id, title, text, keyspace })),
    activeTab: active.value?.id,
  }))

  let delayed: ReturnType<typeof setTimeout> | undefined
  function save(): void {
    clearTimeout(delayed)
    delayed = undefined
    if (location.value)
      api.saveWorkspace({ location: location.value, workspace: workspace.value }).catch(session.report)
  }
  function flush(): void {
    if (delayed !== undefined) save()
  }
  watch(workspace, ({ tabs }: Workspace) => {
    const length = tabs.reduce((sum: number, { text }: SavedTab) => sum + text.length, 0)
    if (length < LONG_TEXT) save()
    else delayed ??= setTimeout(save, LONG_TEXT_SAVE_MILLISECONDS)
  })
  watch(() => session.busy, flush, { flush: 'sync' })
  addEventListener('beforeunload', flush)

  function show(tab: ConsoleTab, replaced?: ConsoleTab): void {
    all.value = replaced ? all.value.with(all.value.indexOf(replaced), tab) : [...all.value, tab]
    active.value = tab
  }

  function add(): void {
    let number = 1
    while (all.value.some(({ title }: ConsoleTab) => title === `Query ${number}`)) number++
    show(createTab({ id: crypto.randomUUID(), title: `Query ${number}`, text: '', keyspace: active.value?.keyspace }))
  }

  function restore(opened: string, { tabs, activeTab }: Workspace): void {
    flush()
    location.value = opened
    all.value = tabs.map(createTab)
    active.value = all.value.find(({ id }: ConsoleTab) => id === activeTab) ?? all.value.at(0)
    if (!active.value) add()
  }

  function openDraft({ title, text, keyspace, run }: Draft): void {
    let tab = all.value.find((other: ConsoleTab) => other.text === text && other.keyspace === keyspace)
    if (!tab) {
      tab = createTab({ id: crypto.randomUUID(), title, text, keyspace })
      tab.keptText = text
      show(tab, active.value?.text === '' && !active.value.run && !active.value.plans.shown ? active.value : undefined)
    }
    active.value = tab
    if (run) void execute(tab, text)
  }

  function close(tab: ConsoleTab): void {
    tab.run?.cancel()
    tab.plans.task?.cancel()
    const place = all.value.indexOf(tab)
    all.value = all.value.filter((other: ConsoleTab) => other !== tab)
    if (all.value.length === 0) add()
    else if (active.value === tab) active.value = all.value[Math.min(place, all.value.length - 1)]
  }

  async function execute(tab: ConsoleTab, text: string): Promise<void> {
    const run = ScriptRun.of(text)
    if (workOf(tab) || run.statements.length === 0) return
    tab.run?.cancel()
    tab.run = run
    tab.pane = 'results'
    if (text.trim() === tab.text.trim()) tab.keptText = tab.text
    const before = tab.keyspace
    const after = await run.execute(before, session.preferences.cluster)
    if (after !== before) tab.keyspace = after
    runCount.value++
    const plan = run.error ? undefined : run.results.at(-1)?.step.result.plan
    if (plan) showPlan(tab, plan)
  }

  function explain(tab: ConsoleTab, cql: string, analyze: boolean): void {
    if (workOf(tab)) return
    tab.pane = 'plans'
    void tab.plans.explain(cql, tab.keyspace, { analyze })
  }

  function showPlan(tab: ConsoleTab, plan: Plan): void {
    const known = tab.plans.entries.find((entry) => entry.plan === plan)
    if (known) tab.plans.show(known)
    else tab.plans.add({ plan })
    tab.plans.view = 'plan'
    tab.pane = 'plans'
  }

  return {
    all,
    active,
    running,
    cursor: shallowRef({ line: 1, column: 1 }),
    runCount,
    restore,
    add,
    openDraft,
    close,
    execute,
    explain,
    showPlan,
  }
})
