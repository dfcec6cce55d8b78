import { z } from 'zod'
import type { StorageCalls } from '../../../src-engine/query/calls/storage-api'
import { keyspace, pageSize, type Shapes } from './common'

const subject = z.strictObject({ keyspace: z.string(), table: z.string() })
const start = z.union([z.strictObject({ typed: z.string() }), z.strictObject({ cursor: z.string() })])

export const STORAGE_SHAPES: Shapes<StorageCalls> = {
  storageOverview: subject,
  storageSurvey: subject,
  indexTerms: z.strictObject({ keyspace: z.string(), index: z.string(), start, limit: pageSize }),
  schemaScript: z.strictObject({ keyspace, defaults: z.boolean(), internals: z.boolean() }),
}
