import { shallowRef, watch, type Ref } from 'vue'
import { printQualifiedName } from '../../src-engine/cql'
import { cancelled, toErrorData, type ErrorData } from '../../src-engine/errors'
import type { TableDefinition } from '../../src-engine/schema'
import type { Running, Task } from '../common'
import { enginePages, GridModel, PAGE_SIZE, PagedRows, RowSelection, type RowOverlay } from '../results'
import type { TabOf } from '../workspace'

/** A reading of a table, whose columns are those of `table`. */
export interface Reading {
  /** Changes when the grid must be made anew. */
  readonly key: string
  readonly table: TableDefinition
  readonly model: GridModel
}

export interface TableRows {
  readonly reading: Ref<Reading | undefined>
  readonly loading: Ref<Task | undefined>
  readonly error: Ref<ErrorData | undefined>
  /** Reads the rows again. While the filter and the columns are the same, the view stays where it is. */
  load(): Promise<void>
}

/** The filter is a list of conditions, and may go on to, or start at, a later clause of a SELECT. */
export function selectOf(table: TableDefinition, filter: string = ''): string {
  const hasKeyword = /^((where|order\s+by|per\s+partition|limit|allow\s+filtering)\b|$)/i.test(filter)
  return `SELECT * FROM ${printQualifiedName(table)} ${hasKeyword ? '' : 'WHERE '}${filter}`.trim()
}

export function useTableRows(
  tab: TabOf<'rows'>,
  table: Ref<TableDefinition | undefined>,
  overlayOf: (table: TableDefinition) => RowOverlay,
): TableRows {
  const reading = shallowRef<Reading>()
  const loading = shallowRef<Task>()
  const error = shallowRef<ErrorData>()

  async function read(task: Task, definition: TableDefinition): Promise<void> {
    const query = { cql: selectOf(definition, tab.subject.filter) }
    const key = JSON.stringify([query, definition.id, definition.columns])
    const first = await task.ask('readPage', { ...query, pageSize: PAGE_SIZE }, 'Reading rows…')
    const pages = new PagedRows(enginePages(query, first.result.columns), first)
    const kept = reading.value?.key === key ? reading.value.model : undefined
    if (kept) await catchUp(task, pages, kept.storedIndex(kept.lastInView))
    if (task.cancelling) throw cancelled()
    reading.value?.model.pages.stop()
    if (kept) Object.assign(kept, { pages, selection: RowSelection.NONE })
    else reading.value = { key, table: definition, model: GridModel.of(query, pages, overlayOf(definition)) }
  }

  async function load(): Promise<void> {
    loading.value?.cancel()
    const definition = table.value
    if (!definition) return void (reading.value = undefined)
    await tab.perform(async (task) => {
      loading.value = task
      error.value = undefined
      await read(task, definition).catch((cause: unknown) => {
        if (loading.value !== task) return
        error.value = toErrorData(cause)
        if (
          error.value.code !== 'cancelled' ||
          reading.value?.model.query.cql !== selectOf(definition, tab.subject.filter)
        )
          reading.value = undefined
      })
      if (loading.value === task) loading.value = undefined
    })
  }

  watch(
    () => reading.value?.model.pages.seeking.value !== undefined,
    (seeking, _, onCleanup) => {
      const pages = reading.value?.model.pages
      if (seeking && pages) onCleanup(tab.track(asRunning(pages)))
    },
  )
  watch(() => JSON.stringify([table.value?.id, table.value?.columns, tab.subject.filter]), load, { immediate: true })
  return { reading, loading, error, load }
}

async function catchUp(task: Task, pages: PagedRows, row: number): Promise<void> {
  const unwatch = watch(
    () => task.cancelling,
    () => pages.stop(),
  )
  await pages.reach(row + 1)
  unwatch()
}

function asRunning(pages: PagedRows): Running {
  return {
    startedAt: performance.now(),
    get progress(): Running['progress'] {
      return { activity: 'Counting rows…', fraction: pages.seeking.value?.fraction }
    },
    cancelling: false,
    cancel: () => pages.stop(),
  }
}
