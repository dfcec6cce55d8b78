import { computed, shallowRef, watch, type ComputedRef, type Ref } from 'vue'
import { toErrorData } from '../../src-engine/errors'
import { countOf } from '../../src-engine/plan'
import type { ChangeRequest, ChangeVerdict } from '../../src-engine/query/browse/model'
import type { TableDefinition } from '../../src-engine/schema'
import { ask } from '../common'
import type { TabOf } from '../workspace'
import { lineCount } from './change-lines'
import type { Changes } from './change-set'

/** What a rows tab keeps across a restart. */
interface SavedChanges {
  readonly tableId: number
  readonly changes: Changes
}

export interface Preview {
  readonly cql: string
  /** By the id of a change. */
  readonly verdicts: ReadonlyMap<string, ChangeVerdict>
  /** Why none of the changes can be applied. */
  readonly error?: string
}

export interface PendingChanges {
  readonly all: ComputedRef<Changes>
  /** False once the table that they were made for has been dropped, even if another has its name. */
  readonly fitTable: ComputedRef<boolean>
  readonly preview: Ref<Preview>
  readonly applying: Ref<boolean>
  /** Why the last attempt to apply them failed. */
  readonly failure: Ref<string | undefined>
  readonly canUndo: ComputedRef<boolean>
  /** Has no effect while they are being applied. */
  set(changes: Changes): void
  undo(): void
  check(): Promise<void>
  /** Gives the warnings, or undefined if nothing was applied. The changes then stay. */
  apply(): Promise<string[] | undefined>
}

const NO_PREVIEW: Preview = { cql: '', verdicts: new Map() }
const UNDO_STEPS = 100

export function usePendingChanges(tab: TabOf<'rows'>, table: Ref<TableDefinition | undefined>): PendingChanges {
  const saved = computed(() => tab.state as SavedChanges | undefined)
  const all = computed(() => saved.value?.changes ?? [])
  const earlier = shallowRef<readonly (SavedChanges | undefined)[]>([])
  const preview = shallowRef(NO_PREVIEW)
  const applying = shallowRef(false)
  const failure = shallowRef<string>()

  function save(state: SavedChanges | undefined): void {
    tab.state = state
    tab.unsaved = state && `${countOf(lineCount(state.changes), 'pending change')} will be lost.`
    failure.value = undefined
  }

  function set(changes: Changes): void {
    const tableId = saved.value?.tableId ?? table.value?.id
    if (applying.value || tableId === undefined) return
    earlier.value = [...earlier.value.slice(-UNDO_STEPS), saved.value]
    save(changes.length > 0 ? { tableId, changes } : undefined)
  }

  function undo(): void {
    if (applying.value || earlier.value.length === 0) return
    save(earlier.value.at(-1))
    earlier.value = earlier.value.slice(0, -1)
  }

  function requestOf({ tableId, changes }: SavedChanges): ChangeRequest {
    const { keyspace, table } = tab.subject
    return { keyspace, table, tableId, changes: changes.map(({ kind, key, cells }) => ({ kind, key, cells })) }
  }

  async function check(): Promise<void> {
    const asked = saved.value
    if (!asked) return void (preview.value = NO_PREVIEW)
    const answer = await ask('planChanges', requestOf(asked)).then(
      ({ cql, verdicts }) => ({ cql, verdicts: new Map(asked.changes.map(({ id }, place) => [id, verdicts[place]])) }),
      (error: unknown) => ({ ...NO_PREVIEW, error: toErrorData(error).message }),
    )
    if (asked === saved.value) preview.value = answer
  }

  async function apply(): Promise<string[] | undefined> {
    const asked = saved.value
    if (!asked || applying.value) return undefined
    applying.value = true
    try {
      const warnings = await tab.perform((task) => task.ask('applyChanges', requestOf(asked), 'Applying the changes…'))
      earlier.value = []
      save(undefined)
      return warnings
    } catch (error) {
      const { code, message } = toErrorData(error)
      const isRefusal = code === 'invalid' || code === 'cancelled'
      failure.value = `${isRefusal ? 'Nothing was applied.' : 'Refresh to see whether the changes were applied.'} ${message}`
      await check()
      return undefined
    } finally {
      applying.value = false
    }
  }

  watch(saved, check, { immediate: true })
  return {
    all,
    fitTable: computed(() => (saved.value?.tableId ?? table.value?.id) === table.value?.id),
    preview,
    applying,
    failure,
    canUndo: computed(() => earlier.value.length > 0),
    set,
    undo,
    check,
    apply,
  }
}
