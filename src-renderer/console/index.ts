export { useTabsStore, workOf, type ConsoleTab } from './tabs-store'
