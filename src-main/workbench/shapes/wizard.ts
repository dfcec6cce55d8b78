import { z } from 'zod'
import type { WizardCalls } from '../../../src-engine/query/calls/wizard-api'
import { GOAL_NAMES, SEARCH_OPERATORS } from '../../../src-engine/schema/index-design'
import type { Shapes } from './common'

const index = z.strictObject({ cql: z.string() })
const withGoal = index.extend({ goal: z.enum(GOAL_NAMES) })
const search = z.strictObject({ operator: z.enum(SEARCH_OPERATORS), text: z.string(), second: z.string().optional() })

export const WIZARD_SHAPES: Shapes<WizardCalls> = {
  indexSettings: z.strictObject({}),
  surveyIndex: withGoal,
  traceText: index.extend({ text: z.string() }),
  trySearch: index.extend({ search, whole: z.boolean() }),
  buildIndex: index.extend({ replaces: z.string().optional() }),
  findSampleQuery: withGoal,
}
