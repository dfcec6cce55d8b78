import { defineStore } from 'pinia'
import { computed, effectScope, ref, shallowReactive, shallowRef, watch, type ComputedRef, type Ref } from 'vue'
import type { Plan } from '../../src-engine/plan'
import { useSessionStore } from '../common'
import { PlanDesk } from '../explain'
import { ScriptRun } from '../results'
import type { Draft } from '../schema'
import { useWorkspaceStore, type Tab } from '../workspace'

/** What is saved of a console. */
interface ConsoleState {
  readonly text?: string
  readonly keyspace?: string
}

export interface ConsoleTab {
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
  /** Absent while another screen is shown. */
  readonly active: ComputedRef<ConsoleTab | undefined>
  historyOpen: Ref<boolean>
  cursor: Ref<{ line: number; column: number }>
  /** How many runs have ended. */
  runCount: Ref<number>
  consoleOf(tab: Tab): ConsoleTab
  add(): void
  /** Shows the tab that has the draft's text already, or else a new one in place of an empty one. */
  openDraft(draft: Draft): void
  execute(tab: ConsoleTab, text: string): Promise<void>
  explain(tab: ConsoleTab, cql: string, analyze: boolean): void
  /** Shows the plan that one of the tab's EXPLAIN statements gave. */
  showPlan(tab: ConsoleTab, plan: Plan): void
}

function createConsole(tab: Tab): ConsoleTab {
  const { text = '', keyspace } = (tab.state ?? {}) as ConsoleState
  const keptText = tab.unsaved ? undefined : text
  const created: ConsoleTab = shallowReactive({
    text,
    keyspace,
    keptText,
    run: undefined,
    plans: PlanDesk.create(),
    pane: 'results',
  })
  // The watchers live as long as the tab, whichever component first asks for its console.
  effectScope(true).run(() => {
    watch([(): string => created.text, (): unknown => created.keyspace, (): unknown => created.keptText], () => {
      tab.state = { text: created.text, keyspace: created.keyspace } satisfies ConsoleState
      const kept = created.text.trim() === '' || created.text === created.keptText
      tab.unsaved = kept ? undefined : 'This discards the text in the tab. What you have run stays in the history.'
    })
    watch(
      () => workOf(created),
      (work, _, onCleanup) => work && onCleanup(tab.track(work)),
      { flush: 'sync' },
    )
  })
  return created
}

/** What the tab is running: a script, or some work on its plans. */
export function workOf({ run, plans }: ConsoleTab): ScriptRun | PlanDesk['task'] {
  return run?.running ? run : plans.task
}

/** The tabs that are consoles. */
export const useTabsStore = defineStore('tabs', (): TabsStore => {
  const session = useSessionStore()
  const workspace = useWorkspaceStore()
  const consoles = new WeakMap<Tab, ConsoleTab>()
  const active = computed(() =>
    workspace.active?.subject.screen === 'console' ? consoleOf(workspace.active) : undefined,
  )
  const runCount = ref(0)

  function consoleOf(tab: Tab): ConsoleTab {
    const known = consoles.get(tab) ?? createConsole(tab)
    consoles.set(tab, known)
    return known
  }

  function add(): void {
    const shown = workspace.active?.subject
    const keyspace = shown && 'keyspace' in shown ? shown.keyspace : active.value?.keyspace
    workspace.open({ screen: 'console' }, { state: { keyspace } satisfies ConsoleState })
  }

  function openDraft({ title, text, keyspace, run }: Draft): void {
    const empty = active.value?.text === '' && !active.value.run && !active.value.plans.shown
    workspace.active =
      workspace.all.find(
        (tab: Tab) =>
          tab.subject.screen === 'console' && consoleOf(tab).text === text && consoleOf(tab).keyspace === keyspace,
      ) ??
      workspace.open(
        { screen: 'console' },
        { title, state: { text, keyspace }, replace: empty ? workspace.active : undefined },
      )
    if (run) void execute(consoleOf(workspace.active), text)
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
    active,
    historyOpen: ref(false),
    cursor: shallowRef({ line: 1, column: 1 }),
    runCount,
    consoleOf,
    add,
    openDraft,
    execute,
    explain,
    showPlan,
  }
})
