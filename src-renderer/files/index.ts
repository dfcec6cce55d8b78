export { default as FileChooser } from './FileChooser.vue'
export { useFolderDrop } from './folder-drop'
export { default as FolderChooser } from './FolderChooser.vue'
export { default as FolderDrops } from './FolderDrops.vue'
