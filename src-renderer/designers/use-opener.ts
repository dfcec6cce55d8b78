import { plain } from '../common'
import { useWorkspaceStore, type Subject } from '../workspace'
import type { DesignState } from './use-designer'

interface Opener {
  open(subject: Subject): void
  /** Opens a designer whose form starts as `design`. Closing it asks first, since it differs from `blank`. */
  openDesign<Design>(subject: Subject, blank: Design, design: Design): void
}

export function useOpener(): Opener {
  const tabs = useWorkspaceStore()
  return {
    open: (subject) => void tabs.open(subject),
    openDesign: (subject, base, design) =>
      void tabs.open(subject, { state: plain<DesignState<unknown>>({ base, design }) }),
  }
}
