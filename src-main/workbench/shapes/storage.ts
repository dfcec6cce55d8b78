import type { StorageCalls } from '../../../src-engine/query/calls/storage-api'
import type { Shapes } from './common'

export const STORAGE_SHAPES: Shapes<StorageCalls> = {}
