import { onActivated, onDeactivated, onUnmounted } from 'vue'
import { onHostEvent } from '../host'

/**
 * Calls `refresh` whenever stored rows may have changed behind a screen: another tab may write while it is hidden, and
 * the tree may truncate a table while it shows.
 */
export function onRowsChanged(refresh: () => void): void {
  let isHidden = false
  onDeactivated(() => (isHidden = true))
  onActivated(() => {
    if (isHidden) refresh()
    isHidden = false
  })
  onUnmounted(
    onHostEvent((event) => {
      const steps = event.kind === 'script-updated' && !isHidden ? event.update.steps : []
      if (steps.some(({ cql }) => /^truncate\b/i.test(cql))) refresh()
    }),
  )
}
