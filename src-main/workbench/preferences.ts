import { DEFAULT_CLUSTER } from '../../src-engine/plan'
import type { Preferences } from './api'
import { savedPreferencesShape } from './arguments'
import type { UserStore } from './user-store'

const DEFAULT_PREFERENCES: Preferences = {
  theme: 'system',
  sidebarWidth: 280,
  editorShare: 0.36,
  editorShareOverPlans: 0.18,
  operatorsAs: 'tree',
  cluster: DEFAULT_CLUSTER,
}

export function preferencesIn(store: UserStore): Preferences {
  return { ...DEFAULT_PREFERENCES, ...store.setting('preferences', savedPreferencesShape) }
}
