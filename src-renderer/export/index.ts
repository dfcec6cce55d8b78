export { useExport, type ExportSource } from './use-export'
