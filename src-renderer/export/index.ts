export type { ExportSource } from './export-job'
export { useExport } from './use-export'
