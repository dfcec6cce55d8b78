import { z } from 'zod'
import type { ExportCalls } from '../../../src-engine/query/calls/export-api'
import { FILE_FORMAT_NAMES } from '../../../src-engine/types'
import { keyspace, path, type Shapes } from './common'

export const EXPORT_SHAPES: Shapes<ExportCalls> = {
  exportRows: z.strictObject({
    cql: z.string(),
    keyspace,
    path,
    format: z.enum(FILE_FORMAT_NAMES),
    guard: z.boolean().optional(),
    byteOrderMark: z.boolean().optional(),
    table: z.string().min(1).optional(),
  }),
}
