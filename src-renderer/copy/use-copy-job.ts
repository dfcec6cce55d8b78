import { computed, ref, shallowRef, watch, type ComputedRef, type Ref } from 'vue'
import type { ErrorData } from '../../src-engine/errors'
import type { CopyOrder, CopyPreview, CopyRequest, CopyResult } from '../../src-main/workbench/cluster-api'
import type { Task } from '../common'
import { api } from '../host'
import { useWork, type Tab } from '../workspace'
import { tablesToConfirm } from './copy-form'

export interface CopyJob {
  /** Always of the order as it stands. */
  readonly preview: Ref<CopyPreview | undefined>
  readonly result: Ref<CopyResult | undefined>
  readonly restart: Ref<boolean>
  /** What the user has typed to confirm each table, by its name. */
  readonly typed: Ref<Map<string, string>>
  readonly toConfirm: ComputedRef<string[]>
  readonly unconfirmed: ComputedRef<string[]>
  readonly task: ComputedRef<Task | undefined>
  readonly isCopying: ComputedRef<boolean>
  readonly error: ComputedRef<ErrorData | undefined>
  look(): Promise<void>
  run(extra?: Partial<CopyRequest>): Promise<void>
}

/** One tab's pull or push: a preview, and then the run that it showed. */
export function useCopyJob(tab: Tab, order: () => CopyOrder | undefined): CopyJob {
  const looking = useWork(tab)
  const copying = useWork(tab)
  const preview = shallowRef<CopyPreview>()
  const result = shallowRef<CopyResult>()
  const restart = ref(false)
  const typed = ref(new Map<string, string>())
  /** Those of the last run, which hold for the runs that settle its doubts. */
  let confirmed: string[] = []

  const toConfirm = computed(() => {
    const asked = order()
    return asked && preview.value ? tablesToConfirm(preview.value, asked) : []
  })
  const unconfirmed = computed(() => toConfirm.value.filter((name: string) => typed.value.get(name) !== name))

  function orderWith(extra: Partial<CopyRequest>): CopyOrder | undefined {
    const asked = order()
    return asked && { ...asked, request: { ...asked.request, restart: restart.value, ...extra } }
  }

  function forget(): void {
    preview.value = result.value = copying.error.value = looking.error.value = undefined
    typed.value.clear()
  }

  async function refresh(): Promise<void> {
    const asked = orderWith({})
    if (!asked) return
    const seen = await looking.run((task) => task.call('Comparing the schemas…', (id) => api.previewCopy(id, asked)))
    preview.value = seen
  }

  async function run(extra: Partial<CopyRequest> = {}): Promise<void> {
    if (!result.value) confirmed = toConfirm.value.filter((name: string) => !unconfirmed.value.includes(name))
    const asked = orderWith({ confirmed, ...extra })
    if (!asked) return
    const before = JSON.stringify(order())
    const done = await copying.run((task) => task.call('Starting…', (id) => api.runCopy(id, asked)))
    if (JSON.stringify(order()) !== before) return
    restart.value = false
    result.value = done
    // What was written before it stopped changes what a run would do now.
    if (done) preview.value = undefined
    else if (copying.error.value) await refresh()
  }

  watch(
    () => JSON.stringify(order()),
    () => {
      restart.value = false
      forget()
    },
  )

  return {
    preview,
    result,
    restart,
    typed,
    toConfirm,
    unconfirmed,
    task: computed(() => copying.task.value ?? looking.task.value),
    isCopying: computed(() => copying.task.value !== undefined),
    error: computed(() => copying.error.value ?? looking.error.value),
    look: () => (forget(), refresh()),
    run,
  }
}
