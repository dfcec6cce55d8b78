import type { Handlers } from './handlers'
import type { ImportCalls } from './import-api'

export const IMPORT_CALLS = {} as Handlers<ImportCalls>
