import { z } from 'zod'
import type { ImportCalls } from '../../../src-engine/query/calls/import-api'
import { FILE_FORMAT_NAMES } from '../../../src-engine/types'
import { path, type Shapes } from './common'

const options = z.strictObject({
  format: z.enum(FILE_FORMAT_NAMES),
  encoding: z.string(),
  sourceTable: z.string(),
  delimiter: z.string(),
  quote: z.string(),
  header: z.boolean(),
  skipLines: z.number(),
  trim: z.boolean(),
  unguard: z.boolean(),
  decimalMark: z.enum(['.', ',']),
  nullText: z.string(),
  emptyIsNull: z.boolean(),
  dateOrder: z.enum(['dmy', 'mdy']),
  firstYear: z.number(),
  dateFormat: z.string(),
})
const field = z.strictObject({ field: z.string(), column: z.string().nullish(), type: z.string().optional() })
const key = z.strictObject({ partition: z.array(z.string()), clustering: z.array(z.string()) })

const request = z.strictObject({
  path,
  options: options.partial().optional(),
  keyspace: z.string(),
  table: z.string().optional(),
  fields: z.array(field).optional(),
  key: z.union([key, z.literal('row-number')]).optional(),
  overwrite: z.boolean().optional(),
  skipRejected: z.boolean().optional(),
})

export const IMPORT_SHAPES: Shapes<ImportCalls> = { previewImport: request, surveyImport: request, importFile: request }
