export { default as RunResults } from './RunResults.vue'
export { ScriptRun } from './script-run'
