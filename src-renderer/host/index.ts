export { api, onHostEvent, whenHostGone } from './client'
export { download, saveWithDialog } from './save-file'
