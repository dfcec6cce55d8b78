import { z } from 'zod'
import type { PlanCalls } from '../../../src-engine/query/calls/plan-api'
import { cluster, keyspace, type Shapes } from './common'

const subject = z.strictObject({ cql: z.string(), keyspace, cluster })

export const PLAN_SHAPES: Shapes<PlanCalls> = {
  explain: subject.extend({ analyze: z.boolean(), plan: z.string().optional() }),
  alternatives: subject,
  tryAlternatives: subject,
  applyAlternative: subject.extend({ id: z.string() }),
}
