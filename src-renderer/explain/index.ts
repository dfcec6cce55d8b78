export { default as ExplainScreen } from './ExplainScreen.vue'
export { PlanDesk } from './plan-desk'
