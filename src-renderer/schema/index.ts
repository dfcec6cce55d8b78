export { nextStep, type Draft, type NextStep } from './drafts'
export { default as SchemaPanel } from './SchemaPanel.vue'
