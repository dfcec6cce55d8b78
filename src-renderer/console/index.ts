export { default as ConsoleScreen } from './ConsoleScreen.vue'
export { useTabsStore, workOf, type ConsoleTab } from './tabs-store'
