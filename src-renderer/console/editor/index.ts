export { default as CqlEditor } from './CqlEditor.vue'
export { editorTheme } from './editor-theme'
export { highlighting } from './script-view'
export { blanksBefore, toCheck } from './statement-range'
