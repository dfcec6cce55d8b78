import { z } from 'zod'
import { LARGEST_CLUSTER } from '../../../src-engine/plan'

const MAX_PAGE_SIZE = 10_000

/** The shape of each call's request. */
export type Shapes<Calls extends Record<keyof Calls, { request: unknown }>> = {
  readonly [Call in keyof Calls]: z.ZodType<Calls[Call]['request']>
}

export const path = z
  .string()
  .min(1)
  .refine((text: string) => !text.includes('\0'), 'A path cannot contain a NUL character')
export const keyspace = z.string().optional()
export const pageSize = z.int().min(1).max(MAX_PAGE_SIZE)
export const cluster = z.strictObject({
  nodes: z.int().min(1).max(LARGEST_CLUSTER.nodes),
  tokensPerNode: z.int().min(1).max(LARGEST_CLUSTER.tokensPerNode),
})
