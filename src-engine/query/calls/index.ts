import type { EngineCalls } from './api'
import type { Handlers } from './handlers'
import { CELLS_CALLS } from './cells'
import { CHECK_CALLS } from './check'
import { EXPORT_CALLS } from './export'
import { IMPORT_CALLS } from './import'
import { PLAN_CALLS } from './plan'
import { ROWS_CALLS } from './rows'
import { SSTABLES_CALLS } from './sstables'
import { STORAGE_CALLS } from './storage'
import { WIZARD_CALLS } from './wizard'

export const ENGINE_CALLS: Handlers<EngineCalls> = {
  backgroundWork: async ({ executor }) => executor.store.backgroundWork,
  ...CELLS_CALLS,
  ...CHECK_CALLS,
  ...EXPORT_CALLS,
  ...IMPORT_CALLS,
  ...PLAN_CALLS,
  ...ROWS_CALLS,
  ...SSTABLES_CALLS,
  ...STORAGE_CALLS,
  ...WIZARD_CALLS,
}
