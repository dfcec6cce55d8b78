import { z } from 'zod'
import type { CheckCalls } from '../../../src-engine/query/calls/check-api'
import { keyspace, type Shapes } from './common'

const position = z.strictObject({ offset: z.int().nonnegative(), line: z.int().positive(), column: z.int().positive() })
const statement = z.strictObject({ text: z.string().min(1), position, quiet: z.boolean().optional() })

export const CHECK_SHAPES: Shapes<CheckCalls> = {
  check: z.strictObject({ keyspace, statements: z.array(statement) }),
}
