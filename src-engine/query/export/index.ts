export { copyOut, copyTo } from './copy-to'
export { exportRows } from './export-rows'
