import type { Handlers } from './handlers'
import type { SSTablesCalls } from './sstables-api'

export const SSTABLES_CALLS: Handlers<SSTablesCalls> = {
  async previewSSTables({ executor: { store }, signal, onProgress }, request) {
    const { planSSTables } = await import('../import-sstables')
    return (await planSSTables(store, request, { signal, onProgress })).plan
  },

  async importSSTables(context, request) {
    const { importSSTables } = await import('../import-sstables')
    return importSSTables(context, request)
  },
}
