import type { Handlers } from './handlers'
import type { ExportCalls } from './export-api'

export const EXPORT_CALLS: Handlers<ExportCalls> = {}
