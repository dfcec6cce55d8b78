import { computed, reactive, ref, shallowRef, watch, watchEffect } from 'vue'
import { quoteName } from '../../src-engine/cql'
import { toErrorData } from '../../src-engine/errors'
import { listOf } from '../../src-engine/plan'
import { sameData } from '../../src-engine/schema'
import type { ConnectionState } from '../../src-main/workbench/api'
import { plain, useConfirm, type Task } from '../common'
import { titleOf, useSavedState, type Tab } from '../workspace'
import { failureText } from './model/outcome'
import { isRunnable, scriptOf, type Remark, type Review } from './model/review'
import type { Rules } from './model/rules'

interface Named {
  readonly name: string
}

/** What a tab keeps. `design` differs from `base` by the user's edits. */
export interface DesignState<Design> {
  readonly base: Design
  readonly design: Design
  /** The script that created it. */
  readonly ran?: string
}

/** A form and its run. Its fields are reactive. */
export interface Designer<Design extends Named = Named> {
  /** "table", "type" */
  readonly what: string
  readonly altering: boolean
  /** It is replaced, never changed. */
  design: Design
  readonly review: Review
  /** `created` and `gone` show in place of the form. */
  readonly phase: 'editing' | 'created' | 'gone'
  readonly script: string
  readonly edited: boolean
  readonly task: Task | undefined
  /** On the last run, or on a change of the schema. It goes at the next edit. */
  readonly news: { readonly tone: Exclude<Remark['tone'], 'missing'>; readonly message: string } | undefined
  edit(change: Partial<Design>): void
  apply(): Promise<void>
  revert(): void
}

/** A longer list of names goes into the question's text. */
const LONGEST_TITLE = 40
const NOTHING: Review = { steps: [], remarks: [] }

export function useDesigner<Design extends Named>(
  screen: { readonly tab: Tab; readonly connection: ConnectionState },
  rules: Rules<Design>,
): Designer<Design> {
  const { tab } = screen
  const { what } = rules
  const schema = computed(() => screen.connection.schema)
  const confirm = useConfirm()
  const altering = rules.kind === 'alter'
  const stored = computed(() => (altering ? rules.stored(schema.value) : undefined))
  const state = useSavedState<DesignState<Design>>(tab, () => unedited(stored.value ?? rules.start(schema.value)))
  const task = shallowRef<Task>()
  const news = ref<Designer['news']>()

  const design = computed({
    get: () => state.value.design,
    set: (changed: Design): void => {
      state.value = { base: state.value.base, design: plain(changed) }
      news.value = undefined
    },
  })
  const review = computed((): Review => {
    if (!altering) return rules.review(schema.value, design.value)
    return stored.value ? rules.review(schema.value, design.value, stored.value) : NOTHING
  })
  const phase = computed((): Designer['phase'] => {
    if (altering) return stored.value ? 'editing' : 'gone'
    return state.value.ran !== undefined && rules.exists(schema.value, design.value) ? 'created' : 'editing'
  })
  const script = computed(() => (phase.value === 'created' && state.value.ran) || scriptOf(review.value))
  const edited = computed(() => phase.value !== 'created' && !sameData(state.value.base, design.value))

  function unedited(base: Design): DesignState<Design> {
    return { base: plain(base), design: plain(base) }
  }

  function follow(live: Design | undefined): void {
    const { base } = state.value
    if (!live || !altering || sameData(live, base)) return
    if (edited.value && !task.value && news.value?.tone !== 'error') {
      news.value = { tone: 'note', message: `The ${what} has changed meanwhile. Your edits now apply to it as it is.` }
    }
    state.value = plain({ base: live, design: rules.rebase(base, design.value, live) })
  }

  async function mayDrop(): Promise<boolean> {
    const names = review.value.steps.flatMap(({ drops }) => (drops === undefined ? [] : quoteName(drops)))
    if (names.length === 0) return true
    const [columns, their] = names.length === 1 ? ['column', 'Its'] : ['columns', 'Their']
    const isLong = listOf(names).length > LONGEST_TITLE && names.length > 1
    return confirm({
      title: isLong ? `Drop ${names.length} columns?` : `Drop the ${columns} ${listOf(names)}?`,
      content: `${isLong ? `The values of ${listOf(names)}` : `${their} values`} in every row of ${quoteName(design.value.name)} are deleted. This cannot be undone.`,
      yes: `Drop the ${columns}`,
      destructive: true,
    })
  }

  async function run(started: Task, text: string): Promise<void> {
    const total = review.value.steps.length
    task.value = started
    news.value = undefined
    try {
      await started.runScript(text, `${altering ? 'Altering' : 'Creating'} ${design.value.name}…`)
      state.value = stored.value ? unedited(stored.value) : { ...state.value, ran: text }
      if (altering) news.value = { tone: 'note', message: `The ${what} is altered.` }
    } catch (error) {
      news.value = { tone: 'error', message: failureText(toErrorData(error), started.steps.length, total) }
    }
    task.value = undefined
  }

  async function apply(): Promise<void> {
    const text = script.value
    const ready = (): boolean => !task.value && phase.value === 'editing' && isRunnable(review.value)
    // The schema can change while the question is open, and then the answer is to another script.
    if (ready() && (await mayDrop()) && ready() && text === script.value) await tab.perform((one) => run(one, text))
  }

  watch(stored, follow, { immediate: true })
  watchEffect(() => {
    tab.unsaved = edited.value
      ? altering
        ? `The changes to the ${what} have not been applied.`
        : `The ${what} has not been created.`
      : undefined
  })
  watch(phase, (now) => (tab.title = now === 'created' ? `Created ${design.value.name}` : titleOf(tab.subject)))

  return reactive({
    what,
    altering,
    design,
    review,
    phase,
    script,
    edited,
    task,
    news,
    apply,
    edit: (change: Partial<Design>): void => void (design.value = { ...design.value, ...change }),
    revert: (): void => void (design.value = state.value.base),
  }) as Designer<Design>
}
