export { default as CqlEditor } from './CqlEditor.vue'
