import type { CheckCalls } from '../../../src-engine/query/calls/check-api'
import type { Shapes } from './common'

export const CHECK_SHAPES: Shapes<CheckCalls> = {}
