import type { Handlers } from './handlers'
import type { StorageCalls } from './storage-api'

export const STORAGE_CALLS: Handlers<StorageCalls> = {}
