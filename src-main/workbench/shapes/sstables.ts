import { z } from 'zod'
import type { SSTablesCalls } from '../../../src-engine/query/calls/sstables-api'
import { path, type Shapes } from './common'

const request = z.strictObject({
  paths: z.array(path).min(1),
  schemaFile: path.optional(),
  snapshot: z.string().optional(),
  tables: z.array(z.strictObject({ keyspace: z.string(), name: z.string() })).optional(),
  into: z.string().optional(),
})

export const SSTABLES_SHAPES: Shapes<SSTablesCalls> = { previewSSTables: request, importSSTables: request }
