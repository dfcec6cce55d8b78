export { titleOf, type Screen, type Subject } from './subject'
export { useSavedState, type ScreenProps, type Tab, type TabOf } from './tab'
export { useWorkspaceStore } from './workspace-store'
