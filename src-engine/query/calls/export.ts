import { exportRows } from '../export'
import type { Handlers } from './handlers'
import type { ExportCalls } from './export-api'

export const EXPORT_CALLS: Handlers<ExportCalls> = {
  exportRows: ({ executor, signal, onProgress }, request) =>
    exportRows(executor.store, request, { signal, onProgress }),
}
