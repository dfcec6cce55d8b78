export type { ExportSource } from './export-job'
export { useExportDialog } from './use-export-dialog'
