export { default as ConsoleScreen } from './ConsoleScreen.vue'
export { useTabsStore, type ConsoleTab } from './tabs-store'
