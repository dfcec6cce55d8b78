import { computed, shallowRef, watch, type ComputedRef, type Ref } from 'vue'
import type { ErrorData } from '../../src-engine/errors'
import type { SSTablesPlan, SSTablesRequest } from '../../src-engine/query/calls/sstables-api'
import { plain, type Task } from '../common'
import { useWork } from '../workspace'
import { obstacleIn, requestOf, type SourceForm } from './source-form'

const TYPING_MILLISECONDS = 150

export interface LivePlan {
  /** The last one stays while the next is made. */
  readonly plan: Ref<SSTablesPlan | undefined>
  readonly task: Ref<Task | undefined>
  readonly error: Ref<ErrorData | undefined>
  /** Whether the plan is that of the form as it stands, and can run. */
  readonly ready: ComputedRef<boolean>
  refresh(): Promise<void>
}

/** Previews the form, again at each change. Nothing is asked for while it is undefined or has no folder. */
export function usePlan(
  form: () => SourceForm | undefined,
  preview: (task: string, request: SSTablesRequest) => Promise<SSTablesPlan>,
): LivePlan {
  const { task, error, run, stop } = useWork(undefined)
  const plan = shallowRef<SSTablesPlan>()
  const planned = shallowRef<string>()
  const wanted = computed(() => JSON.stringify(form()))

  async function refresh(): Promise<void> {
    const asked = form()
    planned.value = undefined
    if (!asked?.paths.length) return void (stop(), (plan.value = error.value = undefined))
    const made = await run(async (running) => {
      if (plan.value) await new Promise((resolve) => setTimeout(resolve, TYPING_MILLISECONDS))
      return running.call('Reading the folders…', (id) => preview(id, plain(requestOf(asked))))
    })
    if (made || error.value) plan.value = made
    if (made) planned.value = JSON.stringify(asked)
  }

  watch(wanted, refresh, { immediate: true })
  const ready = computed(() => plan.value !== undefined && planned.value === wanted.value && !obstacleIn(plan.value))
  return { plan, task, error, ready, refresh }
}
