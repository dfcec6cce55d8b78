export { default as FileChooser } from './FileChooser.vue'
export { default as FolderChooser } from './FolderChooser.vue'
