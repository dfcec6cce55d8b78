export { useTabsStore } from './tabs-store'
export { lossesOfScript } from './losses'
export { default as LossList } from './LossList.vue'
