import type { WorkbenchApi } from './api'
import type { UserStore } from './user-store'

type StoreCall =
  | 'savePreferences'
  | 'recentDirectories'
  | 'forgetDirectory'
  | 'saveWorkspace'
  | 'searchHistory'
  | 'historyText'
  | 'clearHistory'
  | 'searchSavedQueries'
  | 'savedQueryText'
  | 'saveQuery'
  | 'deleteSavedQuery'
  | 'keptPlans'
  | 'keepPlans'

/** The API's calls for what is kept between runs. `location` is the open connection's. */
export function storeCalls(store: UserStore, location: () => string): Pick<WorkbenchApi, StoreCall> {
  return {
    savePreferences: async (preferences) => store.saveSetting('preferences', preferences),
    recentDirectories: async () => store.recentDirectories(),
    forgetDirectory: async (path) => store.forgetDirectory(path),
    saveWorkspace: async (saved) => store.saveWorkspace(saved.location, saved.workspace),
    searchHistory: async (words) => store.searchHistory(location(), words),
    historyText: async (id) => store.historyText(location(), id),
    clearHistory: async () => store.clearHistory(location()),
    searchSavedQueries: async (words) => store.searchSavedQueries(location(), words),
    savedQueryText: async (name) => store.savedQueryText(location(), name),
    saveQuery: async (query) => store.saveQuery(location(), query, Date.now()),
    deleteSavedQuery: async (name) => store.deleteSavedQuery(location(), name),
    keptPlans: async (tab) => store.keptPlans(location(), tab),
    keepPlans: async ({ tab, plans }) => store.keepPlans(location(), tab, plans),
  }
}
