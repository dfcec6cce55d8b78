import type { Handlers } from './handlers'
import type { CheckCalls } from './check-api'

export const CHECK_CALLS: Handlers<CheckCalls> = {}
