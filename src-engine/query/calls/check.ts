import { checkScript } from '../check'
import type { CheckCalls } from './check-api'
import type { Handlers } from './handlers'

export const CHECK_CALLS: Handlers<CheckCalls> = {
  check: ({ executor, signal }, request) => checkScript(executor.store, request, signal),
}
