export { default as ExplainScreen } from './ExplainScreen.vue'
export { keepPlans } from './kept-plans'
export { PlanDesk } from './plan-desk'
