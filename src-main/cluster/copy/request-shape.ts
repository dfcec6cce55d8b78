import { z } from 'zod'
import { MOST_CONCURRENCY, type CopyRequest } from './model'

const names = z.array(z.string())

export const copyRequestShape: z.ZodType<CopyRequest> = z.strictObject({
  keyspace: z.string(),
  into: z.string().optional(),
  tables: names.optional(),
  sample: z.int('A sample is a whole number of partitions').min(0, 'A sample cannot be negative').optional(),
  confirmed: names.optional(),
  restart: z.boolean().optional(),
  resend: z.boolean().optional(),
  concurrency: z
    .number()
    .refine(
      (n) => Number.isInteger(n) && n >= 1 && n <= MOST_CONCURRENCY,
      `The concurrency must be from 1 to ${MOST_CONCURRENCY}`,
    )
    .optional(),
})
