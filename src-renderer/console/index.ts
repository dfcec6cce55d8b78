export { workOf, type ConsoleTab } from './console-tab'
export { useTabsStore } from './tabs-store'
