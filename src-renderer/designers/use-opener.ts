import { plain } from '../common'
import { useWorkspaceStore, type Subject, type Tab } from '../workspace'
import type { Designer, DesignState } from './use-designer'

interface Opener {
  open(subject: Subject, state?: unknown): void
  /** Opens a designer whose form starts as `design`. Closing it asks first, since it differs from `blank`. */
  openDesign<Design>(subject: Subject, blank: Design, design: Design): void
}

/** Opens other screens from a designer. Once its form is done with, they take the place of its tab. */
export function useOpener(tab: Tab, designer: Designer): Opener {
  const tabs = useWorkspaceStore()
  const open: Opener['open'] = (subject, state) =>
    void tabs.open(subject, { state, replace: designer.phase === 'editing' ? undefined : tab })
  return { open, openDesign: (subject, base, design) => open(subject, plain<DesignState<unknown>>({ base, design })) }
}
