export { default as HostGone } from './HostGone.vue'
export { themeOverrides } from './theme-overrides'
export { default as WorkbenchScreen } from './WorkbenchScreen.vue'
