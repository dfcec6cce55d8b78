import { onActivated, onDeactivated, onUnmounted, watch } from 'vue'
import { onHostEvent } from '../host'
import type { Tab } from './tab'
import { useWorkspaceStore } from './workspace-store'

/** A script's writes come in bursts, and the rows are read again after the last. */
const QUIET_MILLISECONDS = 250

const WRITE = /^(insert|update|delete|begin|truncate|copy)\b/i

/** It errs towards true, since that costs only a reading. */
function mayWrite(cql: string, table: string): boolean {
  return WRITE.test(cql) && cql.toLowerCase().includes(table.toLowerCase())
}

/** Calls `refresh` when the screen is shown again, and when a script or an import may have written to the table. */
export function onTableWritten(table: () => string, refresh: () => void): void {
  const workspace = useWorkspaceStore()
  let isHidden = false
  let timer: ReturnType<typeof setTimeout> | undefined

  function refreshSoon(): void {
    clearTimeout(timer)
    timer = setTimeout(() => isHidden || refresh(), QUIET_MILLISECONDS)
  }

  const unsubscribe = onHostEvent((event) => {
    if (event.kind === 'script-updated' && event.update.steps.some(({ cql }) => mayWrite(cql, table()))) refreshSoon()
  })
  watch(
    () => workspace.running.filter(({ subject }: Tab) => subject.screen === 'import').length,
    (now, before) => now < before && refreshSoon(),
  )
  onDeactivated(() => (isHidden = true))
  onActivated(() => {
    clearTimeout(timer)
    if (isHidden) refresh()
    isHidden = false
  })
  onUnmounted(() => {
    clearTimeout(timer)
    unsubscribe()
  })
}
