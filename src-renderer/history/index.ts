export { default as LibraryPanel } from './LibraryPanel.vue'
export { default as SaveQueryDialog } from './SaveQueryDialog.vue'
export type { LibraryView } from './shelves'
