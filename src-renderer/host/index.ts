export { api, onEngineFailure, onHostEvent, whenHostGone } from './client'
export { download, saveWithDialog, toBase64 } from './save-file'
