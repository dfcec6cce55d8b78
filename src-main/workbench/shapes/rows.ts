import { z } from 'zod'
import type { RowsCalls } from '../../../src-engine/query/calls/rows-api'
import { keyspace, pageSize, type Shapes } from './common'

const value = z
  .hex()
  .refine((digits: string) => digits.length % 2 === 0, 'A byte has two digits')
  .nullable()
const query = { cql: z.string(), keyspace }
const table = { keyspace: z.string(), table: z.string() }
const page = z.strictObject({ ...query, pageSize, pagingState: z.string().optional() })
const change = z.strictObject({
  kind: z.enum(['insert', 'update', 'delete']),
  key: z.array(value),
  cells: z.array(z.strictObject({ column: z.string(), type: z.string(), value, was: value })),
})
const changes = z.strictObject({ ...table, tableId: z.int(), changes: z.array(change) })

export const ROWS_SHAPES: Shapes<RowsCalls> = {
  readPage: page,
  skipPages: page,
  likeMatches: z.strictObject({ ...query, column: z.string(), values: z.array(value) }),
  rowFacts: z.strictObject({ ...table, key: z.array(value) }),
  planChanges: changes,
  applyChanges: changes,
}
