export { copyByName } from './copy-by-name'
export { planImport } from './plan-import'
export { checkReadable, readFile } from './read-file'
export { runImport } from './run-import'
